"""What a studio remembers, and the moves that all its parts make."""

from collections.abc import Iterable

from pydantic import Field

from dialogue.authoring.studio.accuracies import Step
from dialogue.authoring.studio.requests import Revise
from dialogue.core.events import Pressed
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.menus import lasting
from reasoning.course import Course

ANSWER = "answer"
MENU = lasting("Course menu", "menu")


class Bench(Part, stored_as="bench"):
    asking: str = ""
    """The question that the next message answers."""
    about: str = ""
    steps: list[Step] = Field(default_factory=list)
    """The accuracies measured since the table last changed."""


def ask(turn: Turn, question: str, about: str, *text: str, buttons: Iterable[Button]) -> None:
    bench = turn.recall(Bench)
    bench.asking, bench.about = question, about
    turn.listen(ANSWER)
    turn.say(*text, buttons=buttons)


def revise(turn: Turn, course: Course, then: str, argument: str = "") -> None:
    """The action `then` runs on the new version."""
    turn.listen()
    turn.do(Revise(course, Pressed(action=then, argument=argument)))
