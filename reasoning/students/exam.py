"""The exam: kept-back cases to classify, drawn for each student, and the gain it shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from reasoning.course import Cases, Course

FINAL_CASES = 30
PRETEST_CASES = 10
FEWEST_PRETEST_CASES = 3
"""A shorter pre-test would measure nothing, and its cases serve the final better."""


@dataclass(frozen=True)
class Score:
    right: int
    total: int
    missed: tuple[str, ...] = ()
    """The cases to review, in the order they were set."""

    @property
    def share(self) -> float:
        return self.right / self.total if self.total else 0.0


@dataclass(frozen=True)
class Gain:
    points: float
    """The final's share less the pre-test's."""
    normalised: float | None
    """As a share of the room to rise (or, for a loss, to fall). None for two perfect scores."""


def draw_pretest(course: Course, seed: int) -> tuple[str, ...]:
    """Empty where the table is too small to spare one."""
    share = PRETEST_CASES / (PRETEST_CASES + FINAL_CASES)
    count = min(PRETEST_CASES, int(share * len(course.exam)))
    return _draw(course.exam, count, seed) if count >= FEWEST_PRETEST_CASES else ()


def draw_final(course: Course, seed: int, pretest: Collection[str]) -> tuple[str, ...]:
    """Cases other than those of the student's `pretest`. Give each attempt its own seed."""
    return _draw(course.exam.take(~np.isin(course.exam.ids, list(pretest))), FINAL_CASES, seed)


def mark(course: Course, cases: Collection[str], answers: Mapping[str, str]) -> Score:
    """`answers` holds the class given for each case. One left unanswered is wrong."""
    missed = tuple(case for case in cases if answers.get(case) != course.cases.label(case))
    return Score(len(cases) - len(missed), len(cases), missed)


def learning_gain(pretest: Score, final: Score) -> Gain:
    points = final.share - pretest.share
    room = 1 - pretest.share if points >= 0 else pretest.share
    return Gain(points, points / room if room else None)


def _draw(cases: Cases, count: int, seed: int) -> tuple[str, ...]:
    """Classes keep their shares, so that one student's draw is about as hard as another's."""
    random = np.random.default_rng(seed)
    place = np.empty(len(cases))
    for label in np.unique(cases.labels):
        rows = np.flatnonzero(cases.labels == label)
        place[rows] = (random.permutation(len(rows)) + random.random()) / len(rows)
    return tuple(cases.ids[random.permutation(np.argsort(place)[:count])].tolist())
