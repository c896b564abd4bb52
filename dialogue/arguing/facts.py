"""What is recorded of the argument loop."""

from typing import Literal, Self

from dialogue.core.effects import Fact
from reasoning.arguments import Assessment
from reasoning.reasons import Reason


class Move(Fact, frozen=True):
    """Anything a student does on a case."""

    case: str


class CaseOpened(Move, stored_as="case_opened", frozen=True):
    focus: str | None = None
    """The concept that Rebut chose it for."""


class ArgumentSent(Move, stored_as="argument_sent", frozen=True):
    text: str
    reasons: tuple[Reason, ...]
    """The whole argument as it then stood, false reasons included."""
    quality: float | None
    """None when nothing in it could be scored."""
    potential: float
    problems: tuple[str, ...] = ()
    false_reasons: tuple[Reason, ...] = ()
    backwards: tuple[Reason, ...] = ()
    working: tuple[str, ...] = ()

    @classmethod
    def of(cls, assessment: Assessment, text: str) -> Self:
        scored = assessment.grounded and "wrong_class" not in assessment.problems
        return cls(
            case=assessment.case,
            text=text,
            reasons=assessment.reasons,
            quality=assessment.quality if scored else None,
            potential=assessment.potential,
            problems=assessment.problems,
            false_reasons=assessment.false_reasons,
            backwards=assessment.backwards,
            working=assessment.working,
        )


class Unread(Move, stored_as="unread", frozen=True):
    """A message that the parser could not read. That is never the student's failure."""

    text: str
    in_a_row: int


class Misread(Move, stored_as="misread", frozen=True):
    """The student disowned Rebut's reading of their last argument."""

    text: str


class HintTaken(Move, stored_as="hint_taken", frozen=True):
    attribute: str
    rung: int


class AtALoss(Move, stored_as="at_a_loss", frozen=True):
    """They have an argument, and do not know how to improve it."""


class CaseClosed(Move, stored_as="case_closed", frozen=True):
    outcome: Literal["accepted", "gave_up", "skipped"]
    reasons: tuple[Reason, ...]
    working: tuple[str, ...]
    quality: float
    potential: float
    hinted: dict[str, int]
    """For each hinted attribute, the highest rung taken."""
    repeat: bool
    """Whether they had finished this case before, or left it after a hint."""
