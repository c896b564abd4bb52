"""What a turn asks for. Its effects and its new state are committed together or not at all."""

from dataclasses import dataclass

from dialogue.core.context import Address
from dialogue.core.events import Event
from dialogue.core.replies import Reply
from dialogue.core.values import Named, Setting


class Fact(Named, frozen=True):
    """Something a student did, kept for mastery, reports and exports."""


class Effect:
    """Features add their own, which `bot.services` carries out."""


@dataclass(frozen=True)
class Say(Effect):
    reply: Reply
    to: Address | None = None
    """By default, where the conversation last heard from. A person's news goes to Telegram too."""
    tag: str = ""
    """Comes back in `Said.answering` and `Undelivered`."""
    slot: str = ""
    """A later reply in the same slot edits this one in place."""
    about: int | None = None
    """The person whose text it holds, if not the one whose turn it is. Erased with them."""


@dataclass(frozen=True)
class Toast(Effect):
    """A note seen only by whoever pressed the button. At most 200 characters."""

    text: str
    alert: bool = False


@dataclass(frozen=True)
class Record(Effect):
    fact: Fact
    person: int


@dataclass(frozen=True)
class Tell(Effect):
    """An event for another conversation or, with a time, a timer."""

    conversation: str
    event: Event
    at: float = 0
    person: int | None = None
    """Whose text the event holds. They are `turn.person` when a shared conversation handles it."""


@dataclass(frozen=True)
class ChangeSetting(Effect):
    setting: Setting
