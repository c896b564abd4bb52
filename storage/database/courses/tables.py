from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from dialogue.core.values import Json
from storage.database.columns import NEVER_REUSE_IDS, json_object, owner, serial


class LibraryRow(SQLModel, table=True):
    """A course of an instructor's own. Classes hold a version of it, so they outlive this row."""

    __tablename__ = "library"
    __table_args__ = NEVER_REUSE_IDS

    id: int = serial()
    person_id: int = owner()
    name: str
    course_version: int = Field(foreign_key="course_version.id")
    earlier_versions: list[int] = Field(default_factory=list, sa_type=JSON)
    """Those that were in use when they were replaced, oldest first."""
    merges: Json = json_object()
    """How its table's grades became classes, for reading the next table the same way."""
    studio: Json = json_object()
    """The state of its author's work on it."""
