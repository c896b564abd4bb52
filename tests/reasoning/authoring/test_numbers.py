import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.authoring.cells import Clues, read_labels
from reasoning.authoring.numbers import read_numbers
from reasoning.errors import InputError


def column(*cells, decimal="."):
    series = pd.Series(cells, name="x", index=range(2, len(cells) + 2), dtype=str)
    series.attrs["clues"] = Clues(decimal=decimal)
    return series


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.5", "", "-2e3"], [1.5, np.nan, -2000]),
        (["1,5", "1.234", "1.234,5"], [1.5, 1234, 1234.5]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1,234", "12,34,567", "950"], [1234, 1234567, 950]),
        (["1\u202f234,5", "1'000"], [1234.5, 1000]),
        (["$1,200.50", "-$3", "$-4", "($5)", "$ (6)", "$ -"], [1200.5, -3, -4, -5, -6, np.nan]),
        (["12 %", "−3%", "4"], [12, -3, 4]),
        (["1 year", "2 years"], [1, 2]),
        (["7-", "１２"], [-7, 12]),
        (["<1", "5", ">20", "30+", "<0.05"], [0, 5, 21, 30, 0.04]),
        (["n/a", "#DIV/0!", "None", "?", "inf", "1e999", "1"], [*[np.nan] * 6, 1]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    np.testing.assert_array_equal(read_numbers(column(*cells)), numbers)


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "5k"],
        ["$1", "$2", "€3"],
        ["1 kg", "2 kg", "3 g"],
        ["1", "2", "1-2"],
        ["1", "2", "1_0"],
        ["1", "2", "1.2.2024"],
        ["1", "2", "(3"],
    ],
)
def test_what_is_not_a_number_is_never_guessed(cells):
    with pytest.raises(InputError, match=r"Row 4, column “x”: .* is not a number"):
        read_numbers(column(*cells))


def test_an_ambiguous_number_follows_its_table_or_is_refused():
    assert read_numbers(column("1.234", decimal=",")).tolist() == [1234]
    assert read_numbers(column("1.234", decimal=".")).tolist() == [1.234]
    with pytest.raises(InputError, match="thousands separator"):
        read_numbers(column("1.234", decimal=None))


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=5),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "€{}", "{} EUR", "{}%"]),
)
def test_formatted_amounts_are_read_back(cents, marks, pattern):
    local = str.maketrans(",.", marks)
    cells = [pattern.format(f"{amount / 100:,.2f}".translate(local)) for amount in cents]
    assert read_numbers(column(*cells, decimal=None)).tolist() == [c / 100 for c in cents]


def test_labels_merge_their_spellings_and_keep_none():
    labels = read_labels(column("GOOD", "good", "good", "Good.", "none", "n/a", "1.0", "1"))
    assert labels.names == ("1", "good", "none")
    assert labels.codes.tolist() == [1, 1, 1, 1, 2, -1, 0, 0]


def test_a_sign_of_a_gap_can_be_an_answer():
    assert read_labels(column("+", "-")).names == ("+", "-")
    assert read_labels(column("EU", "NA", "")).names == ("EU", "NA")
