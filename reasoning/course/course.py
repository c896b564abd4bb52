from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from reasoning.course.cases import Cases
from reasoning.course.spec import CourseSpec


@dataclass(frozen=True, eq=False)
class Course:
    spec: CourseSpec
    cases: Cases
    """Every case. Whatever a student sees while practising comes from `practice` instead."""
    exam_cases: frozenset[str] | None = None
    """The cases kept back, where an earlier version has settled them. Otherwise they are drawn."""

    @cached_property
    def practice(self) -> Cases:
        return self.cases.take(~self._kept_back)

    @cached_property
    def exam(self) -> Cases:
        return self.cases.take(self._kept_back)

    @cached_property
    def _kept_back(self) -> NDArray[np.bool_]:
        if self.exam_cases is not None:
            return np.array([case in self.exam_cases for case in self.cases.ids.tolist()])
        # Drawn by a hash of the id, so editing the course does not reshuffle the exam.
        digests = b"".join(
            blake2b(case.encode(), digest_size=8).digest() for case in self.cases.ids
        )
        lots = np.frombuffer(digests, dtype=">u8")
        kept = np.zeros(len(self.cases), dtype=bool)
        for label in range(len(self.cases.classes)):
            rows = np.flatnonzero(self.cases.labels == label)
            count = min(round(self.spec.exam_share * len(rows)), len(rows) - 1)
            kept[rows[np.argsort(lots[rows])[:count]]] = True
        return kept
