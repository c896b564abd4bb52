"""One-time links to the dashboard."""

from sqlmodel import select

from dialogue.reports.commands import SIGN_IN_MINUTES
from storage.database import classes, people, tokens
from storage.database.accounts import identities
from storage.database.connection import Session
from storage.database.tables import ClassRow, Membership, PersonRow, RecordRow, Token

PURPOSE = "dashboard"
SERVER = "server"


def issue(session: Session, person_id: int, now: float) -> str:
    return tokens.issue(session, PURPOSE, now + SIGN_IN_MINUTES * 60, person_id)


async def holder(session: Session, secret: str, now: float) -> PersonRow | None:
    """Whom a link would sign in. Looking does not spend it."""
    unspent = (
        select(PersonRow).join(Token).filter_by(digest=tokens.digest_of(secret), purpose=PURPOSE)
    )
    return (await session.exec(unspent.where(Token.expires_at > now))).first()


async def redeem(session: Session, secret: str, now: float) -> int | None:
    token = await tokens.redeem(session, PURPOSE, secret, now)
    return token.person_id if token else None


async def would_lose_work(session: Session, person_id: int) -> bool:
    """Whether a person has something to lose, and one browser as their only way back to it."""
    places = select(Membership.person_id).filter_by(person_id=person_id)
    work = select(RecordRow.person_id).filter_by(person_id=person_id)
    at_stake = await session.scalar(select(places.exists() | work.exists()))
    return bool(at_stake) and len(await identities.media_of(session, person_id)) == 1


async def server_account(session: Session, class_name: str | None, demo: int, now: float) -> int:
    """An instructor of the named class alone or, without one, of the server and every class."""
    if class_name is None:
        key, name = "", "Administrator"
        taught = list(await session.exec(select(ClassRow.id).filter_by(is_demo=False)))
    else:
        taught = [(await classes.class_named(session, class_name)).id]
        key, name = str(taught[0]), "Instructor"
    person = await people.identify(session, SERVER, key, name, taught[-1] if taught else demo)
    if class_name is None:
        person.role = person.role or "instructor"
    for classroom_id in taught:
        place = await people.enrol(session, person.id, classroom_id, now, "instructor")
        place.role = "instructor"  # even if they already had another
    return person.id
