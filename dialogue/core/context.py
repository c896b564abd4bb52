"""What a turn may know beside its own state."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar, cast

from dialogue.core.values import Json, Setting, Value

if TYPE_CHECKING:  # storage and the command line use these values without loading spaCy
    from reasoning.subject import Subject

S = TypeVar("S", bound=Setting)


class Address(Value):
    medium: str
    chat: str
    topic: int | None = None


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    is_owner: bool = False
    is_instructor: bool = False
    """May make classes and courses. The owner always may."""
    teaches: bool = False
    """Is an instructor of the class at hand."""
    enrolled: bool = False
    """Is a student of the class at hand."""


NOBODY = Person(id=0, name="")


@dataclass(frozen=True)
class Classroom:
    id: int
    name: str
    course_version: int
    join_code: str
    is_demo: bool = False
    archived: bool = False
    desk: Address | None = None
    """The instructor chat."""
    settings: Json = field(default_factory=dict)
    _read: dict[str, Setting] = field(default_factory=dict, init=False, repr=False, compare=False)

    def setting(self, kind: type[S]) -> S:
        name = kind.stored_as
        if name not in self._read:  # fitted parameters are large, and a turn asks again and again
            self._read[name] = kind.model_validate(self.settings.get(name, {}))
        return cast(S, self._read[name])


@dataclass(frozen=True)
class Site:
    url: str
    telegram_bot: str | None = None
    """The bot's username, when Telegram is in use."""

    def web_link(self, code: str) -> str:
        return f"{self.url}/start/{code}"

    def telegram_link(self, code: str) -> str | None:
        return f"https://t.me/{self.telegram_bot}?start={code}" if self.telegram_bot else None


@dataclass(frozen=True)
class Context:
    now: float
    """Seconds since the epoch."""
    conversation: str
    origin: Address | None
    """Where replies go by default."""
    person: Person
    """A private chat's owner; elsewhere whoever acted, or `NOBODY`."""
    classroom: Classroom
    subject: "Subject"
    site: Site


# How the key of each kind of conversation begins.
PRIVATE_KEY, GROUP_KEY, JOB_KEY = "person:", "group:", "job:"


def private_chat(person: int) -> str:
    return f"{PRIVATE_KEY}{person}"


def owner_of(conversation: str) -> int | None:
    """The person whose private chat it is, if it is one."""
    is_private = conversation.startswith(PRIVATE_KEY)
    return int(conversation.removeprefix(PRIVATE_KEY)) if is_private else None


def desk_of(classroom: int) -> str:
    return f"desk:{classroom}"


def group_chat(address: Address) -> str:
    return f"{GROUP_KEY}{address.chat}:{address.topic or ''}"


def jobs_of(asker: str) -> str:
    """Where slow work waits its turn, beside the conversation that asked for it."""
    return f"{JOB_KEY}{asker}"


def is_job(conversation: str) -> bool:
    return conversation.startswith(JOB_KEY)


def asker_of(conversation: str) -> str:
    """The conversation that a queue of jobs works for. Any other works for itself."""
    return conversation.removeprefix(JOB_KEY)
