from collections.abc import Sequence

import numpy as np

from reasoning.arguments import Critical, Survey
from reasoning.course import Course
from reasoning.students.log import Indices

ENOUGH_CASES, FEWEST_CASES, ENOUGH_SHARE = 10, 3, 0.05
"""A concept is rare if it is in fewer best arguments than 10, or 5% of a small table's."""


class Syllabus:
    """Which cases call for which concepts. One serves every student of a course version."""

    def __init__(self, course: Course, survey: Survey) -> None:
        self.cases = course.practice
        self.concepts = survey.concepts
        self._rows = {case: row for row, case in enumerate(survey.best)}
        self._best = {
            case: frozenset(reason.attribute for reason in best.reasons).intersection(self.concepts)
            for case, best in survey.best.items()
        }
        shape = len(self._rows), len(self.concepts)
        needs = [[name in best for name in self.concepts] for best in self._best.values()]
        self.needs = np.array(needs, dtype=bool).reshape(shape)
        """By explainable case and concept: whether it is in the best argument."""
        self.admits = self.needs | survey.teaches[[self.cases.rows[case] for case in self._rows]]
        """Likewise: whether it works in an argument that is nearly as good."""

        enough = np.clip(ENOUGH_SHARE * len(self._rows), FEWEST_CASES, ENOUGH_CASES)
        counts = dict(zip(self.concepts, self.needs.sum(axis=0), strict=True))
        self.rare = frozenset(name for name, count in counts.items() if count < enough)
        # A course must have an end even if every concept is rare.
        askable = (name for name in self.concepts if self._varies(name))
        self.required = frozenset(self.concepts) - self.rare or frozenset(askable)

    def best(self, case: str) -> frozenset[str]:
        """The concepts of the case's best argument; none if it has no sound one."""
        return self._best.get(case, frozenset())

    def rows(self, critical: Sequence[Critical]) -> Indices:
        return np.array([self._rows[candidate.case] for candidate in critical], dtype=np.intp)

    def _varies(self, concept: str) -> bool:
        column = self.cases.column(concept)
        return bool(np.fmin.reduce(column) < np.fmax.reduce(column))
