"""How well a course can be taught, and what stands in the way."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from reasoning.arguments import Survey
from reasoning.authoring.cells import fold_heading, listing
from reasoning.authoring.comparison import ABCN2, FOLDS, Comparison, compare
from reasoning.authoring.relevance import GIVEAWAY_IF_SUSPECT, decisiveness
from reasoning.course import Course, CourseSpec

FEW_CASES = 50
FEW_IN_CLASS = 10
MOSTLY_MISSING = 0.5
SELDOM = 0.05
CLEAR_GAIN = 0.5
"""The share of a blind guess's mistakes that the rules of a clear table avoid."""


class Learnability(StrEnum):
    CLEAR = "The table is learnable: simple rules explain most cases."
    NOISY = "The table is noisy: good arguments will still have many counter-examples."
    HOPELESS = "The table is hardly learnable: rules do no better than guessing."


@dataclass(frozen=True)
class Review:
    problems: tuple[str, ...]
    comparison: Comparison | None
    """None if there are too few cases to measure anything."""
    learnability: Learnability
    explained: int
    """Practice cases with a sound argument. In a large table only a sample is looked at."""
    needed_by: dict[str, int]
    """For each concept, the number of those cases that it helps to explain."""

    @property
    def unneeded(self) -> tuple[str, ...]:
        return tuple(concept for concept, cases in self.needed_by.items() if not cases)

    @property
    def seldom_needed(self) -> tuple[str, ...]:
        """Luck alone finds a use for a concept in this few cases."""
        few = SELDOM * self.explained
        return tuple(concept for concept, cases in self.needed_by.items() if 0 < cases < few)

    def warnings(self, spec: CourseSpec) -> list[str]:
        """The problems, and the concepts that students would not get to use."""
        idle = (("No case", self.unneeded), ("Hardly any case", self.seldom_needed))
        return [
            *self.problems,
            *(
                f"{how_many} needs {names}, so students cannot practise it."
                for how_many, keys in idle
                if (names := listing((spec.attributes[key].name for key in keys), "or"))
            ),
        ]


def review(course: Course, survey: Survey) -> Review:
    comparison = compare(course) if len(course.practice) >= FOLDS else None
    return Review(
        problems=(*_table_problems(course), *_column_problems(course), *_wording_problems(course)),
        comparison=comparison,
        learnability=_learnability(course, survey, comparison),
        explained=len(survey.best),
        needed_by=dict(zip(survey.concepts, survey.teaches.sum(axis=0).tolist(), strict=True)),
    )


def _learnability(course: Course, survey: Survey, comparison: Comparison | None) -> Learnability:
    if comparison is None or not survey.best:
        return Learnability.HOPELESS
    gain = comparison.accuracy[ABCN2] - comparison.guessing
    if gain > max(CLEAR_GAIN * (1 - comparison.guessing), comparison.margin):
        return Learnability.CLEAR
    # With a rare class, rules can tell who is at risk and still never beat guessing on accuracy.
    shares = np.bincount(course.practice.labels) / len(course.practice)
    sharper = survey.errors.mean() < 1 - (shares**2).sum()
    return Learnability.NOISY if sharper else Learnability.HOPELESS


def too_few(practice_cases: float) -> str:
    """A warning, if one is due."""
    if practice_cases >= FEW_CASES:
        return ""
    return f"With under {FEW_CASES} practice cases, few reasons can be told from chance. Add rows."


def _table_problems(course: Course) -> Iterator[str]:
    cases = course.practice
    if warning := too_few(len(cases)):
        yield warning
    sizes = np.bincount(cases.labels, minlength=len(cases.classes))
    if rare := [name for name, n in zip(cases.classes, sizes, strict=True) if n < FEW_IN_CLASS]:
        yield f"Under {FEW_IN_CLASS} practice cases are {listing(rare, 'or')}. Merge or add cases."
    if not len(course.exam):
        yield "No case is kept back, so there can be no exam."


def _column_problems(course: Course) -> Iterator[str]:
    cases = course.cases
    for key, attribute in course.spec.attributes.items():
        values = cases.column(key)
        known = values[~np.isnan(values)]
        if not len(known) or known.min() == known.max():
            yield f"“{attribute.name}” is the same, or missing, for every case."
        elif decisiveness(values, attribute.kind, cases.labels) >= GIVEAWAY_IF_SUSPECT:
            yield f"“{attribute.name}” alone tells nearly every class, so little else counts."
        elif (missing := 1 - len(known) / len(values)) > MOSTLY_MISSING:
            yield f"“{attribute.name}” is missing for {missing:.0%} of the cases."


def _wording_problems(course: Course) -> Iterator[str]:
    spec = course.spec
    if not spec.concepts:
        yield "No attribute is a target concept, so there is nothing to master."
    concepts = [spec.attributes[key] for key in spec.concepts]
    if undefined := [concept.name for concept in concepts if not concept.definition]:
        yield f"Students will find no definition of {listing(undefined, 'or')}."
    owners: dict[str, list[str]] = {}
    for key, attribute in spec.attributes.items():
        owners.setdefault(fold_heading(attribute.name), []).append(key)
    yield from (f"{listing(keys)} have the same name." for keys in owners.values() if keys[1:])
