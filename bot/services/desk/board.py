"""What the desk's group is shown: cards at a pace it can follow, and reminders."""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import col, select

from bot.embeddings import vector_from_bytes
from bot.services.desk.desk import Desk
from dialogue.core.context import Address, desk_of
from dialogue.core.effects import Say
from dialogue.desk import cards
from dialogue.desk.cards import NO_THREAD
from dialogue.desk.orders import DeskTimer
from dialogue.durations import DAY, HOUR, MINUTE
from reasoning.answers.questions import gather
from storage.database.connection import Session
from storage.database.desk import threads
from storage.database.desk.tables import ThreadRow
from storage.database.tables import Letter

# Half of what Telegram allows a group, so that instructors' own work is never stuck behind them.
CARDS_A_MINUTE = 10
FIRST_REMINDER = 4 * HOUR
LATER_REMINDERS = DAY
# Gathering reads the whole queue, so one this long is tended on a timer and not for each arrival.
LONG_QUEUE = 100
LONG_QUEUE_SECONDS = 15

Group = list[ThreadRow]


async def queue(session: Session, classroom_id: int) -> list[Group]:
    """The open threads, oldest first, with those that one reply could serve together."""
    groups: list[Group] = []
    comparable: dict[tuple[str, int], Group] = defaultdict(list)
    for row in await threads.waiting(session, classroom_id=classroom_id):
        if row.gathers_on is None or row.vector is None:
            groups.append([row])
        else:
            comparable[row.gathers_on, row.cues].append(row)
    for rows in comparable.values():
        vectors = [vector_from_bytes(row.vector or b"") for row in rows]
        texts = [row.request["words"]["text"] for row in rows]
        groups += [[rows[position] for position in group] for group in gather(vectors, texts)]
    return sorted(groups, key=lambda group: group[0].id)


def others_like(row: ThreadRow, groups: Sequence[Group]) -> Group:
    group = next((group for group in groups if any(each is row for each in group)), [])
    return [each for each in group if each is not row]


async def post(desk: Desk, row: ThreadRow, alike: Group, to: Address | None) -> None:
    """A new copy of the card. One in the desk's group is kept up to date from now on."""
    if _is_in_group(desk, to):
        row.cards, row.card_in, row.shown_at = row.cards + 1, to, desk.now
    await _show(desk, row, alike, to)


async def refresh(desk: Desk, row: ThreadRow, alike: Group | None = None) -> None:
    if not _is_in_group(desk, row.card_in):
        return
    if alike is None and row.status == "open":
        alike = others_like(row, await queue(desk.session, desk.classroom.id))
    await _show(desk, row, alike or [], row.card_in)


async def tend(desk: Desk, arrived: ThreadRow | None = None) -> None:
    """Post what the group has not seen, remind it of the rest, and see to the next look."""
    group_chat = desk.classroom.desk
    if group_chat is None or desk.classroom.archived:
        return
    if arrived and await threads.count_waiting(desk.session, desk.classroom.id) > LONG_QUEUE:
        await look_again(desk, desk.now + LONG_QUEUE_SECONDS)
        return
    groups = await queue(desk.session, desk.classroom.id)
    waiting = [row for group in groups for row in group]
    if not waiting:
        return
    joined = others_like(arrived, groups) if arrived else []
    if seen := next((row for row in joined if row.shown_at is not None), None):
        await refresh(desk, seen, others_like(seen, groups))
    unseen = [group for group in groups if all(row.shown_at is None for row in group)]
    recent = await threads.shown_since(desk.session, desk.classroom.id, desk.now - MINUTE)
    room = max(CARDS_A_MINUTE - recent, 0)
    for first, *alike in unseen[:room]:
        await post(desk, first, alike, group_chat)
    if len(unseen) > room:
        slot = f"{NO_THREAD}busy:{desk.now // HOUR:.0f}"
        await desk.work.do(Say(cards.overflow(len(waiting)), group_chat, NO_THREAD, slot))
        await look_again(desk, desk.now + MINUTE)
    await _remind(desk, waiting)


async def look_again(desk: Desk, at: float) -> None:
    """Set the desk's timer, unless one will ring by then."""
    key = desk_of(desk.classroom.id)
    sooner = select(Letter.id).where(
        Letter.conversation == key,
        col(Letter.due) <= at,
        col(Letter.event)["is"].as_string() == DeskTimer.stored_as,
    )
    if (await desk.session.exec(sooner)).first() is None:
        timer = DeskTimer().dump()
        desk.work.post(
            Letter(conversation=key, classroom_id=desk.classroom.id, event=timer, due=at)
        )


async def _remind(desk: Desk, waiting: Group) -> None:
    if any(row.remind_at <= desk.now for row in waiting):
        longest = desk.now - min(row.waiting_since for row in waiting)
        reminder = cards.reminder(len(waiting), longest)
        await desk.work.do(Say(reminder, desk.classroom.desk, NO_THREAD))
        for row in waiting:
            row.remind_at = desk.now + LATER_REMINDERS
    await look_again(desk, min(row.remind_at for row in waiting))


async def _show(desk: Desk, row: ThreadRow, alike: Group, to: Address | None) -> None:
    thread = await threads.as_thread(desk.session, row)
    slot = f"{NO_THREAD}{row.id}:{row.cards}" if _is_in_group(desk, to) else ""
    card = cards.card(thread, [each.id for each in alike])
    await desk.work.do(Say(card, to, cards.tag_of(thread), slot, about=row.person_id))


def _is_in_group(desk: Desk, address: Address | None) -> bool:
    group = desk.classroom.desk
    return bool(group and address and (address.medium, address.chat) == (group.medium, group.chat))
