"""Each instructor's own courses."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from sqlmodel import col, delete, select

from reasoning.errors import InputError
from storage.database.connection import Session
from storage.database.courses.tables import LibraryRow
from storage.database.migrations import every_table
from storage.database.tables import ClassRow, CourseVersion, Membership

MOST_COURSES = 40
MAX_NAME = 40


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


async def own_course(session: Session, person_id: int, name: str) -> LibraryRow:
    found = await session.exec(select(LibraryRow).filter_by(person_id=person_id, name=name))
    if row := found.first():
        return row
    raise InputError("You have no such course any more. /courses lists those you have.")


async def check_room(session: Session, person_id: int) -> None:
    if len(await courses_for(session, person_id)) >= MOST_COURSES:
        raise InputError(f"You can keep {MOST_COURSES} courses. Remove one under /courses first.")


async def add_course(
    session: Session, person_id: int, version: int, reserved: Collection[str]
) -> LibraryRow:
    """Under a name made from its title, which is neither `reserved` nor another course's."""
    await check_room(session, person_id)
    own = await courses_for(session, person_id)
    title = (await session.exec(select(CourseVersion.title).filter_by(id=version))).one()
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:MAX_NAME] or "course"
    taken = {*reserved, *(course.name for course in own)}
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if name not in taken)
    row = LibraryRow(person_id=person_id, name=name, course_version=version)
    session.add(row)
    return row


async def advance(session: Session, row: LibraryRow, version: int) -> None:
    """Make `version` the course's current one. No class is moved to it."""
    previous, row.course_version = row.course_version, version
    await session.flush()
    if previous not in (version, *row.earlier_versions) and not await _discard(session, previous):
        row.earlier_versions = [*row.earlier_versions, previous]


async def remove(session: Session, row: LibraryRow) -> None:
    await session.delete(row)
    await session.flush()
    for version in {*row.earlier_versions, row.course_version}:
        await _discard(session, version)


async def packed_versions(session: Session, row: LibraryRow) -> list[bytes]:
    """The course as it is, and then as classes have had it, newest first."""
    ids = dict.fromkeys([row.course_version, *reversed(row.earlier_versions)])
    stored = select(CourseVersion.id, CourseVersion.packed).where(col(CourseVersion.id).in_(ids))
    packed = dict((await session.exec(stored)).all())
    return [packed[version] for version in ids if version in packed]


async def classes_on(session: Session, row: LibraryRow) -> list[ClassRow]:
    """The running classes that the course's author teaches with any version of it."""
    taught = (
        select(ClassRow)
        .filter_by(archived=False, is_demo=False)
        .where(col(ClassRow.course_version).in_([row.course_version, *row.earlier_versions]))
        .join(Membership)
        .filter_by(person_id=row.person_id, role="instructor")
        .order_by(col(ClassRow.id))
    )
    return list(await session.exec(taught))


async def _discard(session: Session, version: int) -> bool:
    """Delete a version unless a class, a record or anything else names it."""
    connection = await session.connection()
    for table in every_table().tables.values():
        for key in table.foreign_keys:
            if key.target_fullname == "course_version.id":
                users = select(key.parent).where(key.parent == version).limit(1)
                if await connection.scalar(users):
                    return False
    await session.exec(delete(CourseVersion).filter_by(id=version))
    return True
