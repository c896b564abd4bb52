"""`/start`: the demo, or with a code, a class."""

from dataclasses import dataclass

from dialogue.core.effects import Effect
from dialogue.core.events import Event
from dialogue.core.feature import Command, Feature
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from reasoning.errors import InputError

REMOVED = "You were removed from that class. Please talk to your instructor."


@dataclass(frozen=True)
class JoinClass(Effect):
    code: str


class Joined(Event, stored_as="joined", frozen=True):
    """The private chat is now in the class."""

    first_time: bool


class Greeting(Part, stored_as="greeting"):
    given: bool = False
    """One who was enrolled through a group has yet to be welcomed in private."""


def start(turn: Turn, code: str) -> None:
    if code:
        turn.do(JoinClass(code.lower()))
    else:
        _welcome(turn)


def joined(turn: Turn, event: Joined) -> None:
    if event.first_time or not (turn.recall(Greeting).given or turn.person.teaches):
        _welcome(turn)
    else:
        turn.preface(f"Welcome back to {turn.classroom.name}.")
        turn.run("resume")


def refuse_if_archived(turn: Turn) -> None:
    if turn.classroom.archived:
        raise InputError(f"{turn.classroom.name} has finished. /progress still shows your work.")


def _welcome(turn: Turn) -> None:
    turn.recall(Greeting).given = True
    where = (
        "This is the demo; your instructor's link takes you to your class."
        if turn.classroom.is_demo
        else f"You are in {turn.classroom.name}, where your instructors can see your work."
    )
    turn.say(
        turn.course.spec.description,
        f"You tell me why, in your own words, and I argue back. {where}",
        title=f"Welcome to Rebut: {turn.course.spec.title}",
    )
    turn.run("placement")


FEATURE = Feature(commands={"start": Command(start)}, events={Joined: joined})
