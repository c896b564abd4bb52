"""What group practice asks of the database, and the events that come back or come in."""

from dataclasses import dataclass

from dialogue.core.context import Address
from dialogue.core.effects import Effect
from dialogue.core.events import Event
from dialogue.core.values import Text, Value
from dialogue.groups.state import Phase, Timing
from dialogue.learning.tracking import WorkedInGroup


@dataclass(frozen=True)
class LinkGroup(Effect):
    code: str


class GroupLinked(Event, stored_as="group_linked", frozen=True):
    pass


class ClassLeft(Event, stored_as="group_left_class", frozen=True):
    """The chat practises in this class no more."""


class CourseUpdated(Event, stored_as="group_course_updated", frozen=True):
    """The class has moved to a new version while a round is on."""


@dataclass(frozen=True)
class Retire(Effect):
    """Replace a post's text and take its buttons away, without needing its course."""

    slot: str
    text: str


@dataclass(frozen=True)
class PrepareRound(Effect):
    timing: Timing
    in_channel: bool
    daily: bool = False


class RoundPrepared(Event, stored_as="round_prepared", frozen=True):
    code: str
    case: str
    timing: Timing
    in_channel: bool
    daily: bool


@dataclass(frozen=True)
class Admit(Effect):
    """Enrol whoever spoke, and bring their event back. It is dropped if they may not join."""

    event: Event


@dataclass(frozen=True)
class Award:
    person: int
    name: str
    points: int
    work: WorkedInGroup


@dataclass(frozen=True)
class Credit(Effect):
    awards: tuple[Award, ...]


@dataclass(frozen=True)
class CountPoints(Effect):
    since: float
    until: float
    slot: str


class MemberPoints(Value):
    name: str
    points: int


class PointsCounted(Event, stored_as="points_counted", frozen=True):
    since: float
    slot: str
    standings: tuple[MemberPoints, ...]


@dataclass(frozen=True)
class SetListed(Effect):
    """Whether the person appears on leaderboards."""

    listed: bool


@dataclass(frozen=True)
class FindRound(Effect):
    code: str
    switch: bool = False
    """Move the private chat to the round's class first."""


class RoundFound(Event, stored_as="round_found", frozen=True):
    code: str
    case: str
    phase: Phase
    classroom: int
    class_name: str
    is_demo: bool
    title: str
    figures: tuple[tuple[str, str], ...]
    """Worded in the round's course, which may not be the private chat's."""


@dataclass(frozen=True)
class Relay(Effect):
    code: str
    text: str


class Relayed(Event, stored_as="relayed_to_round", frozen=True):
    """A member's private message, for the group's round."""

    code: str
    text: Text
    sender: Address


class Held(Event, stored_as="held_for_the_reveal", frozen=True):
    """An argument sent during the vote, when its score would give the answer away."""

    code: str
    text: Text
    sender: Address | None
    """Its private chat, if it was not sent in the group."""


class Commented(Event, stored_as="command_in_comments", frozen=True):
    """One of a channel's commands, sent under its post. It is answered in the discussion group."""

    command: str
    typed: Text


@dataclass(frozen=True)
class ReleaseHeld(Effect):
    pass


@dataclass(frozen=True)
class EraseFromGroups(Effect):
    """Take a person out of every round, board and leaderboard. It must precede their deletion."""

    person: int


class MemberErased(Event, stored_as="member_erased", frozen=True):
    member: int
    names: tuple[str, ...]


@dataclass(frozen=True)
class Unname(Effect):
    """Take names out of all that this conversation has posted."""

    names: frozenset[str]
