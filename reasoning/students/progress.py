"""Mastery, as the student sees it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, Self

from reasoning.students.student import Record, Student

MASTERY = 0.95
FADING = 0.9
"""Lower than `MASTERY`, so that a concept does not flicker between the two."""
ALMOST = 0.94
PROOFS = 2
SURE_STREAK = 5
"""So many proofs in a row are mastery even where a noisy class's fit never grows sure."""

Status = Literal["new", "learning", "mastered", "fading"]


@dataclass(frozen=True)
class Mastery:
    concept: str
    shown: float
    """The probability to show. It reaches `MASTERY` only with the status."""
    known: float
    """The network's own probability, for instructors."""
    status: Status
    required: bool
    exercises: int


@dataclass(frozen=True)
class Progress:
    concepts: tuple[Mastery, ...]

    @classmethod
    def of(cls, student: Student, known: Mapping[str, float], required: Collection[str]) -> Self:
        return cls(
            tuple(_mastery(c, p, student.record(c), c in required) for c, p in known.items())
        )

    @property
    def finished(self) -> bool:
        required = [mastery.status for mastery in self.concepts if mastery.required]
        return set(required) == {"mastered"}

    @property
    def to_work_on(self) -> tuple[Mastery, ...]:
        """Required concepts first, the weakest first."""
        left = (mastery for mastery in self.concepts if mastery.status != "mastered")
        return tuple(sorted(left, key=lambda mastery: (not mastery.required, mastery.shown)))


def settled(record: Record, known: float) -> Record:
    """The record, marked as mastered if it has earned that."""
    if record.streak >= SURE_STREAK:
        return record._replace(mastered=True, spared=max(record.spared, MASTERY - known))
    earned = known >= MASTERY and record.proofs >= PROOFS and record.applied
    return record._replace(mastered=record.mastered or earned)


def _mastery(concept: str, known: float, record: Record, required: bool) -> Mastery:
    shown = min(known + record.spared, 1.0 if record.mastered else ALMOST)
    status: Status
    if record.mastered:
        status = "mastered" if shown >= FADING else "fading"
    else:
        status = "learning" if record.exercises else "new"
    return Mastery(concept, shown, known, status, required, record.exercises)
