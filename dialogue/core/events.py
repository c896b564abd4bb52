"""What can happen to a conversation. Features add events of their own."""

from dialogue.core.replies import Attachment
from dialogue.core.values import Named, Text


class Event(Named, frozen=True):
    pass


class Said(Event, stored_as="said", frozen=True):
    text: Text
    attachment: Attachment | None = None
    answering: str | None = None
    """The tag of the message of Rebut's that this replies to; None if it replies to none."""
    by_admin: bool = False
    """In a group: whether an admin sent it. Looked up for commands only."""


class Pressed(Event, stored_as="pressed", frozen=True):
    action: str
    argument: str = ""
    stamp: str = ""


class Edited(Event, stored_as="edited", frozen=True):
    """An earlier message was changed. It is never graded again."""


class Unsupported(Event, stored_as="unsupported", frozen=True):
    """A sticker, a location or the like."""


class Undelivered(Event, stored_as="undelivered", frozen=True):
    """A tagged message of this conversation can never arrive: the bot is blocked or removed."""

    tag: str


class Job(Event, frozen=True):
    """Slow work, done beside the conversation that started it."""
