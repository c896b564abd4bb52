"""Events waiting for their turn, and the state of the conversations they go to."""

from collections.abc import Collection, Sequence

from sqlmodel import col, delete, select, update

from dialogue.core.context import Address
from dialogue.core.values import Json
from reasoning.errors import InputError
from storage.database.connection import Session, insert_new
from storage.database.tables import ConversationRow, Letter, Receipt


class OvertakenError(Exception):
    """Another process moved the conversation on first."""


async def is_first_arrival(session: Session, key: str, now: float) -> bool:
    return await insert_new(session, Receipt, key=key, at=now)


async def waiting_conversations(session: Session, now: float) -> list[str]:
    due = select(Letter.conversation).where(col(Letter.due) <= now).order_by(col(Letter.id))
    return list(dict.fromkeys(await session.exec(due)))


async def next_letter(session: Session, conversation: str, now: float) -> Letter | None:
    first = (
        select(Letter)
        .where(Letter.conversation == conversation, col(Letter.due) <= now)
        .order_by(col(Letter.urgent).desc(), col(Letter.id))
        .limit(1)
    )
    return (await session.exec(first)).first()


async def take(session: Session, letter: Letter) -> None:
    taken = await session.exec(delete(Letter).where(col(Letter.id) == letter.id))
    if not taken.rowcount:
        raise OvertakenError


async def set_aside(session: Session, letter: Letter) -> None:
    await session.exec(update(Letter).where(col(Letter.id) == letter.id).values(due=None))


async def letters_aside(session: Session, ids: Collection[int] = ()) -> Sequence[Letter]:
    """Those named, or else all, oldest first."""
    query = select(Letter).where(col(Letter.due).is_(None)).order_by(col(Letter.id))
    letters = (await session.exec(query.where(col(Letter.id).in_(ids)) if ids else query)).all()
    if unknown := set(ids) - {letter.id for letter in letters}:
        raise InputError(f"Letter {min(unknown)} is not among those set aside.")
    return letters


def put_back(letter: Letter) -> None:
    letter.due, letter.press_id = 0, None  # Telegram has long stopped waiting for the toast


async def load_conversation(session: Session, key: str, classroom_id: int) -> ConversationRow:
    stored = await session.get(ConversationRow, (key, classroom_id))
    return stored or ConversationRow(key=key, classroom_id=classroom_id, revision=0, updated_at=0)


async def save_conversation(
    session: Session, loaded: ConversationRow, state: Json, address: Address | None, now: float
) -> None:
    changes = {
        "state": state,
        "address": address,
        "revision": loaded.revision + 1,
        "updated_at": now,
    }
    if loaded.revision == 0:
        saved = await insert_new(
            session, ConversationRow, key=loaded.key, classroom_id=loaded.classroom_id, **changes
        )
    else:
        unchanged = update(ConversationRow).filter_by(
            key=loaded.key, classroom_id=loaded.classroom_id, revision=loaded.revision
        )
        saved = bool((await session.exec(unchanged.values(changes))).rowcount)
    if not saved:
        raise OvertakenError
