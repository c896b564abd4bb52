"""What Rebut says when no feature has anything to say."""

from difflib import get_close_matches

from dialogue.core.context import Person
from dialogue.core.effects import Say, Toast
from dialogue.core.events import BackOnline, Edited, Event, Pressed, Unsupported
from dialogue.core.feature import Command, Feature
from dialogue.core.replies import Button, Reply
from dialogue.core.turn import Turn

CARRY_ON = Button(label="Where was I?", action="resume")
DEAD_BUTTON = "That button no longer works here."
TOO_FAST = "That is too much at once, so I am skipping your messages. Wait a minute and try again."


def apology() -> Say:
    text = "Something went wrong on my side, and I could not act on that. Your work is safe."
    return Say(Reply(text=text))


def show_help(turn: Turn, _: str) -> None:
    """An instructor's own commands come first, with the students' a tap away."""
    as_student = Person(turn.person.id, turn.person.name, enrolled=True)
    studying = turn.conversation.commands_for(as_student)
    own = turn.conversation.commands_for(turn.person)
    if teaching := {name: command for name, command in own.items() if name not in studying}:
        more = Button(label="What students can do", action="student_help")
        turn.say(_listed(teaching), title="For instructors", buttons=[more])
    else:
        show_student_help(turn, "")


def show_student_help(turn: Turn, _: str) -> None:
    plural = turn.course.spec.plural
    as_student = Person(turn.person.id, turn.person.name, enrolled=not turn.classroom.is_demo)
    turn.say(
        f"I show you {plural} one at a time, and you tell me in your own words why each has its "
        "class. Then I argue back. Aim for a few reasons that leave few counter-examples.",
        _listed(turn.conversation.commands_for(as_student)),
        buttons=[CARRY_ON],
    )


def list_commands(turn: Turn, _: str) -> None:
    turn.say(_listed(turn.conversation.commands_for(turn.person)))


def _listed(commands: dict[str, Command]) -> str:
    return "\n".join(f"/{name} {command.help}" for name, command in commands.items())


def unknown(turn: Turn, name: str) -> None:
    close = get_close_matches(name[:40], turn.conversation.commands_for(turn.person), n=1)
    guess = f" Did you mean /{close[0]}?" if close else ""
    turn.say(f"I don't know that command.{guess} /help lists what I can do.")


def forbidden(turn: Turn, _: str) -> None:
    _note(turn, "That is not open to you in this class. /help lists what is.")


def stale(turn: Turn, _: str) -> None:
    turn.say("That button belongs to an earlier step.", buttons=[CARRY_ON])


def edited(turn: Turn, _: Edited) -> None:
    turn.say("I don't re-read edited messages. Send it as a new one, and I will.")


def unsupported(turn: Turn, _: Event) -> None:
    turn.say("I can only read text here. Type your answer, or use a button.", buttons=[CARRY_ON])


def back_online(turn: Turn, _: BackOnline) -> None:
    turn.preface("I was away for a while. If you pressed a button, please press it again.")
    turn.run("resume")


def _note(turn: Turn, text: str) -> None:
    if isinstance(turn.event, Pressed):
        turn.do(Toast(text, alert=True))
    else:
        turn.say(text)


def _refuse(turn: Turn, reason: str) -> None:
    turn.say(reason)


IN_PRIVATE = Feature(
    commands={"help": Command(show_help, "this list")},
    presses={
        "student_help": show_student_help,
        "unknown": unknown,
        "forbidden": forbidden,
        "stale": stale,
        "refused": _refuse,
        "resume": lambda turn, _: turn.conversation.resume(turn),
    },
    events={BackOnline: back_online, Edited: edited, Unsupported: unsupported},
)

# Among several people Rebut keeps quiet where it can: the command may be another bot's.
IN_COMPANY = Feature(
    commands={"help": Command(list_commands, "this list")},
    presses={
        "unknown": lambda turn, _: None,
        "forbidden": forbidden,
        "stale": lambda turn, _: turn.do(Toast("That button belongs to an earlier step.")),
        "refused": _refuse,
    },
)
