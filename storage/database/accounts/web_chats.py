"""The queries behind the web chat's long poll."""

from collections.abc import Sequence

from sqlmodel import col, func, select

from dialogue.core.context import Address
from storage.database.connection import Session
from storage.database.tables import Message


async def shown_ids(session: Session, chat: Address, limit: int) -> list[int]:
    """A chat's newest messages, oldest first, without those replaced by a later one in a slot."""
    newest = (
        select(Message.id, Message.slot)
        .filter_by(medium=chat.medium, chat=chat.chat)
        .order_by(col(Message.id).desc())
        .limit(limit)
    )
    rows = (await session.exec(newest)).all()
    return sorted({slot or message: message for message, slot in reversed(rows)}.values())


async def with_ids(session: Session, ids: list[int]) -> Sequence[Message]:
    if not ids:
        return ()
    return (await session.exec(select(Message).where(col(Message.id).in_(ids)))).all()


async def newest_id(session: Session) -> int:
    return (await session.exec(select(func.max(Message.id)))).one() or 0


async def written_after(session: Session, message_id: int) -> dict[int, Address]:
    # Filtering on the medium in SQL would tempt the planner to scan every web message.
    later = select(Message.id, Message.medium, Message.chat).where(Message.id > message_id)
    rows = await session.exec(later)
    return {message: Address(medium=medium, chat=chat) for message, medium, chat in rows}
