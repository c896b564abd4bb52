"""All that Rebut keeps about one student's knowledge of one course."""

from typing import NamedTuple

from pydantic import Field

from reasoning.students.belief import Belief
from reasoning.students.parameters import Stored
from reasoning.students.placement import Placement


class Record(NamedTuple):
    """What a student has shown of one concept. Stored by position, so add fields at the end."""

    exercises: int = 0
    proofs: int = 0
    """Successes that were the student's own and new: distinct arguments, and direct answers."""
    applied: bool = False
    """Whether one was an argument, or an answer where no case calls for the concept."""
    streak: int = 0
    """Such successes since the last failure, direct answers aside."""
    mastered: bool = False
    """Whether it was ever mastered."""
    spared: float = 0.0
    """Added to the probability that the student sees, so that look-ups never lower it."""
    stalled: int = 0
    """Cases that called for it in vain, since its last proof or direct question."""
    direction_asked: bool = False


class Student(Stored):
    """Load it and save it with every turn: its size is bounded by the course's concepts."""

    belief: Belief
    records: dict[str, Record] = Field(default_factory=dict)
    placement: Placement = Placement()
    arguments: dict[str, int] = Field(default_factory=dict)
    """How often each recent argument succeeded, by fingerprint, oldest first."""
    wildness: float = 0.1
    """The recent share of reasons that were false, backwards or part of a fishing list."""
    cases_since_question: int = 0

    def record(self, concept: str) -> Record:
        return self.records.get(concept, Record())
