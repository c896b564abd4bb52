"""Erasing a student's rows erases all that the matchers know of them."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Index, Integer
from sqlmodel import Field, SQLModel

from dialogue.core.context import Address
from dialogue.core.values import Json
from dialogue.desk.threads import Request
from storage.database.columns import (
    NEVER_REUSE_IDS,
    AddressType,
    in_class,
    json_object,
    owner,
    serial,
)


def _refers_to(table: str, ondelete: Any) -> Any:
    big = BigInteger().with_variant(Integer(), "sqlite")
    return Field(
        default=None, foreign_key=f"{table}.id", ondelete=ondelete, sa_type=big, index=True
    )


class AnswerRow(SQLModel, table=True):
    __tablename__ = "desk_answer"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    classroom_id: int = in_class()
    author_id: int | None = owner()
    person_id: int | None = owner()
    """The student it was written for. Approval makes it the class's."""
    words: Json = json_object()
    approved: bool = False
    retired: bool = False
    personal: bool = False
    """It names its student or tells of their record, so it cannot be approved as it is."""
    case: str | None = None
    asked_on: str | None = None
    merged_into: int | None = _refers_to("desk_answer", "SET NULL")
    revision: int = 0
    """Raised by every change that matters to matching, so that other processes notice."""

    def fits(self, case: str | None) -> bool:
        return self.case in (None, case)


class ThreadRow(SQLModel, table=True):
    __tablename__ = "desk_thread"
    __table_args__ = (Index("ix_desk_thread_status", "classroom_id", "status"), NEVER_REUSE_IDS)

    id: int = serial()
    classroom_id: int = in_class()
    person_id: int = owner()
    kind: str
    status: str
    taken_by: int | None = None
    """An instructor, or 0 for an anonymous one. It is not theirs to erase, so not an owner."""
    waiting_since: float
    remind_at: float
    gathers_on: str | None = None
    """The case it may be gathered on, empty for any, or None if it must stand alone."""
    reused: int | None = _refers_to("desk_answer", "SET NULL")
    complained: bool = False
    taught: bool = False
    unreachable: bool = False
    shown_at: float | None = Field(default=None, index=True)
    """None while the desk's group has yet to see its latest news."""
    card_in: Address | None = Field(default=None, sa_type=AddressType)
    cards: int = 0
    """How often its card has been posted. Only the newest copy is kept up to date."""
    cues: int = 0
    guesses: dict[str, float] = Field(default_factory=dict, sa_type=JSON)
    request: Json = json_object()
    vector: bytes | None = None

    @property
    def case(self) -> str | None:
        return Request.model_validate(self.request).case


class NoteRow(SQLModel, table=True):
    """A message in a thread, after the one that opened it."""

    __tablename__ = "desk_note"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    thread_id: int = _refers_to("desk_thread", "CASCADE")
    person_id: int = owner()
    author_id: int | None = owner()
    by: str
    words: Json = json_object()
    at: float


class DemonstrationRow(SQLModel, table=True):
    """An instructor gave this answer in that thread or, if it has not `helped`, Rebut did."""

    __tablename__ = "desk_demonstration"
    __table_args__ = (Index("ix_desk_lessons", "classroom_id", "form"), NEVER_REUSE_IDS)

    id: int = serial()
    classroom_id: int = Field(foreign_key="classroom.id")
    person_id: int = owner()
    thread_id: int = _refers_to("desk_thread", "CASCADE")
    answer_id: int = _refers_to("desk_answer", "CASCADE")
    helped: bool = True
    form: str
    """`moves`, `vector`, or `text` for a question that has yet to be embedded."""
    text: str
    moves: list[str] = Field(default_factory=list, sa_type=JSON)
    vector: bytes | None = None
