"""What is recorded of a student's learning."""

from dialogue.arguing.facts import Move
from dialogue.core.effects import Fact
from reasoning.students import Outcome, Placement


class Placed(Fact, stored_as="placed", frozen=True):
    placement: Placement


class LookedUp(Move, stored_as="looked_up", frozen=True):
    attribute: str


class QuestionAnswered(Fact, stored_as="question_answered", frozen=True):
    concept: str
    kind: str
    right: bool


class Practised(Fact, stored_as="practised", frozen=True):
    """A case or a question, as the student model took it. These make the log that is fitted."""

    outcomes: tuple[Outcome, ...]
    known: dict[str, float]
    """Afterwards, for the concepts of the outcomes."""


class ConceptMastered(Fact, stored_as="concept_mastered", frozen=True):
    """For the first time, or again after it had faded."""

    concept: str


class CourseFinished(Fact, stored_as="course_finished", frozen=True):
    """Every required concept was mastered at once. Recorded a single time."""
