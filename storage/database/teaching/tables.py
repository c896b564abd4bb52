from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from storage.database.columns import NEVER_REUSE_IDS, in_class, owner, serial


class RosterRow(SQLModel, table=True):
    """Someone who is expected in a class, whether or not they have joined."""

    __tablename__ = "roster"

    classroom_id: int = in_class(primary_key=True)
    key: str = Field(primary_key=True)
    """The number, less whatever differs between its spellings."""
    number: str
    name: str


class AssignmentRow(SQLModel, table=True):
    __tablename__ = "assignment"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    classroom_id: int = in_class()
    cases: int
    concepts: list[str] = Field(default_factory=list, sa_type=JSON)
    set_at: float
    due_at: float


class CompletionRow(SQLModel, table=True):
    __tablename__ = "completion"

    assignment_id: int = Field(foreign_key="assignment.id", ondelete="CASCADE", primary_key=True)
    person_id: int = owner(primary_key=True)
    at: float
