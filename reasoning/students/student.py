"""All that Rebut keeps about one student's knowledge of one course."""

from typing import Literal

from pydantic import Field

from reasoning.students.belief import Belief
from reasoning.students.parameters import Value
from reasoning.students.placement import Placement


class Record(Value):
    """What a student has shown of one concept, beyond its probability."""

    exercises: int = 0
    proofs: int = 0
    """Successes that were the student's own and new: distinct arguments, and direct answers."""
    argued: bool = False
    """Whether one of them was an argument."""
    streak: int = 0
    """New arguments that succeeded since the last failure."""
    mastered: bool = False
    """Whether it was ever mastered."""
    spared: float = 0.0
    """Added to the probability that the student sees, so that look-ups never lower it."""
    stalled: int = 0
    """Cases that called for it and gave no proof, since its last proof or direct question."""
    direction_asked: bool = False


class Student(Value):
    """Load it and save it with every turn: its size is bounded by the course's concepts."""

    format: Literal[1] = 1
    belief: Belief
    records: dict[str, Record] = Field(default_factory=dict)
    placement: Placement | None = None
    arguments: dict[str, int] = Field(default_factory=dict)
    """How often each recent argument earned credit, by fingerprint, oldest first."""
    wrong_way: float = 0.0
    """The recent share of reasons that pointed the wrong way."""
    questions_in_a_row: int = 0
    cases_in_a_row: int = 0

    def record(self, concept: str) -> Record:
        return self.records.get(concept, BLANK)


BLANK = Record()
