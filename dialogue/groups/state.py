"""What a group remembers of its round. Of a member it keeps a name and reasons, not a message."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Annotated, Literal

from pydantic import BaseModel, Field, PlainSerializer, PlainValidator

from dialogue.arguing.state import Argument
from dialogue.core.turn import Turn
from dialogue.core.values import Part, Value
from dialogue.wording import capital, shortened
from reasoning.parsing import Doubt
from reasoning.reasons import Condition, Reason

LISTENER = "round"
"""Also the start of its messages' tags, and of its deep link."""
LONGEST_NAME = 24
LATEST_SHOWN = 4

Phase = Literal["voting", "arguing", "over"]


class Rebuttal(Value):
    member: int
    finding: str


class Entry(BaseModel):
    """An argument that added something to those before it."""

    number: int
    member: int
    reasons: tuple[Reason, ...]
    conditions: tuple[Condition, ...]
    working: tuple[Condition, ...]
    idle: tuple[Reason, ...]
    quality: float
    counter_example: str | None
    builds_on: int | None
    rebuttals: list[Rebuttal] = Field(default_factory=list)


class Attempt(Value):
    reasons: tuple[Reason, ...]
    quality: float
    exposed: bool


class Member(BaseModel):
    name: str
    argument: Argument = Argument()
    building_on: int | None = None
    doubt: Doubt | None = None
    attempts: list[Attempt] = Field(default_factory=list)
    """Their own work, which leaves copies out."""
    used: set[str] = Field(default_factory=set)
    """Attributes that did work in an argument of theirs."""
    earned: int = 0
    challenged: list[int] = Field(default_factory=list)
    """The entries on which they have spent their one try at a rebuttal."""
    news: str = ""
    """How their last message did, in a line for the board."""
    feedback: str = ""
    """The same at more length, for their eyes only."""

    def tell(self, news: str) -> None:
        self.news, self.feedback = news, capital(news)

    def with_work_of(self, twin: "Member | None") -> "Member":
        """Points are not added up, or a second account would lift the limit on them."""
        if twin:
            self.attempts += twin.attempts
            self.used |= twin.used
            self.challenged += twin.challenged
            self.earned = max(self.earned, twin.earned)
        return self


class Members(MutableMapping[int, Member]):
    """Each stays packed until it is asked for, so that a turn in a crowd reads only a few."""

    def __init__(self, packed: Mapping[str, str] | None = None) -> None:
        self._members: dict[int, Member | str] = {int(k): v for k, v in (packed or {}).items()}

    def __getitem__(self, who: int) -> Member:
        member = self._members[who]
        if isinstance(member, str):
            member = self._members[who] = Member.model_validate_json(member)
        return member

    def __setitem__(self, who: int, member: Member) -> None:
        self._members[who] = member

    def __delitem__(self, who: int) -> None:
        del self._members[who]

    def __iter__(self) -> Iterator[int]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def packed(self) -> dict[int, str]:
        return {
            who: each if isinstance(each, str) else each.model_dump_json(exclude_defaults=True)
            for who, each in self._members.items()
        }


class Timing(Value):
    vote_minutes: int = 1
    argue_minutes: int = 10


class Round(Part, stored_as="round"):
    code: str = ""
    case: str = ""
    course_version: int = 0
    phase: Phase = "over"
    timing: Timing = Timing()
    ends_at: float = 0
    """The end of this phase."""
    starter: int = 0
    in_channel: bool = False
    votes: dict[int, str] = Field(default_factory=dict)
    has_held: bool = False
    """Whether any argument came during the vote."""
    members: Annotated[Members, PlainValidator(Members), PlainSerializer(Members.packed)] = Field(
        default_factory=Members
    )
    """By person. All who speak anonymously share 0, and are credited with nothing."""
    sent: dict[int, int] = Field(default_factory=dict)
    """How many arguments each has sent."""
    entries: list[Entry] = Field(default_factory=list)
    numbered: int = 0
    latest: list[int] = Field(default_factory=list)
    """The members whose news is on the board, newest last."""

    @property
    def tag(self) -> str:
        return f"{LISTENER}:{self.code}"

    @property
    def people(self) -> set[int]:
        return {self.starter, *self.members, *self.votes}

    @property
    def leader(self) -> Entry | None:
        return next(iter(self.ranking()), None)

    def entry(self, number: int | None) -> Entry | None:
        return next((entry for entry in self.entries if entry.number == number), None)

    def bring_news(self, who: int, *, in_public: bool) -> None:
        """An open question outlasts the other news, or a rush would sweep it away."""
        latest = [other for other in self.latest if other != who]
        if in_public:
            latest.append(who)
        asked = [other for other in latest if self.members[other].doubt]
        kept = {*latest[-LATEST_SHOWN:], *asked[-LATEST_SHOWN:]}
        self.latest = [other for other in latest if other in kept]

    def merge_members(self, kept: int, gone: int) -> None:
        """Two accounts have become one person, who goes on as `kept`."""

        def now(who: int) -> int:
            return kept if who == gone else who

        if member := self.members.pop(gone, None):
            self.members[kept] = member.with_work_of(self.members.get(kept))
        if gone in self.votes:
            self.votes[kept] = self.votes.pop(gone)
        if gone in self.sent:
            self.sent[kept] = self.sent.get(kept, 0) + self.sent.pop(gone)
        self.starter = now(self.starter)
        self.latest = list(dict.fromkeys(map(now, self.latest)))
        for entry in self.entries:
            entry.member = now(entry.member)
            entry.rebuttals = [
                Rebuttal(member=now(each.member), finding=each.finding) for each in entry.rebuttals
            ]

    def ranking(self) -> list[Entry]:
        """Each member's best entry, best first. Of equals the earlier leads."""
        best: dict[int, Entry] = {}
        for entry in sorted(self.entries, key=lambda entry: -hundredths(entry.quality)):
            best.setdefault(entry.member, entry)
        return list(best.values())


def hundredths(quality: float) -> int:
    """Qualities are compared as they are shown."""
    return round(round(quality, 2) * 100)


def member_of(turn: Turn) -> Member:
    members, person = turn.recall(Round).members, turn.person
    if not person.id:
        members[0] = Member(name="Anonymous")
    return members.setdefault(person.id, Member(name=shortened(person.name, LONGEST_NAME)))
