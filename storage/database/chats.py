"""Telegram's chats: whose they are, who was active in them, and their changes of id."""

from collections.abc import Sequence

from sqlmodel import SQLModel, col, delete, select, update

from dialogue.core.context import JOB_KEY, PRIVATE_KEY, Address, group_chat, owner_of
from storage.database.columns import AddressType
from storage.database.connection import Session
from storage.database.outbox import TELEGRAM
from storage.database.tables import ChatLink, ConversationRow, Letter, Message, PersonRow, Receipt

LAST_CONTACT = "telegram-contact"


async def topics_of(session: Session, chat: str) -> Sequence[str]:
    """The keys of a group's conversations: one for each forum topic that has been used."""
    prefix = group_chat(Address(medium=TELEGRAM, chat=chat))
    keys = select(ConversationRow.key).where(col(ConversationRow.key).startswith(prefix))
    return (await session.exec(keys.distinct())).all()


async def move_chat(session: Session, old_id: str, new_id: str) -> None:
    """Follow a group that has become a supergroup. Doing so twice does no harm."""
    old, new = (Address(medium=TELEGRAM, chat=chat) for chat in (old_id, new_id))
    if await session.get(ChatLink, old_id):
        await session.exec(delete(ChatLink).filter_by(chat=new_id))
        await session.exec(update(ChatLink).filter_by(chat=old_id).values(chat=new_id))
    await _move_conversation(session, group_chat(old), group_chat(new))
    for table in SQLModel.metadata.tables.values():
        for column in table.columns:
            if isinstance(column.type, AddressType):
                await session.exec(update(table).where(column == old).values({column.name: new}))
    # A supergroup numbers its messages afresh, so an old number would name the wrong one.
    said = update(Message).filter_by(medium=TELEGRAM, chat=old_id)
    await session.exec(said.values(chat=new_id, remote_id=None))


async def _move_conversation(session: Session, old: str, new: str) -> None:
    for row in (await session.exec(select(ConversationRow).filter_by(key=old))).all():
        # Either key may have seen a stray turn during the move; the longer history is the real one.
        rival = await session.get(ConversationRow, (new, row.classroom_id))
        in_class = col(ConversationRow.classroom_id) == row.classroom_id
        dropped = old if rival and rival.revision > row.revision else new
        await session.exec(delete(ConversationRow).filter_by(key=dropped).where(in_class))
    await session.exec(update(ConversationRow).filter_by(key=old).values(key=new))
    await session.exec(update(Message).filter_by(conversation=old).values(conversation=new))
    for prefix in ("", JOB_KEY):
        letters = update(Letter).filter_by(conversation=prefix + old)
        await session.exec(letters.values(conversation=prefix + new))


async def note_contact(session: Session, now: float) -> float | None:
    """Record that Telegram is being heard, and tell when it last was."""
    last = await session.get(Receipt, LAST_CONTACT)
    before = last.at if last else None
    await session.merge(Receipt(key=LAST_CONTACT, at=now))
    return before


async def left_waiting(session: Session, since: float, until: float) -> dict[int, Address]:
    """The people whose last turn was on Telegram in that period, and who have not written since."""
    written = select(Letter.conversation).where(col(Letter.origin).is_not(None))
    query = select(
        ConversationRow.key, ConversationRow.classroom_id, col(ConversationRow.address)
    ).where(
        col(ConversationRow.key).startswith(PRIVATE_KEY),
        col(ConversationRow.updated_at).between(since, until),
        col(ConversationRow.key).not_in(written),
    )
    found = {}
    for key, classroom_id, address in await session.exec(query):
        if address and address.medium == TELEGRAM:
            person = await session.get(PersonRow, owner_of(key))
            if person and person.classroom_id == classroom_id:
                found[person.id] = address
    return found
