"""A class list, as registrars and learning platforms export it."""

import re

import pandas as pd

from dialogue.teaching.identity import Entry, number_key
from reasoning.authoring.cells import MISSING, fold, fold_heading, listing
from reasoning.authoring.tables import find_column
from reasoning.errors import InputError

MOST_STUDENTS = 20_000
LONGEST_CELL = 100

# Each in order of preference: a bare "ID" or "Number" may be a platform's own, or a row count.
NUMBERS = (
    *("student number", "student no", "student id", "id number", "sis user id"),
    *("matriculation number", "enrolment number", "enrollment number", "registration number"),
    *("roll number", "id", "number"),
)
GIVEN_NAMES = ("first name", "given name", "forename", "first", "name")
FAMILY_NAMES = ("last name", "family name", "surname", "last")
FULL_NAMES = ("full name", "student name", "name", "student")
GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
ROUNDED = re.compile(r"\d[.,]\d+e\+?\d+", re.IGNORECASE)


def lists_people(table: pd.DataFrame) -> bool:
    """Whether it has a roster's columns."""
    headings = set(map(fold_heading, table.columns))
    kinds = (NUMBERS, (*FULL_NAMES, *FAMILY_NAMES))
    return all(headings.intersection(map(fold_heading, kind)) for kind in kinds)


def read_roster(table: pd.DataFrame) -> list[Entry]:
    if len(table) > MOST_STUDENTS:
        raise InputError(f"A roster can have {MOST_STUDENTS:,} rows, and this has {len(table):,}.")
    numbers, names = _column(table, NUMBERS), _names(table)
    if numbers is None or names is None:
        raise InputError(
            "A roster needs the columns “student number” and “name”, or “first name” and "
            f"“last name”. This one has {listing(table.columns)}."
        )
    entries: dict[str, Entry] = {}
    for row, number, name in zip(table.index, numbers, names, strict=True):
        entry = _entry(row, number, GAPS.sub(" ", name).strip())
        if entries.setdefault(number_key(number), entry).name != entry.name:
            raise InputError(f"Row {row} gives the number {number} to a second student.")
    return list(entries.values())


def _entry(row: int, number: str, name: str) -> Entry:
    if not name or not number_key(number) or fold(number) in MISSING:
        raise InputError(f"Row {row} has no {'student number' if name else 'name'}.")
    if max(len(number), len(name)) > LONGEST_CELL:
        raise InputError(f"Row {row} has a name or number of over {LONGEST_CELL} characters.")
    if ROUNDED.fullmatch(number):
        raise InputError(
            f"Row {row}'s number was rounded to {number}. Format that column as text, "
            "and export the list again."
        )
    return Entry(number=number, name=name)


def _names(table: pd.DataFrame) -> "pd.Series[str] | None":
    given, family = _column(table, GIVEN_NAMES), _column(table, FAMILY_NAMES)
    if given is None or family is None:
        return _column(table, FULL_NAMES)
    return given + " " + family


def _column(table: pd.DataFrame, headings: tuple[str, ...]) -> "pd.Series[str] | None":
    found = next(filter(None, (find_column(table, heading) for heading in headings)), None)
    return table[found] if found else None
