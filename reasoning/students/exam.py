"""The exam: kept-back cases to classify, drawn for each student, and the gain it shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from reasoning.arguments import Explanation, Survey
from reasoning.course import Cases, Course
from reasoning.rules.coverage import covers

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


def pretest_length(pool: Cases) -> int:
    """0 where the table is too small to spare one."""
    share = PRETEST_CASES / (PRETEST_CASES + FINAL_CASES)
    count = min(PRETEST_CASES, int(share * len(pool)))
    return count if count >= FEWEST_PRETEST_CASES else 0


def final_length(pool: Cases, after_pretest: bool) -> int:
    return min(FINAL_CASES, len(pool) - after_pretest * pretest_length(pool))


def can_retake_afresh(pool: Cases, attempts: int) -> bool:
    """Whether so many attempts need no case twice."""
    return len(pool) >= PRETEST_CASES + attempts * FINAL_CASES


def draw_pretest(pool: Cases, seed: int) -> tuple[str, ...]:
    return _draw(pool, pretest_length(pool), seed)


def draw_final(
    pool: Cases, seed: int, pretest: Collection[str], met: Collection[str] = ()
) -> tuple[str, ...]:
    """No case of the student's `pretest`, and those `met` before only to make up the number."""
    pool = pool.take(~np.isin(pool.ids, list(pretest)))
    is_known = np.isin(pool.ids, list(met))
    fresh = _draw(pool.take(~is_known), FINAL_CASES, seed)
    return fresh + _draw(pool.take(is_known), FINAL_CASES - len(fresh), seed)


def mark(course: Course, cases: Collection[str], answers: Mapping[str, str]) -> Score:
    """`answers` holds the class given for each case. One left unanswered is wrong."""
    missed = tuple(case for case in cases if answers.get(case) != course.cases.label(case))
    return Score(len(cases) - len(missed), len(cases), missed)


def rule_for(course: Course, survey: Survey, case: str) -> Explanation | None:
    """The best of the practice cases' arguments that also explains a kept-back one."""
    cases, label = course.cases, course.cases.label(case)
    alone = cases.take(np.array([cases.rows[case]]))
    same_class = (best for other, best in survey.best.items() if cases.label(other) == label)
    ranked = sorted(same_class, key=lambda best: -best.quality)
    return next((best for best in ranked if covers(alone, best.conditions)[0]), None)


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
