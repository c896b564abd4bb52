from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.authoring import editing, formula
from reasoning.authoring.specs import changed
from reasoning.authoring.typed_formula import in_words, resolve
from reasoning.errors import InputError
from reasoning.parsing import Context, Parser
from reasoning.reasons import Reason

QUICK = "quick ratio = (short-term assets - inventories) / short-term liabilities"


def test_a_concept_is_added_by_formula(credit):
    course = editing.add_concept(credit, QUICK, "What can be paid without selling stock.")
    column = credit.cases.column
    expected = (column("short_term_assets") - column("inventories")) / column(
        "short_term_liabilities"
    )
    np.testing.assert_array_equal(course.cases.column("quick_ratio"), expected)
    assert course.spec.concepts == (*credit.spec.concepts, "quick_ratio")
    assert "quick ratio" not in course.spec.absent
    assert course.exam.ids.tolist() == credit.exam.ids.tolist()
    assert "quick_ratio" not in credit.spec.attributes


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Short Term Assets-inventories", "short_term_assets - inventories"),
        ("debt-cash", "debt - cash"),
        ("debt/EBITDA", "debt / ebitda"),
        ("100 × net income ÷ net_sales", "100 * net_income / net_sales"),
        ("net debt to EBITDA ** 2", "net_debt_to_ebitda ^ 2"),
        ("[COGS − 1.5e3] / `cash`", "(cost_of_goods_and_services - 1.5e3) / cash"),
    ],
)
def test_attributes_are_typed_by_name_synonym_or_id(credit, typed, stored):
    assert resolve(credit.spec, typed) == stored


@pytest.mark.parametrize(
    ("equation", "cause"),
    [
        ("debt / cash", "Give a name"),
        ("debt = cash * 2", "already has"),
        ("x = debt / net salez", "“net salez”. Do you mean “net sales”"),
        ("x = debt / liabilities", "could be"),
        ("x = size * 2", "category"),
        ("x = debt /", "at its end"),
        ("x = (debt", "closing bracket"),
        ("x = debt cash", "Only arithmetic"),
        ("x = 1 + 2", "at least one"),
        ("x = debt / 0", "cannot tell cases apart"),
        ("x = __import__('os').getcwd()", "no attribute"),
        ("x = " + "(" * 30 + "debt" + ")" * 30, "nested"),
        ("x = " + "debt + " * 500 + "1", "characters"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_formula_is_explained(credit, equation, cause):
    with pytest.raises(InputError, match=cause):
        editing.add_concept(credit, equation)


def test_division_by_zero_stays_missing():
    for text in ("1 / a", "1 / (1 / a)", "(1 / a) ^ 0", "9 ^ 9 ^ (9 - 9 * a)"):
        values = formula.evaluate(text, lambda _: np.array([0.0, 1.0]))
        assert np.isnan(values).tolist() == [True, False]


@given(
    st.recursive(
        st.sampled_from("abc"),
        lambda part: (
            st.builds("{} {} {}".format, part, st.sampled_from("+-*/"), part)
            | part.map("({})".format)
            | part.map("-{}".format)
        ),
        max_leaves=6,
    )
)
def test_arithmetic_agrees_with_python(text):
    figures = {"a": 2, "b": -8, "c": 0.5}
    try:
        expected = float(eval(text, {name: Fraction(x) for name, x in figures.items()}))
    except ZeroDivisionError:
        expected = np.nan
    result = formula.evaluate(text, lambda name: np.array([float(figures[name])]))
    np.testing.assert_allclose(result, [expected], atol=1e-9)


@given(st.text(min_size=1))
def test_any_column_name_fits_in_a_formula(name):
    assert formula.inputs(f"2 * {formula.quote(name)}") == (name,)


def test_a_formula_is_shown_with_names(credit):
    assert in_words(credit.spec, "equity_ratio") == "equity / assets"


def test_wording_changes_and_ids_do_not(credit):
    course = editing.set_synonyms(credit, "Equity ratio", ["cushion", " Cushion", ""])
    course = editing.rename(course, "cushion", "own funds share")
    course = editing.define(course, "equity_ratio", "What the owners put in.")
    course = editing.set_concepts(course, ["cash", "own funds share"])
    attribute = course.spec.attributes["equity_ratio"]
    assert (attribute.name, attribute.synonyms) == ("own funds share", ("Cushion", "equity ratio"))
    assert attribute.definition == "What the owners put in."
    assert course.spec.concepts == ("cash", "equity_ratio")
    with pytest.raises(InputError, match="already has"):
        editing.rename(course, "cash", "Debt")


@pytest.mark.parametrize("name", ["debt", "Debts", "net_income", "Return on assets"])
def test_another_attributes_name_is_no_synonym(credit, name):
    with pytest.raises(InputError, match=f"“{name}” cannot be a synonym"):
        editing.set_synonyms(credit, "equity_ratio", ["cushion", name])


def test_a_name_outranks_a_stored_synonym_and_a_shared_synonym_is_asked_about(credit):
    attributes = credit.spec.attributes
    usurper = changed(attributes["equity_ratio"], synonyms=["debt"])
    spec = changed(credit.spec, attributes=attributes | {"equity_ratio": usurper})
    course = editing.set_synonyms(
        replace(credit, spec=spec), "equity_ratio", ["debt", "bank debt", "ratio"]
    )
    parser = Parser(course)
    (which_ratio,) = parser.read("the ratio is low").doubts
    assert "equity_ratio" in which_ratio.candidates
    for context in (Context(), Context(doubt=which_ratio)):
        assert parser.read("debt is high", context).reasons == (Reason("debt", "high"),)
        (doubt,) = parser.read("bank debt is high", context).doubts
        assert doubt.candidates == ("debt", "equity_ratio")


def test_removing_an_attribute_keeps_what_was_built_on_it(credit):
    course = editing.remove_attribute(credit, "equity")
    assert "equity" not in course.cases.attributes
    assert not course.spec.attributes["equity_ratio"].formula
    np.testing.assert_array_equal(*(c.cases.column("equity_ratio") for c in (course, credit)))
