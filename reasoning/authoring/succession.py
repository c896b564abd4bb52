"""A new table for a course that students have already worked on.

Their records name cases by id, and the exam means something only while its cases stay unseen. So a
case that an earlier version had keeps its id and its side, wherever its row has moved to.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reasoning.authoring.cells import fold, listing
from reasoning.authoring.specs import changed
from reasoning.course import Cases, Course
from reasoning.errors import InputError

UNMATCHED = -1
LEAST_AGREEMENT = 0.5
"""A corrected row is the same case if over this share of its cells are as they were."""


def settled(course: Course, exam_cases: frozenset[str]) -> Course:
    result = Course(course.spec, course.cases, exam_cases)
    classes, practised = course.cases.classes, set(result.practice.labels.tolist())
    if unseen := [name for label, name in enumerate(classes) if label not in practised]:
        raise InputError(f"No practice case would be left of the class {listing(unseen, 'or')}.")
    return result


def succeed(course: Course, earlier: Sequence[Course]) -> Course:
    """`course` as the next version of those `earlier`, of which the newest comes first."""
    latest, cases = earlier[0], course.cases
    if set(cases.classes) != set(latest.cases.classes):
        raise InputError(
            f"The course has the classes {listing(latest.cases.classes)}, but this file has "
            f"{listing(cases.classes)}. Send it as a new course instead."
        )
    has_ids = bool(course.spec.id_column and latest.spec.id_column)
    known_as: dict[int, str] = {}
    exam_rows: set[int] = set()
    for version in earlier:
        rows = np.setdiff1d(np.arange(len(cases)), list(known_as))
        former = version.cases.take(~np.isin(version.cases.ids, list(known_as.values())))
        matches = _match(cases.take(rows), former, has_ids=has_ids)
        found = matches != UNMATCHED
        for row, case in zip(
            rows[found].tolist(), former.ids[matches[found]].tolist(), strict=True
        ):
            known_as[row] = case
            if case in version.exam.rows:
                exam_rows.add(row)

    if not has_ids:
        fresh = _unused_numbers(earlier)
        ids = [known_as.get(row) or next(fresh) for row in range(len(cases))]
        cases = replace(cases, ids=np.array(ids))
    spec = changed(course.spec, id_column=course.spec.id_column if has_ids else None)
    newcomers = Course(spec, cases.take(np.setdiff1d(np.arange(len(cases)), list(known_as))))
    exam = (*cases.ids[sorted(exam_rows)].tolist(), *newcomers.exam.ids.tolist())
    return settled(Course(spec, cases), frozenset(exam))


def _unused_numbers(earlier: Sequence[Course]) -> Iterator[str]:
    used = (int(case) for version in earlier for case in version.cases.rows if case.isdecimal())
    return map(str, count(max(used, default=0) + 1))


def _match(new: Cases, old: Cases, *, has_ids: bool) -> NDArray[np.intp]:
    """Each new case's row among the old ones, by ever weaker likeness."""
    matches = np.full(len(new), UNMATCHED)
    shared = [key for key in new.attributes if key in old.attributes]
    ours, theirs = _fingerprints(new, shared), _fingerprints(old, shared)

    def pair(our_keys: NDArray[Any], their_keys: NDArray[Any], agreement: float) -> None:
        open_rows = np.flatnonzero(matches == UNMATCHED)
        free_rows = np.setdiff1d(np.arange(len(old)), matches)
        pairs = _ranked(our_keys, open_rows).merge(
            _ranked(their_keys, free_rows), on=["key", "rank"]
        )
        rows, partners = pairs["row_x"].to_numpy(), pairs["row_y"].to_numpy()
        alike = (ours[:, rows] == theirs[:, partners]).mean(axis=0) > agreement
        matches[rows[alike]] = partners[alike]

    our_rows, their_rows = ours.sum(axis=0), theirs.sum(axis=0)
    if has_ids:  # tells apart cases whose figures are the same
        pair(our_rows + _hashed(new.ids), their_rows + _hashed(old.ids), LEAST_AGREEMENT)
    pair(our_rows, their_rows, LEAST_AGREEMENT)
    if has_ids:
        pair(new.ids, old.ids, -1)
    for our_cells, their_cells in zip(ours, theirs, strict=True):
        pair(our_rows - our_cells, their_rows - their_cells, LEAST_AGREEMENT)
    for our_cells, their_cells in zip(ours, theirs, strict=True):
        pair(our_cells, their_cells, LEAST_AGREEMENT)
    return matches


def _ranked(keys: NDArray[Any], rows: NDArray[np.intp]) -> pd.DataFrame:
    """Rows with equal keys pair off in their order."""
    frame = pd.DataFrame({"row": rows, "key": keys[rows]})
    return frame.assign(rank=frame.groupby("key").cumcount())


def _fingerprints(cases: Cases, attributes: Sequence[str]) -> NDArray[np.uint64]:
    """A row for the class and one for each attribute, whose sums identify the cases."""

    def labels(names: Sequence[str], codes: NDArray[np.intp]) -> NDArray[np.uint64]:
        return _hashed(np.array([*map(fold, names), ""]))[codes]

    def cells(key: str) -> NDArray[np.uint64]:
        values = cases.column(key)
        if key in cases.categories:
            return labels(cases.categories[key], np.nan_to_num(values, nan=-1).astype(np.intp))
        # Single precision, since saving a table again can change a number's last digits.
        return _hashed(np.where(np.isnan(values), np.inf, values + 0.0).astype(np.float32))

    rows = [labels(cases.classes, cases.labels), *map(cells, attributes)]
    return np.array([_hashed(row + np.uint64(place)) for place, row in enumerate(rows)])


def _hashed(values: NDArray[Any]) -> NDArray[np.uint64]:
    return pd.util.hash_array(values.astype(object) if values.dtype.kind == "U" else values)
