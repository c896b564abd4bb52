"""What the argument loop remembers of a student."""

from functools import lru_cache
from typing import Literal

from pydantic import Field

from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part, Value
from reasoning.arguments import Analyst, Argued, Assessment
from reasoning.errors import InputError
from reasoning.parsing import Doubt
from reasoning.reasons import MAX_REASONS, Reason

# The state is read at every turn, so it must not grow with the term. The records keep it all.
KEPT_ARGUMENTS = 60
KEPT_CASES = 400

TOO_MANY_REASONS = (
    f"That makes more than {MAX_REASONS} reasons, which is more than I take. "
    "A good argument needs two or three: which matter most?"
)
KEPT_UNFINISHED = 10

Guess = Literal["added", "restated"]

# The feedback, its buttons and the student model all ask about the same argument.
_assessed = lru_cache(maxsize=64)(Analyst.assess)


class Argument(Value):
    reasons: tuple[Reason, ...] = ()
    against: tuple[Reason, ...] = ()

    def check_length(self) -> None:
        if len(self.reasons) > MAX_REASONS:
            raise InputError(TOO_MANY_REASONS)

    def adding(self, reason: Reason) -> "Argument":
        return Argument(reasons=(*self.without(reason).reasons, reason), against=self.against)

    def without(self, *dropped: Reason) -> "Argument":
        kept = tuple(reason for reason in self.reasons if reason not in dropped)
        return Argument(reasons=kept, against=self.against)


class Exercise(Part, stored_as="exercise"):
    """The case in hand."""

    case: str = ""
    is_open: bool = False
    repeat: bool = False
    why: str = ""
    """The line on why Rebut chose it."""
    course_version: int = 0
    argument: Argument = Argument()
    before: Argument = Argument()
    """As it was before the last message, for "Not what I meant"."""
    text: str = ""
    """That message."""
    claim: str | None = None
    guess: Guess | None = None
    """How it was taken, if it did not say whether it adds to the argument or replaces it."""
    doubts: list[Doubt] = Field(default_factory=list)
    """What Rebut must still ask about that message before it scores it."""
    quality: float | None = None
    counter_examples: tuple[str, ...] = ()
    """Those on show. The first is the one Rebut asked about."""
    exceptions: list[str] = Field(default_factory=list)
    hinted: dict[str, int] = Field(default_factory=dict)
    unread_in_a_row: int = 0


class Portfolio(Part, stored_as="portfolio"):
    course_version: int = 0
    accepted: list[Argued] = Field(default_factory=list)
    finished: list[str] = Field(default_factory=list)
    """Cases accepted or given up, oldest first."""
    hinted_and_left: list[str] = Field(default_factory=list)
    """Coming back to one of these must not make its hints look like the student's own."""
    seen: list[str] = Field(default_factory=list)
    used: list[str] = Field(default_factory=list)
    """Attributes that have done work in an accepted argument."""


class Unfinished(Part, stored_as="unfinished"):
    arguments: list[tuple[str, Argument]] = Field(default_factory=list)
    """The cases last left, oldest first, each with its argument."""

    def argument_on(self, case: str) -> Argument:
        return dict(self.arguments).get(case, Argument())

    def forget(self, case: str) -> None:
        self.arguments = [entry for entry in self.arguments if entry[0] != case]

    def leave(self, case: str, argument: Argument) -> None:
        argument = argument if argument.reasons else self.argument_on(case)
        self.forget(case)
        self.arguments = [*self.arguments, (case, argument)][-KEPT_UNFINISHED:]


def remember(cases: list[str], case: str) -> None:
    cases[:] = [*(other for other in cases if other != case), case][-KEPT_CASES:]


def exercise_of(turn: Turn) -> Exercise:
    """The case in hand, less whatever a new version of the course has taken away."""
    exercise, version = turn.recall(Exercise), turn.classroom.course_version
    if exercise.course_version == version:
        return exercise
    if exercise.case not in turn.course.practice.rows:
        return turn.keep(Exercise(course_version=version))
    kept = exercise.model_dump(include={"case", "is_open", "repeat", "hinted"})
    argument = what_still_fits(turn, exercise.argument)
    return turn.keep(Exercise(**kept, course_version=version, argument=argument))


def portfolio_of(turn: Turn) -> Portfolio:
    portfolio = turn.recall(Portfolio)
    if portfolio.course_version != turn.classroom.course_version:
        portfolio.course_version = turn.classroom.course_version
        portfolio.accepted = [
            argued
            for argued in portfolio.accepted
            if all(
                still_fits(turn, c.attribute, c.value) for c in argued.conditions + argued.against
            )
        ]
    return portfolio


def still_fits(turn: Turn, attribute: str, value: float | str | None) -> bool:
    cases = turn.course.cases
    if attribute in cases.categories:
        return value in cases.categories[attribute]
    return attribute in cases.attributes and not isinstance(value, str)


def what_still_fits(turn: Turn, argument: Argument) -> Argument:
    def fitting(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
        return tuple(r for r in reasons if still_fits(turn, r.attribute, r.value))

    return Argument(reasons=fitting(argument.reasons), against=fitting(argument.against))


def assess(turn: Turn, argument: Argument | None = None, claim: str | None = None) -> Assessment:
    """The feedback on an argument about the case in hand; by default, on the standing one."""
    exercise = exercise_of(turn)
    argument = argument or exercise.argument
    used = tuple(portfolio_of(turn).used)
    return _assessed(
        turn.subject.analyst, exercise.case, argument.reasons, claim, argument.against, used
    )


def checked(turn: Turn, argument: Argument) -> Argument:
    """Without its false reasons. One that was left in doubt has never been scored."""
    return argument.without(*assess(turn, argument).false_reasons)


def argue_button(turn: Turn, label: str, argument: Argument) -> Button:
    """A button that replaces the standing argument with this one, and scores it."""
    return turn.button(label, "argue", argument.model_dump_json(), until="argument")


def accept_button(turn: Turn, label: str = "Accept") -> Button:
    return turn.button(label, "accept", until="argument")


def pick_button(turn: Turn, label: str = "Pick reasons") -> Button:
    return turn.button(label, "build", until="case")


def drop_buttons(turn: Turn) -> list[Button]:
    argument = exercise_of(turn).argument
    return [
        argue_button(turn, f"Drop {turn.words.reason(reason)}", argument.without(reason))
        for reason in argument.reasons
    ]
