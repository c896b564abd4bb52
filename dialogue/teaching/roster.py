"""`/roster` for the instructor, and `/number` for the students on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from dialogue.basics.joining import Joined
from dialogue.confirming import hand_back
from dialogue.core.context import Classroom
from dialogue.core.effects import Effect
from dialogue.core.events import Event, Job, Said
from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.core.replies import Attachment, Reply
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.durations import DAY
from dialogue.teaching.common import answered, cancel_button, in_class, yes_or_no
from dialogue.teaching.identity import Entry
from dialogue.wording import counted
from reasoning.errors import InputError

LISTENER = "roster_file"
LARGEST_FILE_MB = 5
NAMES_SHOWN = 10
GUESSES_A_DAY = 5
# A number may be typed in groups. So short a name cannot be a list of guesses.
CLAIM = re.compile(r"(\S{1,100}(?: [0-9]+\b){0,8}),?(?: (.{1,40}))?")

HOW = "/number, your student number and your family name, like this:\n/number 12345 Novak"
NO_ROSTER = "This class has no roster, so I need no number."
ALREADY_TIED = "I have your number already. If it is wrong, your instructor can change it."


class Guesses(Part, stored_as="number_guesses"):
    failed_at: list[float] = Field(default_factory=list)


class ReadRoster(Job, stored_as="read_roster", frozen=True):
    file: Attachment


@dataclass(frozen=True)
class SetRoster(Effect):
    """A class's first roster has its students asked for their numbers."""

    entries: Sequence[Entry]


@dataclass(frozen=True)
class CountRoster(Effect):
    is_new: bool = False


class RosterCounted(Event, stored_as="roster_counted", frozen=True):
    is_new: bool
    listed: int
    absent: tuple[str, ...]
    """Names on the roster that no student has claimed."""
    unknown: tuple[str, ...]
    """Students who are not tied to a line of it."""


class AskForNumber(Effect):
    """If the class has a roster, and the student is not tied to it."""


@dataclass(frozen=True)
class ClaimNumber(Effect):
    number: str
    known_as: str


class NumberChecked(Event, stored_as="number_checked", frozen=True):
    accepted: bool


def number_wanted(classroom: Classroom) -> Reply:
    return Reply(text=f"To get credit for your work in {classroom.name}, send {HOW}")


def roster(turn: Turn, _: str) -> None:
    if isinstance(turn.event, Said) and turn.event.attachment:
        receive(turn, turn.event)
    else:
        turn.do(CountRoster())


def receive(turn: Turn, said: Said) -> None:
    file = said.attachment
    if file is None:
        hand_back(turn, said)
    elif file.kind != "document" or file.size > LARGEST_FILE_MB * 2**20:
        raise InputError(f"A roster is a CSV or xlsx file of up to {LARGEST_FILE_MB} MB.")
    else:
        turn.listen(LISTENER)  # until one has been read, lest a second try be taken for a course
        turn.start(ReadRoster(file=file))


def show_roster(turn: Turn, count: RosterCounted) -> None:
    if count.is_new:
        answered(turn)
        next_step = "Students say who they are with /number. /students lets you correct that."
    else:
        turn.listen(LISTENER)
        next_step = (
            f"{'To replace it, send' if count.listed else 'Send'} a table (CSV or xlsx) with a "
            "column of student numbers and one of names."
        )
    turn.say(
        _some("Yet to give their number", count.absent),
        _some("Joined, but not found on it", count.unknown if count.listed else ()),
        next_step,
        title=f"{counted(count.listed, 'student')} on the roster"
        if count.listed
        else "No roster yet",
        buttons=[
            *([in_class(turn, "Delete the roster", "ask_drop_roster")] if count.listed else []),
            *([] if count.is_new else [cancel_button(turn)]),
        ],
    )


def _some(heading: str, names: Sequence[str]) -> str:
    more = "; …" if len(names) > NAMES_SHOWN else ""
    return f"{heading} ({len(names):,}): {'; '.join(names[:NAMES_SHOWN])}{more}" if names else ""


def ask_drop(turn: Turn, _: str) -> None:
    turn.say(
        "Delete the roster? Students who gave their number keep it, and their name.",
        buttons=yes_or_no(turn, "Yes, delete", "drop_roster"),
    )


def drop(turn: Turn, _: str) -> None:
    answered(turn)
    turn.do(SetRoster(()))
    turn.say("The roster is deleted.")


def greet(turn: Turn, _: Joined) -> None:
    if turn.person.enrolled:
        turn.do(AskForNumber())


def claim(turn: Turn, typed: str) -> None:
    guesses = turn.recall(Guesses)
    guesses.failed_at = [at for at in guesses.failed_at if at > turn.now - DAY]
    if len(guesses.failed_at) >= GUESSES_A_DAY:
        raise InputError("That was enough tries for today. Your instructor can set your number.")
    match = CLAIM.fullmatch(" ".join(typed.split()))
    if match is None:
        raise InputError(f"Send {HOW}")
    turn.do(ClaimNumber(match[1], f"{turn.person.name} {match[2] or ''}"))


def tell_outcome(turn: Turn, checked: NumberChecked) -> None:
    if checked.accepted:
        turn.say("Thank you, I found you on the roster.")
        return
    turn.recall(Guesses).failed_at.append(turn.now)
    # One answer for every cause, so that it tells nothing about anyone else.
    turn.say(
        "I can't match that to a free place on the roster. If it is right, tell your instructor.",
        f"To try again, send {HOW}",
    )


KEEPING = Feature(
    commands={"roster": Command(roster, "students' real names and numbers")},
    presses={"ask_drop_roster": ask_drop, "drop_roster": drop},
    listeners={LISTENER: receive},
    events={RosterCounted: show_roster},
    allowed=its_instructors,
)

CLAIMING = Feature(
    commands={"number": Command(claim, "give your student number")},
    events={Joined: greet, NumberChecked: tell_outcome},
    allowed=lambda person: person.enrolled,
)
