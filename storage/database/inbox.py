"""Events waiting for their turn, and the state of the conversations they go to."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import bindparam
from sqlmodel import col, delete, select, update

from dialogue.core.context import Address
from dialogue.core.values import Json
from reasoning.errors import InputError
from storage.database.connection import Session, insert_new, run
from storage.database.tables import ConversationRow, Letter, Receipt

# Every message runs these, and building a statement takes longer than running it.
_DUE = col(Letter.due) <= bindparam("now")
_WAITING = select(Letter.id, Letter.conversation).where(_DUE)
_NEXT = (
    select(Letter)
    .where(Letter.conversation == bindparam("conversation"), _DUE)
    .order_by(col(Letter.urgent).desc(), col(Letter.id))
    .limit(1)
)
_TAKE = delete(Letter).filter_by(id=bindparam("id"))
_LOAD = select(ConversationRow).filter_by(key=bindparam("key"), classroom_id=bindparam("classroom"))
_SAVE = update(ConversationRow).filter_by(
    key=bindparam("of"), classroom_id=bindparam("within"), revision=bindparam("after")
)


class OvertakenError(Exception):
    """Another process moved the conversation on first."""


async def is_first_arrival(session: Session, key: str, now: float) -> bool:
    return await insert_new(session, Receipt, key=key, at=now)


async def waiting_conversations(session: Session, now: float) -> Counter[str]:
    """How many letters are due in each, the one that has waited longest first."""
    due = sorted(await run(session, _WAITING, now=now))  # to sort, SQLite would read every timer
    return Counter(conversation for _, conversation in due)


async def next_letter(session: Session, conversation: str, now: float) -> Letter | None:
    return (await session.exec(_NEXT, params={"conversation": conversation, "now": now})).first()


async def take(session: Session, letter: Letter) -> None:
    if not (await run(session, _TAKE, id=letter.id)).rowcount:
        raise OvertakenError


async def letter_ids(session: Session) -> Sequence[int]:
    return (await session.exec(select(Letter.id))).all()


async def count_attempt(session: Session, letter: Letter) -> None:
    await session.exec(update(Letter).filter_by(id=letter.id).values(attempts=letter.attempts + 1))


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
    letter.due, letter.attempts = 0, 0
    letter.press_id = None  # Telegram has long stopped waiting for the toast


async def load_conversation(session: Session, key: str, classroom_id: int) -> ConversationRow:
    stored = (await session.exec(_LOAD, params={"key": key, "classroom": classroom_id})).first()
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
        unchanged = {"of": loaded.key, "within": loaded.classroom_id, "after": loaded.revision}
        saved = bool((await run(session, _SAVE, **unchanged, **changes)).rowcount)
    if not saved:
        raise OvertakenError
