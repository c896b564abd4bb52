import io
import zipfile

import numpy as np
import pytest

from reasoning.authoring.editing import add_concept
from reasoning.authoring.plan import Choices
from reasoning.authoring.proposal import make_course, propose
from reasoning.authoring.tables import read_cases
from reasoning.errors import InputError
from storage.courses.archive import is_zipped_course, unzip_course, zip_course
from storage.courses.files import read_files
from storage.courses.folder import load_course, save_course
from storage.courses.packing import SIGNATURE, pack, unpack
from storage.sheets import parse_sheet, read_sheet

TABLE = """Größe (m),=note,class
1.234,=1+1,-1
,"a, ""b",1
2.5,n/a,
1e-7,total,1
-3,@home,-1
"""


@pytest.fixture
def course():
    table = parse_sheet(TABLE.encode(), "table.csv")
    made = make_course(table, propose(table, Choices(target="class")))
    return add_concept(made, "double = 2 * Größe (m)")


@pytest.fixture
def folder(course, tmp_path):
    save_course(course, tmp_path / "course")
    return tmp_path / "course"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def assert_same(a, b):
    assert a.spec.attributes == b.spec.attributes
    assert (a.cases.categories, a.cases.classes) == (b.cases.categories, b.cases.classes)
    for part in ("ids", "values", "labels"):
        np.testing.assert_array_equal(getattr(a.cases, part), getattr(b.cases, part))


def test_a_course_survives_a_folder_a_zip_and_the_database(course, folder, credit):
    assert_same(load_course(folder), course)
    for original in (course, credit):
        assert_same(unzip_course(zip_course(original)), original)
        assert_same(unpack(pack(original)), original)
    assert pack(unzip_course(zip_course(credit))) == pack(unpack(pack(credit))) == pack(credit)


def test_saved_text_cannot_run_in_a_spreadsheet(folder):
    lines = (folder / "cases.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[:2] == ["case,Größe (m),'=note,class", "1,1.234,'=1+1,-1"]


def test_editing_a_formula_changes_its_values(folder):
    edit(folder / "course.toml", "2 * `", "10 * `")
    assert load_course(folder).cases.value("5", "double") == -30


def exam_marked(*marks):
    dictionary = b'title = "T"\ntarget = "y"\nexam_column = "held"\n[classes.a]\n[classes.b]\n'
    dictionary += b'[attributes.size]\nname = "size"\n'
    rows = (f"{row},{mark},{'ab'[row % 2]}\n" for row, mark in enumerate(marks))
    return read_files(dictionary, f"size,held,y\n{''.join(rows)}".encode()).exam.ids.tolist()


@pytest.mark.parametrize(
    ("exam", "practice"),
    [("yes", "no"), ("TRUE", "FALSE"), ("Y", "N"), ("1", "0"), ("1.0", "0.0"), ("x", "")],
)
def test_exam_cases_are_marked_as_people_mark_them(exam, practice):
    assert exam_marked(exam, practice, practice, exam) == ["1", "4"]


def test_a_folder_whose_marks_would_leave_nothing_to_practise_still_loads():
    assert exam_marked("yes", "1", "1", "1") == ["1"]


def test_saving_never_overwrites(folder, credit):
    before = (folder / "course.toml").read_bytes()
    with pytest.raises(InputError, match="already holds"):
        save_course(credit, folder)
    assert (folder / "course.toml").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("course.toml", "format = 1", "format = 2\nnovelty = 1", "newer Rebut"),
        ("course.toml", "title =", "title", r"course\.toml: .*line 2"),
        ("course.toml", "concept =", "concpet =", "concpet: no such setting"),
        ("course.toml", "2 * `", "double * `", "depends on itself"),
        ("course.toml", "2 * `", "mass * `", "“mass”"),
        ("course.toml", "2 * `", "2 ** `", "Only arithmetic"),
        ("cases.csv", "1.234", "tall", r"cases\.csv: Row 2, .* is not a number"),
        ("cases.csv", "total,1", "total,7", "Row 4, .* is none of the course's classes"),
        ("cases.csv", "\n2,", "\n1,", "cannot be an id"),
        ("cases.csv", "Größe", "Size", "no column “Größe"),
    ],
)
def test_a_slip_in_a_folder_is_named(folder, name, old, new, cause):
    edit(folder / name, old, new)
    with pytest.raises(InputError, match=cause):
        load_course(folder)


def test_new_cases_are_read_in_the_terms_of_the_course(course, tmp_path):
    path = tmp_path / "new.csv"
    path.write_text("=NOTE;other;größe (m)\nTotal;x;1,5\nunseen;y;\n", encoding="utf-8")
    cases = read_cases(read_sheet(path), course.spec, course.cases.categories)
    assert [cases.value("1", key) for key in cases.attributes] == [1.5, "total", 3]
    assert [cases.value("2", key) for key in cases.attributes] == [None] * 3


def test_a_zipped_folder_is_found_inside_its_zip(folder, course):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path in folder.iterdir():
            archive.write(path, f"My course/{path.name}")
    assert is_zipped_course(file.getvalue())
    assert not is_zipped_course(TABLE.encode())
    assert_same(unzip_course(file.getvalue()), course)
    with pytest.raises(InputError, match="damaged"):
        unzip_course(file.getvalue()[:-30])


def test_stored_bytes_that_are_newer_or_damaged_are_refused(course):
    with pytest.raises(InputError, match="newer Rebut"):
        unpack(SIGNATURE + b"\x02anything")
    with pytest.raises(InputError, match="damaged"):
        unpack(pack(course)[:-9])
