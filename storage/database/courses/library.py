"""Each instructor's own courses."""

from dataclasses import dataclass

from sqlmodel import col, select

from storage.database.connection import Session
from storage.database.courses.tables import LibraryRow
from storage.database.tables import CourseVersion


@dataclass(frozen=True)
class OwnCourse:
    name: str
    """Never that of a bundled course."""
    title: str
    version: int


async def courses_for(session: Session, person_id: int) -> list[OwnCourse]:
    """The courses a person made, oldest first, each at its current version."""
    own = (
        select(LibraryRow.name, CourseVersion.title, CourseVersion.id)
        .join(CourseVersion)
        .where(LibraryRow.person_id == person_id)
        .order_by(col(LibraryRow.id))
    )
    return [OwnCourse(*row) for row in await session.exec(own)]
