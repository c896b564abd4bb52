"""A class's answers, and which of them may be offered for which case."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Indices = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Answer:
    """What matching needs to know of an instructor's reply. Its words stay in storage."""

    id: int
    approved: bool = False
    """Whether it may reach another student without an instructor."""
    case: str | None = None
    """The only case it is about, if it is not general."""
    retired: bool = False
    merged_into: int | None = None
    """The answer that takes over its demonstrations, under that answer's own terms."""


class Catalog:
    """Answers laid out as arrays, where an answer's position is called its slot."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        latest = {answer.id: answer for answer in answers}
        self.answers = tuple(latest[key] for key in sorted(latest))
        self._ids = np.array([answer.id for answer in self.answers], dtype=np.int64)
        self._cases = np.array([answer.case for answer in self.answers], dtype=object)
        self._general: Mask = np.array([answer.case is None for answer in self.answers], dtype=bool)
        self.retired: Mask = np.array([answer.retired for answer in self.answers], dtype=bool)
        heirs = [a.id if a.merged_into is None else _heir(a, latest) for a in self.answers]
        self._heirs = np.searchsorted(self._ids, heirs)

    def __len__(self) -> int:
        return len(self.answers)

    def slots(self, ids: Indices) -> Indices:
        """The slot of the answer that each id stands for once merges are followed."""
        if len(unknown := ids[~np.isin(ids, self._ids)]):
            raise LookupError(f"Answer {unknown[0]} has a demonstration but no row of its own")
        return self._heirs[np.searchsorted(self._ids, ids)]

    def offered(self, case: str | None) -> Mask:
        """The answers that a student on this case could be given."""
        fitting: Mask = self._general | (self._cases == case)
        return fitting & ~self.retired

    def about_other_cases(self, case: str | None) -> Mask:
        other: Mask = self._cases != case
        return other & ~self._general


def _heir(answer: Answer, answers: dict[int, Answer]) -> int:
    """The end of a chain of merges. Answers merged into each other go to the oldest of them."""
    chain = [answer.id]
    while (following := answers[chain[-1]].merged_into) is not None:
        if following in chain:
            return min(chain[chain.index(following) :])
        chain.append(following)
    return chain[-1]
