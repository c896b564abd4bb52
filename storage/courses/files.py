"""The two files of a course, to and from bytes: its dictionary in TOML and its table in CSV."""

import csv
import io
import re
import tomllib
from collections.abc import Set
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import tomli_w

from reasoning.authoring import formula
from reasoning.authoring.cells import fold
from reasoning.authoring.numbers import is_number
from reasoning.authoring.specs import changed, check_references, validated
from reasoning.authoring.succession import settled
from reasoning.authoring.tables import case_ids, read_classified_cases, require_column
from reasoning.course import Course, CourseSpec
from reasoning.course.spec import FORMAT
from reasoning.errors import InputError
from storage.sheets import parse_sheet

DICTIONARY = "course.toml"
TABLE = "cases.csv"
MAX_DICTIONARY_BYTES = 2**21
ROWS_AT_ONCE = 5000
EXAM_COLUMN = "exam_column"
"""The key that names a column which marks each exam case."""
EXAM_MARKS = frozenset(
    {"yes", "y", "true", "t", "1", "x", "✓", "✔", "exam", "test", "ja", "oui", "sí", "wahr", "vrai"}
)


def read_files(dictionary: bytes, table: bytes) -> Course:
    try:
        fields = _read_dictionary(dictionary)
        exam_column = str(fields.pop(EXAM_COLUMN, ""))
        spec = validated(CourseSpec, fields)
        check_references(spec)
    except InputError as error:
        raise InputError(f"{DICTIONARY}: {error}") from None
    try:
        cells = parse_sheet(table, TABLE)
        course = Course(spec, read_classified_cases(cells, spec))
        return _with_listed_exam(course, cells, exam_column) if exam_column else course
    except InputError as error:
        raise InputError(f"{TABLE}: {error}") from None


def write_files(course: Course) -> dict[str, bytes]:
    spec = _with_id_column(course)
    fields = {"format": FORMAT} | spec.model_dump(exclude_defaults=True)
    exam_column = ""
    if course.exam_cases is not None:
        exam_column = fields[EXAM_COLUMN] = _free_heading(spec, "exam")
    return {
        TABLE: _write_table(replace(course, spec=spec), exam_column),
        DICTIONARY: tomli_w.dumps(fields).encode(),
    }


def _with_listed_exam(course: Course, cells: pd.DataFrame, column: str) -> Course:
    marks = cells[require_column(cells, column)].map(fold)
    ids = case_ids(cells, course.spec.id_column)

    def with_exam_at(accepted: Set[str]) -> Course:
        listed = ids[marks.isin(accepted).to_numpy()].tolist()
        return settled(course, frozenset(case for case in listed if case in course.cases.rows))

    try:
        return with_exam_at(EXAM_MARKS)
    except InputError:
        # It would leave a class no practice case. Format 1 promises that such a folder loads.
        return with_exam_at({"yes"})


def _read_dictionary(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_DICTIONARY_BYTES:
        raise InputError(f"it is over {MAX_DICTIONARY_BYTES >> 20} MB.")
    try:
        fields = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("it must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{error}.") from None
    except RecursionError:
        raise InputError("its brackets are nested too deeply.") from None
    if isinstance(version := fields.get("format"), int) and version > FORMAT:
        raise InputError(f"format {version} is from a newer Rebut. Upgrade Rebut to open it.")
    return fields


def _with_id_column(course: Course) -> CourseSpec:
    """Where rows were left out, row numbers would no longer give the cases their ids."""
    spec, ids = course.spec, course.cases.ids.tolist()
    if spec.id_column or ids == [str(row + 1) for row in range(len(ids))]:
        return spec
    return changed(spec, id_column=_free_heading(spec, "case"))


def _free_heading(spec: CourseSpec, name: str) -> str:
    while name in (*spec.attributes, spec.target, spec.id_column):
        name += "_id"
    return name


def _write_table(course: Course, exam_column: str) -> bytes:
    spec, cases = course.spec, course.cases
    keys = [key for key in cases.attributes if not _follows_from_formula(course, key)]
    labels = {
        key: np.array([*map(_as_text, names), ""], dtype=object)
        for key, names in cases.categories.items()
    }
    classes = np.array([_as_text(name) for name in cases.classes], dtype=object)

    def cells(key: str, rows: slice) -> list[str]:
        values = cases.column(key)[rows]
        if key in labels:
            return list(labels[key][np.nan_to_num(values, nan=-1).astype(int)])
        return [repr(v).removesuffix(".0") if v == v else "" for v in values.tolist()]

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_as_text, filter(None, [spec.id_column, *keys, exam_column, spec.target])))
    for start in range(0, len(cases), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        ids = [map(_as_text, cases.ids[rows].tolist())] if spec.id_column else []
        columns = [cells(key, rows) for key in keys]
        if exam_column:
            columns.append(["yes" if c in course.exam.rows else "no" for c in cases.ids[rows]])
        writer.writerows(zip(*ids, *columns, classes[cases.labels[rows]], strict=True))
    # Without a byte-order mark, Excel would misread anything beyond ASCII.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _follows_from_formula(course: Course, key: str) -> bool:
    """Such a column is not written, so that editing its formula changes its values."""
    stored, cases = course.spec.attributes[key].formula, course.cases
    return bool(stored) and np.array_equal(
        formula.evaluate(stored, cases.column), cases.column(key), equal_nan=True
    )


def _as_text(cell: str) -> str:
    """Guarded against being run by a spreadsheet. The sheet reader takes the guard off."""
    return f"'{cell}" if re.match(r"[-=+@]", cell) and not is_number(cell) else cell
