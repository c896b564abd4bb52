"""From a table to a course in two steps, so that any medium can ask the instructor in between.

`propose` says how it reads the table. The instructor's corrections are `Choices`, with which it is
called again. `make_course` then builds what was proposed.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reasoning.authoring import drafting
from reasoning.authoring.cells import clues, fold_heading
from reasoning.authoring.columns import Profile, Unfit, profile, without_strays
from reasoning.authoring.plan import Choices, Column, Proposal
from reasoning.authoring.relevance import gives_away, information
from reasoning.authoring.specs import changed
from reasoning.authoring.tables import (
    find_column,
    read_classified_cases,
    require_column,
    require_columns,
)
from reasoning.authoring.target import likely_targets, misspelt_classes, read_classes
from reasoning.course import Course, CourseSpec
from reasoning.errors import InputError

CONCEPTS = 6
MIN_RELATIVE_INFORMATION = 0.05
"""A concept tells at least this share of what the best one does."""
MIN_EVIDENCE = 3
"""And this many nats over the whole table, or no argument could use it soundly."""


def propose(table: pd.DataFrame, choices: Choices, like: CourseSpec | None = None) -> Proposal:
    """How the table would become a course, on its own or with the dictionary of `like`."""
    table = _with_decimal(table, choices)
    targets = likely_targets(table)
    wanted = choices.target or (like.target if like else next(iter(targets), None))
    if wanted is None:
        raise InputError("No column looks like a class, with a few values that recur. Name one.")
    target = require_column(table, wanted)
    classes = read_classes(table[target], choices.merges)
    classified = classes.codes >= 0
    labels = classes.codes[classified]
    examiner = _Examiner(table[classified], target, labels, choices, like)
    profiles = {name: examiner.profile(name) for name in table.columns if name != target}
    columns = tuple(examiner.column(name, found) for name, found in profiles.items())
    kept = {c.heading: profiles[c.heading] for c in columns if not c.set_aside}
    misspellings = misspelt_classes(table[target], classes)
    if like:
        spec = drafting.borrow(like, table, target, columns)
    else:
        spec = drafting.draft(target, classes.names, choices.merges, columns)
        spec = drafting.with_concepts(spec, _most_informative(kept, labels))
    return Proposal(
        choices=choices,
        spec=_as_chosen(spec, table, choices),
        other_targets=tuple(name for name in targets if name != target),
        classes=dict(zip(classes.names, np.bincount(labels).tolist(), strict=True)),
        columns=columns,
        remarks=(
            *clues(table).remarks,
            *_unclassified(table.index[~classified].tolist()),
            *(found.remark for found in kept.values() if found.remark),
        ),
        needs_decimal=any(found.ambiguous for found in kept.values()),
        misspelt={each.written: each.meant for each in misspellings},
        questions=(
            *(each.question for each in misspellings),
            *(column.doubt for column in columns if column.doubt and not column.set_aside),
        ),
    )


def make_course(table: pd.DataFrame, proposal: Proposal) -> Course:
    """The course that was proposed for this table."""
    if proposal.questions:
        raise InputError("\n".join(proposal.questions))
    choices, spec = proposal.choices, proposal.spec
    table = _with_decimal(table, choices)
    target = require_column(table, spec.target)
    classes = read_classes(table[target], choices.merges)
    table[target] = np.array([*classes.names, ""], dtype=object)[classes.codes]
    units = _units(table, spec)
    numeric = (name for name, kind in choices.kinds.items() if kind == "number")
    for name in set(require_columns(table, numeric).values()) - {target}:
        table[name] = without_strays(table[name], units.get(name, ""))
    return Course(spec, read_classified_cases(table, spec))


def _units(table: pd.DataFrame, spec: CourseSpec) -> dict[str, str]:
    """By the table's own spelling of each column."""
    return {c: a.unit for key, a in spec.attributes.items() if (c := find_column(table, key))}


class _Examiner:
    """Decides each column's kind, and whether it is kept."""

    def __init__(
        self,
        rows: pd.DataFrame,
        target: str,
        labels: NDArray[np.intp],
        choices: Choices,
        like: CourseSpec | None,
    ) -> None:
        self._rows, self._target, self._labels, self._like = rows, target, labels, like
        attributes = like.attributes if like else {}
        borrowed = {c: a.kind for key, a in attributes.items() if (c := find_column(rows, key))}
        self._chosen = {require_column(rows, name): kind for name, kind in choices.kinds.items()}
        self._kinds = {**clues(rows).kinds, **self._chosen, **borrowed}
        self._units = _units(rows, like) if like else {}
        self._keep = {*require_columns(rows, choices.keep).values(), *borrowed}
        self._drop = set(require_columns(rows, choices.drop).values())
        self._id = choices.id_column and require_column(rows, choices.id_column)

    def profile(self, name: str) -> Profile:
        return profile(self._rows[name], self._kinds.get(name), self._units.get(name, ""))

    def column(self, name: str, found: Profile) -> Column:
        return Column(
            heading=name,
            kind=found.kind,
            unit=found.unit,
            missing=int(np.isnan(found.values).sum()),
            set_aside=self._set_aside(name, found),
            doubt=None if name in self._chosen and not found.ambiguous else found.doubt,
        )

    def _set_aside(self, name: str, found: Profile) -> Unfit | None:
        if name == self._id:
            return Unfit.ID
        if name in self._drop:
            return Unfit.CHOSEN
        if name in self._keep:
            return None
        if self._like:
            return Unfit.UNKNOWN
        if name in clues(self._rows).ignored:
            return Unfit.IGNORED
        alike = len(self._target) > 2 and fold_heading(self._target) in fold_heading(name)
        if not found.unfit and gives_away(found.values, found.kind, self._labels, alike):
            return Unfit.LEAK
        return found.unfit


def _with_decimal(table: pd.DataFrame, choices: Choices) -> pd.DataFrame:
    """A copy that shares the cells."""
    table = table.copy(deep=False)
    table.attrs["clues"] = replace(clues(table), decimal=choices.decimal or clues(table).decimal)
    return table


def _most_informative(kept: dict[str, Profile], labels: NDArray[np.intp]) -> list[str]:
    told = {name: information(found.values, found.kind, labels) for name, found in kept.items()}
    best, *rest = sorted(told, key=lambda name: (-told[name], name))[:CONCEPTS]
    bar = max(MIN_RELATIVE_INFORMATION * told[best], MIN_EVIDENCE / len(labels))
    return [best, *(name for name in rest if told[name] > bar)]


def _as_chosen(spec: CourseSpec, table: pd.DataFrame, choices: Choices) -> CourseSpec:
    if choices.concepts is not None:
        spec = drafting.with_concepts(spec, choices.concepts)
    return changed(
        spec,
        title=choices.title or spec.title,
        noun=choices.noun or spec.noun,
        plural=choices.plural or spec.plural,
        id_column=require_column(table, choices.id_column) if choices.id_column else spec.id_column,
        exam_share=choices.exam_share,
    )


def _unclassified(rows: list[int]) -> list[str]:
    if len(rows) > 1:
        return [f"{len(rows):,} rows have no class and are left out. The first is row {rows[0]}."]
    return [f"Row {row} has no class and is left out." for row in rows]
