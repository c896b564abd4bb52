"""What is set, remembered and recorded about exams.

No state or fact says which answers were right, since students can download their own data.
"""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from dialogue.core.effects import Effect, Fact
from dialogue.core.turn import Floor, Turn
from dialogue.core.values import Part, Setting, Value
from reasoning.students import Gain, Score, learning_gain

LISTENER = "exam"

Kind = Literal["pretest", "final"]
Occasion = Literal["asked", "asked_for_final", "placed", "warmed_up", "handed_in"]
Release = Literal["closed", "handed_in", "withheld"]


class ExamRules(Setting, stored_as="exam_rules", frozen=True):
    opens: float | None = None
    closes: float | None = None
    attempts: int = 1
    review: Release = "closed"
    """When students see the right answers: once the exam has closed, on handing in, or never."""


class Paper(Part):
    """The cases set in one sitting, and the answers so far."""

    sitting: int = 0
    attempt: int = 0
    cases: tuple[str, ...] = ()
    answers: dict[str, str] = Field(default_factory=dict)
    mock: bool = False
    """Drawn from the practice cases."""
    is_open: bool = False
    paused: bool = False

    @property
    def current(self) -> str | None:
        return next((case for case in self.cases if case not in self.answers), None)


class Pretest(Paper, stored_as="pretest_paper"):
    pass


class Final(Paper, stored_as="exam_paper"):
    """The latest attempt."""


class PaperMarked(Fact, frozen=True):
    answers: dict[str, str]
    right: int
    total: int


class PretestMarked(PaperMarked, stored_as="pretest_marked", frozen=True):
    pass


class ExamMarked(PaperMarked, stored_as="exam_marked", frozen=True):
    attempt: int


class Results(Value):
    """One student's sittings in a class."""

    attempts: int = 0
    """Finals begun, whether or not they were finished or have been erased since."""
    began_pretest: bool = False
    pretest: Score | None = None
    finals: tuple[Score, ...] = ()

    @property
    def best(self) -> Score | None:
        return max(self.finals, key=lambda score: score.share, default=None)

    @property
    def gain(self) -> Gain | None:
        """To the first final, since the best of several is partly luck."""
        return learning_gain(self.pretest, self.finals[0]) if self.pretest and self.finals else None


@dataclass(frozen=True)
class ReadResults(Effect):
    occasion: Occasion
    lead: str = ""
    """A line to open the reply with."""


def is_unbound(turn: Turn) -> bool:
    """The class's rules hold neither in the demo nor for its instructors."""
    return turn.classroom.is_demo or turn.person.teaches


def is_sitting(turn: Turn) -> bool:
    """Whether a paper's case is the one before the student."""
    return turn.recall(Floor).listener == LISTENER


def is_past_closing(turn: Turn) -> bool:
    closes = turn.classroom.setting(ExamRules).closes
    return closes is not None and turn.now >= closes and not is_unbound(turn)


def is_too_late(turn: Turn) -> bool:
    """Archiving a class ends its papers too, but releases no answers: the next class needs them."""
    return is_past_closing(turn) or turn.classroom.archived


def open_paper(turn: Turn) -> Paper | None:
    """The paper under way, less any case that a new course version no longer keeps back."""
    paper = next((p for p in (turn.recall(Final), turn.recall(Pretest)) if p.is_open), None)
    if paper:
        pool = turn.course.practice if paper.mock else turn.course.exam
        paper.cases = tuple(case for case in paper.cases if case in pool.rows)
        paper.answers = {case: paper.answers[case] for case in paper.answers if case in pool.rows}
    return paper
