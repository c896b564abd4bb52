"""The student model, as a conversation keeps it."""

from dataclasses import dataclass
from zlib import crc32

from pydantic import Field

from dialogue.arguing.state import remember
from dialogue.core.context import Classroom
from dialogue.core.effects import Effect
from dialogue.core.events import Job
from dialogue.core.turn import Turn
from dialogue.core.values import Part, Setting
from dialogue.durations import DAY
from dialogue.learning.facts import ConceptMastered, CourseFinished, Practised
from reasoning.students import CaseWork, Parameters, Progress, Student, StudentModel, Update
from reasoning.subject import Subject


class ClassParameters(Setting, stored_as="student_parameters", frozen=True):
    """Fitted to the class's own log."""

    parameters: Parameters = Parameters()
    outcomes: int = 0
    """How long the log was then."""


class Knowledge(Part, stored_as="knowledge"):
    student: Student | None = None
    outcomes: int = 0
    """How many they have added to the class's log."""
    finished: bool = False
    congratulated: bool = False


class Effort(Part, stored_as="effort"):
    """Work that the model has yet to take in. Every argument reads it, so it is kept small."""

    work: CaseWork | None = None
    before: CaseWork | None = None
    """As it was before `text` was scored."""
    text: str = ""
    tried: list[str] = Field(default_factory=list)
    """Cases whose feedback they have seen. Coming back to one proves nothing new."""

    def expose(self, case: str) -> None:
        """Count a case as tried, even if it is the one in hand."""
        remember(self.tried, case)
        if self.work and self.work.case == case:
            self.work = self.work.model_copy(update={"exposed": True})


@dataclass(frozen=True)
class SaveProgress(Effect):
    progress: Progress
    outcomes: int
    finished: bool


class Refit(Job, stored_as="refit", frozen=True):
    outcomes: int


def model_for(subject: Subject, classroom: Classroom) -> StudentModel:
    return StudentModel(subject.syllabus, classroom.setting(ClassParameters).parameters)


def seed_for(turn: Turn, purpose: str) -> int:
    return crc32(f"{turn.classroom.id} {turn.person.id} {purpose}".encode())


class Learner:
    """The student whose turn it is, as of now."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.knowledge = turn.recall(Knowledge)
        self.model = model_for(turn.subject, turn.classroom)

    @property
    def student(self) -> Student:
        stored = self.knowledge.student or self.model.start()
        return self.model.wait(stored, self._turn.now / DAY)

    @property
    def progress(self) -> Progress:
        return self.model.progress(self.student)

    def take_in(self, update: Update) -> None:
        turn, knowledge = self._turn, self.knowledge
        knowledge.student = update.student
        if not update.outcomes:
            return
        knowledge.outcomes += len(update.outcomes)
        progress = self.progress
        touched = {concept for outcome in update.outcomes for concept in outcome.concepts}
        known = {m.concept: round(m.known, 3) for m in progress.concepts if m.concept in touched}
        turn.record(Practised(outcomes=update.outcomes, known=known))
        for concept in update.mastered:
            turn.record(ConceptMastered(concept=concept))
        if progress.finished and not knowledge.finished:
            knowledge.finished = True
            turn.record(CourseFinished())
        self.publish()

    def publish(self) -> None:
        """Bring the summary that instructors read up to date."""
        self._turn.do(SaveProgress(self.progress, self.knowledge.outcomes, self.knowledge.finished))
