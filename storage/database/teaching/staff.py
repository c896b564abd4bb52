"""Granting and revoking the roles of owner and instructor."""

from collections import defaultdict

from sqlmodel import col, delete, or_, select

from dialogue.durations import DAY
from dialogue.teaching.roles import INVITATION, INVITATION_DAYS, OWNER, Colleague
from storage.database import classes, people, tokens
from storage.database.connection import Session
from storage.database.tables import ClassRow, Membership, PersonRow, Token


async def has_owner(session: Session) -> bool:
    return (await session.exec(select(PersonRow.id).filter_by(role="owner"))).first() is not None


def owner_code(session: Session, now: float) -> str:
    """A code for `/start` that makes its first user an owner, within a day."""
    return f"{OWNER}_{tokens.issue(session, OWNER, now + DAY)}"


async def make_owner(session: Session, person_id: int) -> None:
    (await session.get_one(PersonRow, person_id)).role = "owner"
    # Each start printed a code, and those linger in logs.
    await session.exec(delete(Token).filter_by(purpose=OWNER))


def invitation_code(
    session: Session, now: float, classroom_id: int | None, by: int | None = None
) -> str:
    """A one-time code for `/start`: to teach that class or, without one, to make classes."""
    secret = tokens.issue(session, INVITATION, now + INVITATION_DAYS * DAY, by, classroom_id)
    return f"{INVITATION}_{secret}"


async def appoint(session: Session, person_id: int, classroom_id: int, now: float) -> None:
    (await people.enrol(session, person_id, classroom_id, now)).role = "instructor"
    await people.move_to(session, person_id, classroom_id)


async def dismiss(session: Session, person_id: int, classroom_id: int, demo: int) -> None:
    """Also ends the grant to the desk's group, through which they could come straight back."""
    place = delete(Membership).filter_by(person_id=person_id, classroom_id=classroom_id)
    await session.exec(place.filter_by(role="instructor"))
    await session.exec(delete(Token).filter_by(person_id=person_id, classroom_id=classroom_id))
    await classes.end_desk_grant(session, classroom_id)
    await people.move_out(session, person_id, classroom_id, demo)


async def colleagues(session: Session) -> list[Colleague]:
    """Everyone with a role on the server or in a class, by name."""
    teaching = select(Membership.person_id, ClassRow.id, ClassRow.name).join(ClassRow)
    taught: dict[int, dict[int, str]] = defaultdict(dict)
    for person, classroom, name in await session.exec(
        teaching.where(Membership.role == "instructor")
    ):
        taught[person][classroom] = name
    has_role = or_(col(PersonRow.role).is_not(None), col(PersonRow.id).in_(taught))
    rows = await session.exec(select(PersonRow).where(has_role).order_by(PersonRow.name))
    return [Colleague(id=r.id, name=r.name, role=r.role, classes=taught[r.id]) for r in rows]
