"""How much is waiting, over all processes."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, func, select

from storage.database.connection import Session
from storage.database.tables import Letter, Message


@dataclass(frozen=True)
class Backlog:
    letters: Sequence[int]
    """The ids of those that are due."""
    set_aside: int
    messages: int
    oldest_message_at: float | None
    undelivered: int


async def read_backlog(session: Session, now: float) -> Backlog:
    due = select(Letter.id).where(col(Letter.due) <= now)
    aside = select(func.count()).where(col(Letter.due).is_(None))
    pending = select(func.count(), func.min(Message.at)).where(Message.status == "pending")
    failed = select(func.count()).where(Message.status == "failed")
    messages, oldest = (await session.exec(pending)).one()
    return Backlog(
        letters=(await session.exec(due)).all(),
        set_aside=(await session.exec(aside)).one(),
        messages=messages,
        oldest_message_at=oldest,
        undelivered=(await session.exec(failed)).one(),
    )
