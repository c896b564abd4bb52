from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from storage.database.columns import NEVER_REUSE_IDS, owner, serial


class LibraryRow(SQLModel, table=True):
    """A course of an instructor's own. Classes hold a version of it, so they outlive this row."""

    __tablename__ = "library"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    person_id: int = owner()
    name: str
    course_version: int = Field(foreign_key="course_version.id")
    earlier_versions: list[int] = Field(default_factory=list, sa_type=JSON)
