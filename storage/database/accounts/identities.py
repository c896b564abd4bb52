"""The browsers, Telegram account and terminal users that are one person's."""

from sqlmodel import col, delete, select, update

from dialogue.core.context import Address, private_chat
from storage.database.connection import Session
from storage.database.outbox import TELEGRAM
from storage.database.tables import ConversationRow, Identity, PersonRow, Token

WEB = "web"


def web_chat(person_id: int) -> Address:
    """All of a person's browsers show the same chat."""
    return Address(medium=WEB, chat=str(person_id))


async def telegram_chat(session: Session, person_id: int) -> Address | None:
    """A private chat has its user's id."""
    account = select(Identity.key).filter_by(person_id=person_id, medium=TELEGRAM)
    key = (await session.exec(account)).first()
    return Address(medium=TELEGRAM, chat=key) if key else None


async def media_of(session: Session, person_id: int) -> list[str]:
    return sorted(await session.exec(select(Identity.medium).filter_by(person_id=person_id)))


async def rename(session: Session, person_id: int, name: str) -> None:
    (await session.get_one(PersonRow, person_id)).name = name


async def sign_out(session: Session, browser: str) -> None:
    await session.exec(delete(Identity).filter_by(medium=WEB, key=browser))


async def sign_out_browsers(session: Session, person_id: int, staying: Address) -> None:
    await session.exec(delete(Identity).filter_by(person_id=person_id, medium=WEB))
    await _cut_off(session, person_id, staying)


async def sign_out_others(session: Session, person_id: int, browser: str) -> None:
    theirs = delete(Identity).filter_by(person_id=person_id)
    await session.exec(theirs.where(col(Identity.key) != browser))
    await _cut_off(session, person_id, web_chat(person_id))


async def revoke_links(session: Session, person_id: int) -> None:
    await session.exec(delete(Token).filter_by(person_id=person_id))


async def _cut_off(session: Session, person_id: int, staying: Address) -> None:
    """Whoever was signed out can neither come back by a link nor get later replies."""
    await revoke_links(session, person_id)
    conversations = update(ConversationRow).filter_by(key=private_chat(person_id))
    await session.exec(conversations.values(address=staying))
