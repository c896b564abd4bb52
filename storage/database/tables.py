"""The tables every feature shares. Times are seconds since the epoch."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel

from dialogue.core.context import Address
from dialogue.core.values import Json
from storage.database.columns import (
    NEVER_REUSE_IDS,
    AddressType,
    in_class,
    json_object,
    owner,
    serial,
)


class CourseVersion(SQLModel, table=True):
    """A course as it was when a class took it up. Never changed."""

    __tablename__ = "course_version"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    digest: str = Field(unique=True)
    title: str
    packed: bytes
    survey: bytes


class ClassRow(SQLModel, table=True):
    __tablename__ = "classroom"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    name: str = Field(unique=True)
    course_version: int = Field(foreign_key="course_version.id")
    join_code: str = Field(unique=True)
    is_demo: bool = False
    archived: bool = False
    desk: Address | None = Field(default=None, sa_type=AddressType)
    settings: Json = json_object()


class PersonRow(SQLModel, table=True):
    __tablename__ = "person"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    name: str
    role: str | None = None
    """`owner` or `instructor`, for the whole server."""
    classroom_id: int = in_class()
    """The class their private chat is in."""


class Identity(SQLModel, table=True):
    """A Telegram account, a browser or a terminal user, and whose it is."""

    medium: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    person_id: int = owner()


class Membership(SQLModel, table=True):
    classroom_id: int = in_class(primary_key=True)
    person_id: int = owner(primary_key=True)
    role: str
    """`student`, `instructor`, or `removed`, which also bars them from joining again."""
    joined_at: float
    real_name: str = ""
    student_number: str = ""
    forgotten_at: float | None = None


class ChatLink(SQLModel, table=True):
    """The class and purpose of a Telegram group or channel. A chat has one of each."""

    __tablename__ = "chat_link"

    chat: str = Field(primary_key=True)
    classroom_id: int = in_class()
    purpose: str
    """`desk` or `practice`."""


class Token(SQLModel, table=True):
    """A one-time secret, of which only the hash is kept."""

    digest: str = Field(primary_key=True)
    purpose: str
    expires_at: float
    person_id: int | None = owner()
    classroom_id: int | None = in_class()


class ConversationRow(SQLModel, table=True):
    __tablename__ = "conversation"

    key: str = Field(primary_key=True)
    classroom_id: int = in_class(primary_key=True)
    state: Json = json_object()
    address: Address | None = Field(default=None, sa_type=AddressType)
    revision: int
    updated_at: float


class Receipt(SQLModel, table=True):
    """An incoming message that is already stored, so that its duplicates are not."""

    key: str = Field(primary_key=True)
    at: float = Field(index=True)


class Letter(SQLModel, table=True):
    """An event waiting in the inbox."""

    __tablename__ = "inbox"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    conversation: str = Field(index=True)
    event: Json = json_object()
    person_id: int | None = owner()
    classroom_id: int | None = in_class()
    """None in a private chat, for whichever class the person is in when its turn comes."""
    origin: Address | None = Field(default=None, sa_type=AddressType)
    press_id: str | None = None
    """Telegram's id for a button press that waits for its toast."""
    due: float | None = Field(default=0, index=True, sa_column_kwargs={"default": None})
    """None once it has been set aside as impossible to handle."""
    urgent: bool = False
    """It finishes the turn before it, so it goes ahead of the queue."""
    attempts: int = 0
    """How many processes have taken it up after finding it waiting at their start."""


class Message(SQLModel, table=True):
    """The outbox; once sent, also the web chat's transcript and the meaning of each button."""

    __table_args__ = (
        Index("ix_message_chat", "medium", "chat", "id"),
        Index("ix_message_remote", "chat", "remote_id"),
        Index("ix_message_slot", "chat", "slot", "status", "medium", "id"),
        Index("ix_message_status", "status", "chat", "medium", "id"),
        NEVER_REUSE_IDS,
    )

    id: int = serial()
    medium: str
    chat: str
    topic: int | None = Field(default=None, sa_type=BigInteger)
    conversation: str = Field(index=True)
    classroom_id: int | None = in_class()
    person_id: int | None = owner()
    kind: str = "reply"
    """`reply`, `toast`, `echo` for what the person themselves sent to the web chat, or `part`,
    which keeps the tag of an earlier piece of a reply that Telegram got in several."""
    content: Json = json_object()
    tag: str = ""
    slot: str = ""
    status: str
    """`pending`, `sent` or `failed`."""
    remote_id: int | None = Field(default=None, sa_type=BigInteger)
    parts_sent: int = 0
    at: float


class RecordRow(SQLModel, table=True):
    """A recorded fact."""

    __tablename__ = "record"
    __table_args__ = (Index("ix_record_kind", "classroom_id", "kind", "id"), NEVER_REUSE_IDS)

    id: int = serial()
    classroom_id: int = Field(foreign_key="classroom.id")
    person_id: int = owner()
    course_version: int = Field(foreign_key="course_version.id")
    kind: str
    data: Json = json_object()
    at: float


class File(SQLModel, table=True):
    """An upload, or a download that Rebut made."""

    key: str = Field(primary_key=True)
    person_id: int | None = owner()
    data: bytes
    at: float
