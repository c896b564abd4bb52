"""Both can be rebuilt from the records. Neither has a key that two accounts could clash on."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel

from storage.database.columns import in_class, owner, serial


class StandingRow(SQLModel, table=True):
    """One for a student, or one for each account that has been merged into theirs."""

    __tablename__ = "standing"

    id: int = serial()
    classroom_id: int = in_class()
    person_id: int = owner()
    standing: str
    """As JSON. It is text so that a class's worth can be decoded off the event loop."""


class SlipRow(SQLModel, table=True):
    __tablename__ = "slip"
    __table_args__ = (Index("ix_slip_tally", "classroom_id", "kind", "phrase", "person_id"),)

    id: int = serial()
    classroom_id: int = Field(foreign_key="classroom.id")
    person_id: int = owner()
    record_id: int = Field(
        foreign_key="record.id", ondelete="CASCADE", sa_type=BigInteger, index=True
    )
    kind: str
    phrase: str
