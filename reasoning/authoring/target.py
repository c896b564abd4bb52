"""The class column: which it is likely to be, and how its grades become classes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from rapidfuzz import fuzz

from reasoning.authoring.cells import (
    Labels,
    clues,
    distinct_cells,
    fold,
    listing,
    locate,
    read_labels,
)
from reasoning.authoring.columns import read_heading
from reasoning.authoring.numbers import read_numbers
from reasoning.errors import InputError

Merges = Mapping[str, tuple[str, ...]]
"""Each class's grades, as labels or as ranges such as "50..100"."""

MAX_CLASSES = 30
LIKELY_CLASSES = 10
SAMPLE_ROWS = 5000
MISSPELLING = 75
"""The likeness, out of 100, at which a class with one case is taken for a slip of the keyboard."""

SURE_WORDS = frozenset({"class", "target", "label", "outcome", "y", "diagnosis", "result"})
LIKELY_WORDS = frozenset(
    {"species", "risk", "grade", "rating", "score", "status", "decision", "response", "quality"}
    | {"survived", "churn", "churned", "default", "approved", "passed", "attrition", "fraud"}
)
RANGE = re.compile(r"(-?\d+(?:\.\d+)?)?\s*\.\.\s*(-?\d+(?:\.\d+)?)?")
RANGES_EXAMPLE = "“fail = up to 49; pass = 50 or more”"
NEXT_CLASS = re.compile(r"(=[^=;\n]+?)(?:,| and) (?=\w+ ?=)")
"""The "and" or comma of "good = A, B and bad = C"."""
RANGES_IN_WORDS = (
    (r"(?:up to|at most) (#)|(#) or (?:less|fewer|lower)", r"..\1\2"),
    (r"(?:from )?(#) to (#)", r"\1..\2"),
    (r"(?:from|at least) (#)|(#) or (?:more|higher)", r"\1\2.."),
)


@dataclass(frozen=True)
class Misspelling:
    written: str
    meant: str
    question: str


def read_merges(texts: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Each is like "good = A, B", "A and B are good" or "fail = up to 49; pass = 50 or more"."""
    merges: dict[str, tuple[str, ...]] = {}
    lines = re.split(r"[;\n]", NEXT_CLASS.sub(r"\1;", "\n".join(texts)))
    for line in filter(str.strip, lines):
        name, equals, grades = line.partition("=")
        if not equals and (said := re.fullmatch(r"(.+) (?:is|are) (.+?)\.?", line.strip())):
            name, grades = said[2], said[1]
        if not (name.strip() and grades.strip()):
            raise InputError(
                f"Give a class and its grades, as in good = A, B, not {listing([line.strip()])}."
            )
        merges[name.strip()] = (*merges.get(name.strip(), ()), *_members(grades))
    return merges


def _members(grades: str) -> list[str]:
    """Split at its comma, "2,5 or more" would be the grade 2 and everything from 5."""
    members = [grade.strip() for grade in grades.split(",")]
    for before, after in pairwise(grades.split(",")):
        is_in_number = before[-1:].isdecimal() and after[:1].isdecimal()
        if is_in_number and any(RANGE.fullmatch(as_range(p.strip())) for p in (before, after)):
            raise InputError(
                f"The comma in {listing([f'{before},{after}'.strip()])} can be read in two ways. "
                "Write numbers as 2.5 or 1000, and put a space after a comma between grades."
            )
    return list(filter(None, members))


def as_range(grade: str) -> str:
    for pattern, bounds in RANGES_IN_WORDS:
        if found := re.fullmatch(pattern.replace("#", r"-?\d+(?:\.\d+)?"), grade.lower()):
            return found.expand(bounds)
    return grade


def likely_targets(table: pd.DataFrame) -> tuple[str, ...]:
    """The columns that could hold the class, likeliest first."""
    sample = table.iloc[:: max(1, len(table) // SAMPLE_ROWS)]
    scores = {}
    for position, column in enumerate(table.columns):
        if len(distinct_cells(sample[column])[0]) > 4 * MAX_CLASSES:
            continue
        count = len(read_labels(sample[column]).names)
        if 2 <= count <= min(MAX_CLASSES, max(2, len(table) / 2)):
            score = _target_score(column, position, len(table.columns), count)
            scores[column] = (column == clues(table).target, score, position)
    return tuple(sorted(scores, key=scores.__getitem__, reverse=True))


def _target_score(heading: str, position: int, width: int, classes: int) -> float:
    """A class column is named like one, stands last or else first, and has few values."""
    words = read_heading(heading).name.lower().split() or [""]
    for_name = 3 if words[-1] in SURE_WORDS else 2 if words[-1] in LIKELY_WORDS else 0
    if for_name and len(words) == 1:
        for_name += 1
    for_place = {0: 1, width - 1: 2.5}.get(position, 0)
    return for_name + for_place - (2 if classes > LIKELY_CLASSES else 0)


def read_classes(column: "pd.Series[str]", merges: Merges) -> Labels:
    """Each row's class. A grade that no merge mentions stays a class of its own."""
    grades = read_labels(column)
    merged = _merge(column, grades, merges)
    rest = (grade for index, grade in enumerate(grades.names) if index not in merged)
    spelling = {fold(name): name for name in reversed([*merges, *rest])}
    names = tuple(reversed(spelling.values()))
    if len(names) > MAX_CLASSES and merges:
        raise InputError(
            f"That leaves {len(grades.names) - len(merged):,} values of “{column.name}” outside "
            f"{listing(merges)}. Give all the classes at once, as in {RANGES_EXAMPLE}."
        )
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"“{column.name}” has {len(names):,} different values, and a course can have "
            f"{MAX_CLASSES} classes. Choose another column, or merge its values into classes, "
            f"such as {RANGES_EXAMPLE}."
        )
    if len(names) < 2:
        raise InputError(
            f"A course needs at least two classes, but “{column.name}” has "
            f"{'only ' + listing(names) if names else 'none'}."
        )
    recode = [names.index(spelling[fold(merged.get(i, g))]) for i, g in enumerate(grades.names)]
    return Labels(names, np.array([*recode, -1])[grades.codes])


def still_needed(column: "pd.Series[str]", merges: Merges) -> Merges:
    """Those of an earlier table's merges that this one has grades for."""
    grades = read_labels(column)
    if set(map(fold, grades.names)) == set(map(fold, merges)):  # it is merged already
        return {}
    return {
        name: members
        for name, members in merges.items()
        if any(_grades_in(member, column, grades) for member in members)
    }


def joined(merges: Merges, more: Merges) -> dict[str, tuple[str, ...]]:
    return {name: (*merges.get(name, ()), *more.get(name, ())) for name in {**merges, **more}}


def misspelt_classes(column: "pd.Series[str]", classes: Labels) -> list[Misspelling]:
    counts = np.bincount(classes.codes + 1, minlength=len(classes.names) + 1)[1:]
    return [
        Misspelling(
            classes.names[lone],
            name,
            f"{locate(column, classes.codes == lone)} is the only one of its class. "
            f"Is it “{name}”? Correct it, or merge the two.",
        )
        for lone in np.flatnonzero(counts == 1)
        for name, count in zip(classes.names, counts, strict=True)
        if count > 2
        and not re.search(r"\d", name)
        and fuzz.ratio(fold(name), fold(classes.names[lone])) >= MISSPELLING
    ]


def _merge(column: "pd.Series[str]", grades: Labels, merges: Merges) -> dict[int, str]:
    """The class of each grade that is merged, by the grade's position."""
    merged: dict[int, str] = {}
    for name, members in merges.items():
        for member in members:
            for index in _grades_in(member, column, grades):
                if merged.setdefault(index, name) != name:
                    raise InputError(
                        f"“{grades.names[index]}” cannot be both “{merged[index]}” and “{name}”."
                    )
        if name not in merged.values():
            raise InputError(
                f"“{column.name}” has no {listing(members, 'or')}. It has {listing(grades.names)}."
            )
    return merged


def _grades_in(member: str, column: "pd.Series[str]", grades: Labels) -> list[int]:
    # "50 to 100" may be a label of its own, and is a range only where it is not.
    is_label = ".." not in member and fold(member) in map(fold, grades.names)
    if not is_label and (bounds := RANGE.fullmatch(as_range(member.strip()))):
        values = read_numbers(column)
        inside = (values >= float(bounds[1] or "-inf")) & (values <= float(bounds[2] or "inf"))
        return [int(index) for index in np.unique(grades.codes[inside])]
    wanted = set(map(fold, [member] if is_label else member.split(" and ")))
    return [index for index, grade in enumerate(grades.names) if fold(grade) in wanted]
