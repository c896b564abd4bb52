"""What an assignment asks for, by when, and how far a student is."""

from typing import TYPE_CHECKING

from dialogue.arguing.facts import CaseClosed
from dialogue.core.values import Value
from dialogue.times import FURTHEST_DAYS, ClassZone, is_upcoming
from dialogue.wording import Wording, listed, quoted
from reasoning.errors import InputError

if TYPE_CHECKING:
    from reasoning.students import Syllabus


class Goal(Value):
    """So many new cases from now on, or mastery of some concepts."""

    cases: int = 0
    concepts: tuple[str, ...] = ()
    due_at: float

    @property
    def size(self) -> int:
        return self.cases or len(self.concepts)

    def task(self, words: Wording) -> str:
        if self.cases:
            return f"Explain {words.cases(self.cases)}"
        return f"Master {listed(map(words.name, self.concepts))}"


class Assignment(Goal):
    id: int
    set_at: float


class AssignmentProgress(Value):
    assignment: Assignment
    done: int = 0
    missing: tuple[str, ...] = ()
    """The concepts still to master."""
    completed_at: float | None = None

    @property
    def is_late(self) -> bool:
        return self.completed_at is not None and self.completed_at > self.assignment.due_at


class Tally(Value):
    assignment: Assignment
    students: int
    on_time: int
    late: int

    def __str__(self) -> str:
        late = f", and {self.late:,} late" if self.late else ""
        return f"{self.on_time:,} of {self.students:,} done{late}."


def goal_of_cases(count: int, due_at: float, syllabus: "Syllabus", words: Wording) -> Goal:
    if not 0 < count <= len(syllabus.needs):
        raise InputError(f"Ask for 1 to {words.cases(len(syllabus.needs))}.")
    return Goal(cases=count, due_at=due_at)


def is_explained(closed: CaseClosed) -> bool:
    """Neither accepted junk, nor Rebut's own argument for a case that they had given up."""
    return closed.outcome == "accepted" and bool(closed.working) and not closed.repeat


def read_deadline(typed: str, zone: ClassZone, now: float) -> float:
    due = zone.read(typed, now, end_of_day=True)
    if not is_upcoming(due, now):
        raise InputError(f"{quoted(typed)} is past, or over {FURTHEST_DAYS} days away.")
    return due
