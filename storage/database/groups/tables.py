"""A chat is kept as an address, so that it follows a group that becomes a supergroup."""

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from dialogue.core.context import Address
from storage.database.columns import NEVER_REUSE_IDS, AddressType, in_class, owner, serial


class RoundRow(SQLModel, table=True):
    """What a round's deep link leads to. The round itself is in its conversation's state."""

    __tablename__ = "group_round"

    code: str = Field(primary_key=True)
    classroom_id: int = in_class()
    chat: Address = Field(sa_type=AddressType, index=True)
    """Without the topic."""
    place: Address = Field(sa_type=AddressType)
    case: str
    at: float


class ScoreRow(SQLModel, table=True):
    """One member's part in one round."""

    __tablename__ = "group_score"
    __table_args__ = (Index("ix_group_score_chat", "chat", "at"), NEVER_REUSE_IDS)

    id: int = serial()
    classroom_id: int = in_class()
    chat: Address = Field(sa_type=AddressType)
    person_id: int = owner()
    name: str
    """As the round showed it."""
    points: int
    at: float


class UnlistedRow(SQLModel, table=True):
    """Someone who has left the leaderboards."""

    __tablename__ = "group_unlisted"

    person_id: int = owner(primary_key=True)
