"""What the parts of teaching share."""

from dialogue import confirming
from dialogue.basics.links import tappable
from dialogue.core.context import Person, Site
from dialogue.core.effects import Say
from dialogue.core.events import Event
from dialogue.core.replies import Button, Reply
from dialogue.core.turn import Turn
from dialogue.wording import short_label
from reasoning.errors import InputError

# A question expires under this name once it is answered, so that a second tap repeats nothing.
QUESTION = "teaching_question"
CANCEL = "cancel_teaching"


class Notice(Event, stored_as="notice", frozen=True):
    """News for a private chat, whichever class it is in and whatever it is doing."""

    reply: Reply


def any_staff(person: Person) -> bool:
    return person.teaches or person.is_instructor


def pass_on(turn: Turn, notice: Notice) -> None:
    turn.do(Say(notice.reply))


def in_class(turn: Turn, label: str, action: str, argument: object = "") -> Button:
    """A button that works only while the chat is in the class that it was made for."""
    return turn.button(short_label(label), action, str(argument), until="class")


def anywhere(label: str, action: str, argument: object = "") -> Button:
    return Button(label=short_label(label), action=action, argument=str(argument))


def yes_or_no(turn: Turn, yes: str, action: str, argument: object = "") -> list[Button]:
    """Answers to a question, which replaces any earlier one. `action` must call `answered`."""
    turn.expire(QUESTION)
    agreeing = turn.button(yes, action, str(argument), until=QUESTION)
    return confirming.answers(turn, agreeing, cancel_button(turn))


def cancel_button(turn: Turn) -> Button:
    return turn.button("Cancel", CANCEL, until=QUESTION)


def answered(turn: Turn) -> None:
    turn.expire(QUESTION)
    turn.listen()


def cancel(turn: Turn, _: str) -> None:
    answered(turn)
    turn.say("All right, nothing has changed.")


def links(site: Site, code: str) -> str:
    telegram = site.telegram_link(code)
    browser = f"In a browser:\n{site.web_link(code)}"
    return f"On Telegram:\n{telegram}\n\n{browser}" if telegram else browser


def link_marks(turn: Turn, code: str) -> list[Button]:
    """What makes the addresses of `links` tappable."""
    site = turn.context.site
    return tappable(turn.context, site.telegram_link(code), site.web_link(code))


def require_running(turn: Turn) -> None:
    if turn.classroom.archived:
        raise InputError(f"{turn.classroom.name} is archived. /archive can reopen it.")
