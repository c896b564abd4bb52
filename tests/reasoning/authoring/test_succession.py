import pandas as pd
import pytest

from reasoning.authoring import editing
from reasoning.authoring.plan import Choices
from reasoning.authoring.proposal import make_course, propose
from reasoning.authoring.succession import succeed
from reasoning.errors import InputError
from storage.courses.archive import unzip_course, zip_course
from storage.courses.packing import pack, unpack
from tests.spreadsheets import borrowers, good_or_bad

TABLE = good_or_bad(borrowers(200))
NEWCOMERS = good_or_bad(borrowers(100, seed=1))


def course_from(table, **choices):
    cells = table.reset_index(drop=True).astype(str)
    return make_course(cells, propose(cells, Choices(target="Rating", **choices)))


def places(course, table):
    """Each borrower's case id, and whether it is in the exam."""
    ids = course.cases.ids.tolist()
    return {name: (c, c in course.exam.rows) for name, c in zip(table.Name, ids, strict=True)}


CHANGES = {
    "more rows on top": lambda table: pd.concat([NEWCOMERS, table]),
    "fewer rows": lambda table: table[::3],
    "a column in another unit": lambda table: table.assign(Debt=table.Debt / 1000),
    "a column less": lambda table: table.drop(columns="Income"),
    "corrected classes": lambda table: table.assign(Rating=table.Rating[::-1].to_numpy()),
    "other letter case": lambda table: table.assign(Region=table.Region.str.upper()),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("id_column", [None, "Name"])
def test_a_known_case_keeps_its_id_and_its_side(change, id_column):
    first = course_from(TABLE, id_column=id_column)
    table = CHANGES[change](TABLE).sample(frac=1, random_state=0)
    second = succeed(course_from(table, id_column=id_column), [first])
    before, after = places(first, TABLE), places(second, table)
    assert all(after[name] == before[name] for name in before.keys() & after.keys())
    assert len(second.cases.rows) == len(table)


def test_newcomers_get_unused_ids_and_their_share_of_the_exam():
    first = course_from(TABLE)
    second = succeed(course_from(pd.concat([NEWCOMERS, TABLE[:50]])), [first])
    assert second.cases.ids[:100].tolist() == [str(number) for number in range(201, 301)]
    assert sum(int(case) > 200 for case in second.exam.ids) == 30


def test_a_case_that_was_left_out_comes_back_as_it_was():
    first = course_from(TABLE)
    second = succeed(course_from(TABLE[:100]), [first])
    third = succeed(course_from(TABLE[::-1]), [second, first])
    assert places(third, TABLE[::-1]) == places(first, TABLE)


def test_the_exam_survives_editing_storing_and_downloading():
    course = succeed(course_from(pd.concat([NEWCOMERS, TABLE])), [course_from(TABLE)])
    edited = editing.rename(editing.add_concept(course, "exam = debt / income"), "debt", "loans")
    for copy in (edited, unpack(pack(edited)), unzip_course(zip_course(edited))):
        assert copy.exam.ids.tolist() == course.exam.ids.tolist()


def test_other_classes_make_another_course():
    with pytest.raises(InputError, match="Send it as a new course"):
        succeed(course_from(borrowers(200)), [course_from(TABLE)])
