"""People, their identities and their places in classes."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Integer, Row, bindparam
from sqlmodel import and_, col, func, select, update

from dialogue.core.context import NOBODY, Person
from dialogue.core.values import storable
from storage.database.connection import Session, insert_new, run
from storage.database.tables import ClassRow, Identity, Membership, PersonRow

MAX_NAME = 64

_KNOWN = (
    select(PersonRow).join(Identity).filter_by(medium=bindparam("medium"), key=bindparam("key"))
)
_CLASS = func.coalesce(bindparam("classroom", type_=Integer), PersonRow.classroom_id)
_MEMBER = and_(col(Membership.person_id) == PersonRow.id, Membership.classroom_id == _CLASS)
_WITH_ROLE = (
    select(PersonRow, Membership.role)
    .outerjoin(Membership, _MEMBER)
    .where(PersonRow.id == bindparam("person"))
)
_STUDENTS = (
    select(Membership, PersonRow.name)
    .join_from(Membership, PersonRow)
    .where(Membership.classroom_id == bindparam("classroom"), Membership.role != "instructor")
)


async def find_person(session: Session, medium: str, key: str) -> PersonRow | None:
    return (await session.exec(_KNOWN, params={"medium": medium, "key": key})).first()


async def identify(session: Session, medium: str, key: str, name: str, demo: int) -> PersonRow:
    """The person behind an identity. A newcomer starts in the demo class."""
    if known := await find_person(session, medium, key):
        return known
    person = PersonRow(name=storable(name)[:MAX_NAME], classroom_id=demo)
    session.add(person)
    await session.flush()
    if await insert_new(session, Identity, medium=medium, key=key, person_id=person.id):
        return person
    await session.delete(person)  # another process met them at the same moment
    return await identify(session, medium, key, name, demo)


async def person_in(
    session: Session, person_id: int | None, classroom_id: int | None
) -> tuple[Person, int | None]:
    """A person as a class sees them, and that class: by default, the one they are in."""
    asked = {"person": person_id, "classroom": classroom_id}
    found = (await session.exec(_WITH_ROLE, params=asked)).first()
    if found is None:
        return NOBODY, classroom_id
    row, role = found
    person = Person(
        id=row.id,
        name=row.name,
        is_owner=row.role == "owner",
        is_instructor=row.role is not None,
        teaches=role == "instructor",
        enrolled=role == "student",
    )
    return person, classroom_id or row.classroom_id


async def lock_person(session: Session, person_id: int, *, shared: bool = False) -> None:
    """Adding a row of theirs takes the shared lock by itself. Changing one does not."""
    person = select(PersonRow.id).filter_by(id=person_id)
    await session.exec(person.with_for_update(read=shared, key_share=shared))


async def enrol(
    session: Session, person_id: int, classroom_id: int, now: float, role: str = "student"
) -> Membership:
    """Add a person to a class. One who already has a place in it keeps that."""
    key = {"classroom_id": classroom_id, "person_id": person_id}
    await insert_new(session, Membership, **key, role=role, joined_at=now)
    return await session.get_one(Membership, key)


async def move_to(session: Session, person_id: int, classroom_id: int) -> None:
    """Point a person's private chat at a class."""
    (await session.get_one(PersonRow, person_id)).classroom_id = classroom_id


async def move_out(session: Session, person_id: int, classroom_id: int, demo: int) -> None:
    """If a person's private chat is in that class, put it back in the demo."""
    inside = update(PersonRow).filter_by(id=person_id, classroom_id=classroom_id)
    await session.exec(inside.values(classroom_id=demo))


async def members(session: Session, classroom_id: int, role: str = "student") -> list[int]:
    found = select(Membership.person_id).filter_by(classroom_id=classroom_id, role=role)
    return list(await session.exec(found.order_by(col(Membership.person_id))))


async def classes_of(session: Session, person_id: int, *roles: str) -> list[ClassRow]:
    """Those in which a person has one of these roles: running ones first, then the newest."""
    theirs = (
        select(ClassRow)
        .join(Membership)
        .where(Membership.person_id == person_id, col(Membership.role).in_(roles))
        .order_by(col(ClassRow.archived), col(ClassRow.id).desc())
    )
    return list(await session.exec(theirs.filter(~col(ClassRow.is_demo))))


async def students_places(session: Session, classroom_id: int) -> Sequence[Row[*tuple[Any, ...]]]:
    """The columns of `Membership` and the `name` of everyone who is or was a student."""
    await session.flush()
    return (await run(session, _STUDENTS, classroom=classroom_id)).all()


async def student_names(session: Session, classroom_id: int) -> dict[int, str]:
    """Everyone who is or was a student of the class, by the roster's name where it has one."""
    places = await students_places(session, classroom_id)
    return {place.person_id: place.real_name or place.name for place in places}
