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
    anonymous: bool = False
    """Sent in the name of a group or channel, so that `turn.person` is `NOBODY`."""
    in_channel: bool = False
    """A channel's post or, unless anonymous, a comment on one of Rebut's posts there."""
    in_album: bool = False
    """One of several photos or files. Those others that have no caption are left out."""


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


class BackOnline(Event, stored_as="back_online", frozen=True):
    """Rebut was away for so long that Telegram has dropped any button presses."""


class BotAdded(Event, stored_as="bot_added", frozen=True):
    """To a group or channel, by `turn.person` unless they are anonymous."""

    title: Text
    in_channel: bool = False


class BotRemoved(Event, stored_as="bot_removed", frozen=True):
    """From a group, all of whose topics are told, or from a channel; in private, blocked."""


class Job(Event, frozen=True):
    """Slow work, done beside the conversation that started it."""
