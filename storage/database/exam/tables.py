from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from storage.database.columns import NEVER_REUSE_IDS, in_class, owner, serial


class Sitting(SQLModel, table=True):
    """A paper that was set. Erasing a student blanks its score and keeps the row, which is what
    counts their attempts. With a row each, two merged accounts' attempts add up."""

    __tablename__ = "exam_sitting"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    classroom_id: int = in_class()
    person_id: int = owner()
    kind: str
    """`pretest` or `final`."""
    cases: list[str] = Field(sa_type=JSON)
    begun_at: float
    handed_in_at: float | None = None
    right: int | None = None
    total: int | None = None
