"""`/announce`: a message to every student, once its author has seen it as they will."""

from dataclasses import dataclass, replace

from dialogue.core.context import Classroom, Person
from dialogue.core.effects import Effect, Say
from dialogue.core.events import Said
from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.core.replies import Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.teaching.common import answered, cancel_button, require_running, yes_or_no
from reasoning.errors import InputError

LISTENER = "announcement"
LONGEST = 3000


@dataclass(frozen=True)
class Announce(Effect):
    text: str


def announcement(classroom: Classroom, author: Person, text: str) -> Reply:
    if not 0 < len(text.strip()) <= LONGEST:
        raise InputError(f"An announcement is a text of up to {LONGEST:,} characters.")
    return Reply(title=f"{classroom.name}: from {author.name}", text=text.strip())


def begin(turn: Turn, text: str) -> None:
    require_running(turn)
    if text:
        preview(turn, text)
    else:
        turn.listen(LISTENER)
        turn.say("What shall I tell the class? You'll see it first.", buttons=[cancel_button(turn)])


def preview(turn: Turn, text: str) -> None:
    require_running(turn)
    if not text:
        raise InputError("Send /announce and then your message.")
    if isinstance(turn.event, Said) and turn.event.attachment:
        raise InputError("An announcement is text only. Put a link to the file in it.")
    question = {
        "lead": f"Send this to every student of {turn.classroom.name}?",
        "buttons": in_rows(yes_or_no(turn, "Send", "send_announcement", text)),
    }
    turn.do(Say(announcement(turn.classroom, turn.person, text).model_copy(update=question)))


def send(turn: Turn, text: str) -> None:
    require_running(turn)
    answered(turn)
    turn.do(Announce(text))
    turn.say("It is on its way.")


HELP = "write to every student"

AT_THE_DESK = Feature(
    commands={"announce": Command(preview, HELP)},
    presses={"send_announcement": send},
    allowed=its_instructors,
)

IN_PRIVATE = replace(
    AT_THE_DESK,
    commands={"announce": Command(begin, HELP)},
    listeners={LISTENER: lambda turn, said: preview(turn, said.text)},
)
