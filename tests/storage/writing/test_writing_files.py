import json

import pytest

from reasoning.errors import InputError
from storage.sheets import parse_sheet
from storage.writing.corpus import graded_texts
from storage.writing.models import BUNDLED, bundled_model, parse_model


def texts(*lines):
    return graded_texts(parse_sheet("\n".join(lines).encode(), "graded.csv"))


@pytest.mark.parametrize(
    "grades",
    [
        ("low", "Average", "HIGH"),
        ("1", "2", "3"),
        ("1 (Low)", "2 (Average)", "3 (High)"),
        ("0", "1", "2"),
        ("55", "70", "92.5"),
        ("C-", "B", "A+"),
    ],
)
def test_any_scale_is_read_as_three_grades(grades):
    read = texts("Memo,Mark", *(f"Text {i},{grade}" for i, grade in enumerate(grades)))
    assert [text.grade for text in read] == ["low", "average", "high"]


def test_marks_out_of_a_hundred_are_split_into_thirds_whatever_the_outliers():
    read = texts("text,grade", *(f"Text {mark},{mark}" for mark in (0, 81, 82, 83, 84, 85)))
    assert [text.grade for text in read] == ["low"] * 2 + ["average"] * 2 + ["high"] * 2


def test_half_grades_leave_the_scale_from_1_to_3_as_it_is():
    grades = [1, 2.5, 3, 3, 3, 2]
    read = texts("text,grade", *(f"Text {i},{grade}" for i, grade in enumerate(grades)))
    assert [text.overall for text in read] == grades


def test_graders_are_averaged_and_ungraded_rows_and_non_arguments_are_left_out():
    (text,) = texts(
        "argument,overall quality,cogency,issue,argumentative",
        "Ban cars,1,2,ban-cars,y",
        "Ban cars,2,,ban-cars,y",
        "Not graded yet,,,ban-cars,y",
        "Hello,1,1,ban-cars,y",
        "Hello,,,ban-cars,n",
    )
    assert (text.overall, text.dimensions, text.topic) == (1.5, {"cogency": 2}, "ban cars")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (("text,student", "Ban cars,Ana"), "grade"),
        (("text,grade", "Ban cars,low", "Keep cars,superb"), "Row 3.*superb"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(lines, message):
    with pytest.raises(InputError, match=message):
        texts(*lines)


def test_a_model_survives_being_written():
    assert parse_model(bundled_model().model_dump_json(), "m.json") == bundled_model()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade Rebut"),
        ({"format": None}, "not a writing model"),
        ({"error": "large"}, "damaged at error"),
        ({"background": {}}, "background"),
        ({"overall": {"intercept": 0, "weights": {"rhyme": 1}, "cuts": [1, 2]}}, "rhyme"),
    ],
)
def test_a_newer_or_damaged_model_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        parse_model(json.dumps(json.loads(BUNDLED.read_bytes()) | change), "m.json")
