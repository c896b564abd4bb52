import numpy as np
import pandas as pd
import pytest

from reasoning.authoring.columns import Unfit
from reasoning.authoring.plan import Choices, Proposal
from reasoning.authoring.proposal import make_course, propose
from reasoning.authoring.target import read_merges
from reasoning.errors import InputError
from storage.courses.folder import BUNDLED_FOLDER
from storage.sheets import parse_sheet, read_sheet
from tests.shared import shared_file

ROWS = 200


def as_text(frame):
    return parse_sheet(frame.to_csv(index=False).encode(), "table.csv")


def set_aside(proposal):
    return {column.heading: column.set_aside for column in proposal.columns if column.set_aside}


def course_of(frame, like=None, **choices):
    table = as_text(frame)
    return make_course(table, propose(table, Choices(**choices), like))


@pytest.fixture
def pupils():
    rng = np.random.default_rng(0)
    hours = rng.normal(10, 3, ROWS).round(1)
    points = (5 * hours + rng.normal(0, 8, ROWS)).round()
    return pd.DataFrame(
        {
            "Study hours (h)": hours,
            "shoeSize": rng.integers(36, 46, ROWS),
            "income": rng.choice(90_000, ROWS, replace=False),
            "club": rng.choice(["none", "chess", "choir"], ROWS),
            "points": points,
            "result": np.where(points >= 50, "pass", "fail"),
        }
    )


def test_columns_that_teach_nothing_are_set_aside_with_a_reason(pupils):
    passed = pupils.result == "pass"
    pupils = pupils.assign(
        n=range(1, ROWS + 1),
        StudentID=np.arange(ROWS) * 37 % 1009,
        pupil=[f"Pupil {chr(65 + i % 26)}{i}" for i in range(ROWS)],
        school="Central",
        notes="",
        born=[f"{1 + i % 28}.3.2010" for i in range(ROWS)],
        letter=np.where(passed, "congratulations", "regrets"),
        prize=pupils.income.where(passed),
    )
    proposal = propose(as_text(pupils), Choices())
    assert proposal.spec.target == "result"
    assert set_aside(proposal) == {
        "n": Unfit.ID,
        "StudentID": Unfit.ID,
        "pupil": Unfit.TEXT,
        "school": Unfit.CONSTANT,
        "notes": Unfit.EMPTY,
        "born": Unfit.DATE,
        "points": Unfit.LEAK,
        "letter": Unfit.LEAK,
        "prize": Unfit.LEAK,
    }
    assert Proposal.model_validate_json(proposal.model_dump_json()) == proposal


def test_a_bare_course_gets_names_units_and_informative_concepts(pupils):
    spec = course_of(pupils).spec
    described = [(a.name, a.kind, a.unit) for a in spec.attributes.values()]
    assert described == [
        ("study hours", "number", "h"),
        ("shoe size", "number", ""),
        ("income", "number", ""),
        ("club", "category", ""),
    ]
    assert spec.concepts == ("Study hours (h)",)


def test_the_instructor_overrules_the_proposal(pupils):
    course = course_of(
        pupils,
        keep=["POINTS"],
        drop=["club"],
        kinds={"shoe size": "category"},
        concepts=["points"],
        id_column="income",
    )
    assert course.cases.attributes == ("Study hours (h)", "shoeSize", "points")
    assert (list(course.cases.categories), course.spec.concepts) == (["shoeSize"], ("points",))
    assert course.cases.ids.tolist() == pupils.income.astype(str).tolist()


def test_grades_merge_into_classes_that_a_later_table_can_share(pupils):
    pupils["grade"] = pd.qcut(pupils.pop("points"), 4, labels=list("DCBA"))
    pupils = pupils.drop(columns="result")
    course = course_of(pupils, merges={"good": ["a", "B"], "bad": ["C", "D"]})
    expected = np.where(pupils.grade.isin(["A", "B"]), "good", "bad").tolist()
    assert [course.cases.label(case) for case in course.cases.ids] == expected
    assert course_of(pupils, course.spec).cases.labels.tolist() == course.cases.labels.tolist()


@pytest.mark.parametrize(
    "grades", ["2,5 or more", "up to 1,000", "1,5 to 2,5", "at least 49,5", "49,5..100"]
)
def test_a_comma_in_a_bound_does_not_split_it(grades):
    with pytest.raises(InputError, match="two ways"):
        read_merges([f"high = {grades}"])


def test_a_comma_parts_grades_and_ranges():
    merges = read_merges(["low=1,2", "high = 3, 5 or more"])
    assert merges == {"low": ("1", "2"), "high": ("3", "5 or more")}


def test_points_merge_by_ranges(pupils):
    with pytest.raises(InputError, match="merge its values"):
        course_of(pupils, target="points")
    course = course_of(pupils, target="points", merges={"low": ["..49"], "high": ["50.."]})
    assert course.cases.labels.tolist() == (pupils.result == "pass").tolist()
    assert "result" not in course.spec.attributes


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"target": "mark"}, "no column “mark”"),
        ({"merges": {"all": ["pass", "fail"]}}, "at least two classes"),
        ({"merges": {"a": ["pass"], "b": ["pass"]}}, "cannot be both"),
        ({"merges": {"a": ["merit"]}}, "has no “merit”"),
        ({"id_column": "club"}, "cannot be an id"),
        ({"exam_share": 1}, "exam_share"),
    ],
)
def test_a_choice_that_cannot_work_is_explained(pupils, choices, cause):
    with pytest.raises(InputError, match=cause):
        course_of(pupils, **choices)


def test_a_stray_word_among_numbers_is_a_question(pupils):
    pupils = pupils.astype({"income": object})
    pupils.loc[3, "income"] = "lots"
    with pytest.raises(InputError, match="Row 5, column “income”: “lots” is not a number"):
        course_of(pupils)
    assert course_of(pupils, kinds={"income": "number"}).cases.value("4", "income") is None


def test_a_misspelt_class_is_a_question(pupils):
    pupils.loc[0, "result"] = "pas"
    with pytest.raises(InputError, match="Is it “pass”"):
        course_of(pupils)
    assert set(course_of(pupils, merges={"pass": ["pas"]}).cases.classes) == {"pass", "fail"}


def test_an_ambiguous_decimal_mark_is_a_question():
    table = parse_sheet(b"pay;class\n1.200;a\n950;b\n2.500;b\n", "table.csv")
    assert propose(table, Choices(target="class")).needs_decimal
    course = make_course(table, propose(table, Choices(target="class", decimal=",")))
    assert course.cases.column("pay").tolist() == [1200, 950, 2500]


def test_rows_without_a_class_are_left_out_and_the_rest_keep_their_ids(pupils):
    pupils.loc[1, "result"] = "n/a"
    assert "Row 3 has no class and is left out." in propose(as_text(pupils), Choices()).remarks
    assert course_of(pupils).cases.ids[:2].tolist() == ["1", "3"]


def test_like_takes_the_dictionary_but_not_the_source(credit):
    frame = pd.read_csv(BUNDLED_FOLDER / "credit/cases.csv", nrows=40).assign(public="no", extra=1)
    frame["equity_ratio"] = [f"{100 * share:.0f}%" for share in frame.equity_ratio]
    frame = frame.drop(columns="current_ratio").rename(columns=str.upper)
    course = course_of(frame, credit.spec)
    assert course.spec.attributes == credit.spec.attributes
    assert not course.spec.source
    np.testing.assert_allclose(
        *(c.cases.column("current_ratio")[:40] for c in (course, credit)), atol=0.005
    )
    np.testing.assert_array_equal(*(c.cases.column("equity_ratio")[:40] for c in (course, credit)))


@pytest.mark.parametrize(
    ("name", "target", "aside", "numeric"),
    [
        ("loans.csv", "risk", {}, 7),
        ("companies.csv", "credit_score", {}, 31),
        ("messages/mushroom/table.csv", "class", {}, 0),
        ("messages/job-change/table.csv", "class", {"enrollee_id": Unfit.ID}, 2),
        ("messages/banknote-authentication/table.csv", "class", {}, 4),
        ("messages/caesarian-section/table.csv", "class", {}, 2),
        ("messages/campus-placement/table.csv", "class", {}, 3),
        ("messages/water-potability/table.csv", "class", {}, 5),
    ],
)
def test_real_tables_keep_every_honest_column(name, target, aside, numeric):
    table = read_sheet(shared_file(f"data/{name}"))
    proposal = propose(table, Choices())
    cases = make_course(table, proposal).cases
    assert (proposal.spec.target, set_aside(proposal)) == (target, aside)
    assert len(cases.attributes) - len(cases.categories) == numeric
    assert not np.isnan(cases.values).any()


def with_attendance(pupils, usual, *last):
    return pupils.assign(attendance=[*np.resize(usual, ROWS - len(last)), *last])


@pytest.mark.parametrize(("usual", "odd"), [(["80%", "95%"], "0.12"), (["0.8", "0.95"], "12%")])
def test_fractions_among_percentages_are_asked_about(pupils, usual, odd):
    mixed = with_attendance(pupils, usual, odd)
    with pytest.raises(InputError, match=f"Row 201, column “attendance”: “{odd}” stands in a mix"):
        course_of(mixed)
    course = course_of(mixed, kinds={"attendance": "number"})
    assert course.cases.value("1", "attendance") == float(usual[0].rstrip("%"))
    assert course.cases.value("200", "attendance") is None
    assert course.spec.attributes["attendance"].unit == ("%" if "%" in usual[0] else "")


def test_a_percent_sign_may_be_left_off_where_the_scale_is_plain(pupils):
    course = course_of(with_attendance(pupils, ["80%", "95%"], "0", "0.5", "12"))
    assert course.cases.column("attendance")[-3:].tolist() == [0, 0.5, 12]

    fractions = course_of(pupils.assign(attendance_percent=np.resize([0.8, 0.95], ROWS))).spec
    mixed = pupils.assign(attendance_percent=np.resize(["80%", "0.95"], ROWS))
    course = course_of(mixed, like=fractions)
    assert course.cases.column("attendance_percent")[:2].tolist() == [0.8, 0.95]
