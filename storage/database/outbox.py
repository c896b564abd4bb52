"""Messages waiting for Telegram, and what became of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam
from sqlmodel import and_, col, delete, func, select, update

from dialogue.core.context import owner_of
from dialogue.core.events import Undelivered
from storage.database.connection import Session, run
from storage.database.tables import Letter, Message, PersonRow

TELEGRAM = "telegram"
# How far back from the newest message anything recent is looked for.
RECENT_IDS = 1000

_waiting = (col(Message.status) == "pending") & (col(Message.medium) == TELEGRAM)
_sighting = select(Message.id, Message.chat, Message.kind, _waiting).order_by(col(Message.id))
_NEWER = _sighting.where(col(Message.id) > bindparam("than"))
_AMONG = _sighting.where(col(Message.id).in_(bindparam("ids", expanding=True)))
_FIRST_TWO = (
    select(Message)
    .where(_waiting, Message.chat == bindparam("chat"), Message.kind != "toast")
    .order_by(col(Message.id))
    .limit(2)
)
_CHANGE = update(Message).filter_by(id=bindparam("message"), chat=bindparam("still_in"))


@dataclass(frozen=True)
class Waiting:
    """Where there is something to send."""

    chats: Sequence[str]
    toasts: Sequence[int]


class Lookout:
    """Finds new messages, at a cost that does not grow with those already waiting."""

    def __init__(self) -> None:
        self._newest = 0
        # PostgreSQL commits ids out of order, so one that was skipped may yet appear.
        self._skipped: set[int] = set()

    async def everything(self, session: Session) -> Waiting:
        self._newest = self._newest or max(0, await _newest_id(session) - RECENT_IDS)
        chats = select(Message.chat).where(_waiting, Message.kind != "toast")
        oldest_first = chats.group_by(Message.chat).order_by(func.min(Message.id))
        toasts = select(Message.id).where(_waiting, Message.kind == "toast")
        return Waiting((await session.exec(oldest_first)).all(), (await session.exec(toasts)).all())

    async def news(self, session: Session) -> Waiting:
        rows = list(await run(session, _NEWER, than=self._newest))
        if self._skipped:  # asked in one query, SQLite would read the whole table
            rows += await run(session, _AMONG, ids=list(self._skipped))
        ids = {id_ for id_, *_ in rows}
        newest = max([self._newest, *ids])
        expected = {*self._skipped, *range(max(self._newest, newest - RECENT_IDS) + 1, newest)}
        self._skipped = {id_ for id_ in expected - ids if id_ > newest - RECENT_IDS}
        self._newest = newest
        return Waiting(
            chats=[chat for _, chat, kind, waits in rows if waits and kind != "toast"],
            toasts=[id_ for id_, _, kind, waits in rows if waits and kind == "toast"],
        )


@dataclass(frozen=True)
class Next:
    message: Message
    shown: Message | None
    """The version of its slot that the chat has now."""
    is_last: bool


async def next_in(session: Session, chat: str) -> Next | None:
    """The chat's oldest waiting message or, if that has a slot, the newest for that slot."""
    first = (await session.exec(_FIRST_TWO, params={"chat": chat})).all()
    if not first:
        return None
    message, shown = first[0], None
    if message.slot and not message.parts_sent:
        newest = select(Message).order_by(col(Message.id).desc()).limit(1)
        waiting = newest.where(_versions_of(message, "pending"))
        sent = newest.where(_versions_of(message, "sent"), col(Message.remote_id).is_not(None))
        message = (await session.exec(waiting)).first() or message
        shown = (await session.exec(sent)).first()
    return Next(message, shown, is_last=len(first) == 1)


async def mark_sent(session: Session, message: Message, remote_id: int) -> None:
    if await _change(session, message, status="sent", remote_id=remote_id):
        await _close_older_versions(session, message, "sent")


async def mark_part_sent(session: Session, message: Message, remote_id: int) -> None:
    if await _change(session, message, parts_sent=message.parts_sent + 1):
        await _close_older_versions(session, message, "sent")
        same = message.model_dump(exclude={"id", "content", "slot"})
        same.update(kind="part", status="sent", remote_id=remote_id)
        session.add(Message(**same))


async def mark_failed(session: Session, message: Message) -> None:
    """Give a message up and, if it is tagged, tell its conversation."""
    if not await _change(session, message, status="failed"):
        return
    await _close_older_versions(session, message, "failed")
    person_id = owner_of(message.conversation)
    is_gone = person_id is not None and await session.get(PersonRow, person_id) is None
    if message.tag and not is_gone:
        session.add(
            Letter(
                conversation=message.conversation,
                event=Undelivered(tag=message.tag).dump(),
                person_id=person_id,
                classroom_id=message.classroom_id,
            )
        )


async def vacate_slot(session: Session, message: Message) -> None:
    """Let the slot's next version be a new message, because this one cannot be edited."""
    await session.exec(update(Message).where(_versions_of(message, "sent")).values(slot=""))


async def remove(session: Session, message_id: int) -> None:
    await session.exec(delete(Message).where(col(Message.id) == message_id))


async def sent_as(session: Session, chat: str, remote_id: int) -> Message | None:
    """The newest version of the message that Telegram knows by this id."""
    query = select(Message).filter_by(chat=chat, remote_id=remote_id)
    return (await session.exec(query.order_by(col(Message.id).desc()).limit(1))).first()


async def chats_in_use(session: Session, since: float) -> Collection[str]:
    """Chats that were probably sent something since then."""
    recent = col(Message.id) > await _newest_id(session) - RECENT_IDS
    fresh = recent & (col(Message.at) > since)
    return {
        *await session.exec(select(Message.chat).where(fresh)),
        *await session.exec(select(Message.chat).where(_waiting).distinct()),
    }


async def _newest_id(session: Session) -> int:
    return (await session.exec(select(func.max(Message.id)))).one() or 0


async def _change(session: Session, message: Message, **values: object) -> bool:
    """False if the message was erased, or moved to another chat, while it was on its way."""
    changed = await run(session, _CHANGE, message=message.id, still_in=message.chat, **values)
    return bool(changed.rowcount)


async def _close_older_versions(session: Session, message: Message, status: str) -> None:
    if message.slot:
        older = _versions_of(message, "pending") & (col(Message.id) < message.id)
        await session.exec(update(Message).where(older).values(status=status))


def _versions_of(message: Message, status: str) -> ColumnElement[bool]:
    shared = ("medium", "chat", "topic", "slot")
    same = (getattr(Message, name) == getattr(message, name) for name in shared)
    return and_(col(Message.status) == status, *same)
