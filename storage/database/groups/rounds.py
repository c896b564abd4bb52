"""The rounds that a chat has played, and who took part."""

from collections.abc import Collection, Sequence

from sqlmodel import col, select, update

from dialogue.core.context import GROUP_KEY, Address, group_chat
from dialogue.groups.requests import Held
from dialogue.groups.state import Phase, Round
from storage.database import inbox
from storage.database.connection import Session
from storage.database.groups.tables import RoundRow, ScoreRow
from storage.database.tables import (
    ChatLink,
    ConversationRow,
    Letter,
    Membership,
    Message,
    PersonRow,
)

REMEMBERED_ROUNDS = 400
# Enough to tell what a group is weak in.
SAMPLED_MEMBERS = 100


def whole_chat(address: Address) -> Address:
    return Address(medium=address.medium, chat=address.chat)


async def practises_in(session: Session, chat: Address, demo: int) -> int | None:
    """The chat's class. None for a desk."""
    link = await session.get(ChatLink, chat.chat)
    if link is None:
        return demo
    return link.classroom_id if link.purpose == "practice" else None


async def played(session: Session, chat: Address, classroom_id: int) -> Sequence[str]:
    """Its cases, newest first."""
    cases = select(RoundRow.case).filter_by(chat=whole_chat(chat), classroom_id=classroom_id)
    newest = cases.order_by(col(RoundRow.at).desc()).limit(REMEMBERED_ROUNDS)
    return (await session.exec(newest)).all()


async def members(session: Session, chat: Address, classroom_id: int) -> set[int]:
    """Those who last argued there. Telegram gives no list, so at first the class stands in."""
    scorers = select(ScoreRow.person_id).filter_by(chat=whole_chat(chat), classroom_id=classroom_id)
    recent = scorers.order_by(col(ScoreRow.id).desc()).limit(SAMPLED_MEMBERS)
    students = select(Membership.person_id).filter_by(classroom_id=classroom_id, role="student")
    known = set(await session.exec(recent))
    return known or set(await session.exec(students.limit(SAMPLED_MEMBERS)))


async def phase_of(session: Session, row: RoundRow) -> Phase:
    stored = await inbox.load_conversation(session, group_chat(row.place), row.classroom_id)
    round_ = Round.model_validate(stored.state.get(Round.stored_as, {}))
    return round_.phase if round_.code == row.code else "over"


async def under_way(session: Session) -> Sequence[ConversationRow]:
    """The conversations in which a round is on."""
    phase = col(ConversationRow.state)[Round.stored_as]["phase"].as_string()
    groups = select(ConversationRow).where(col(ConversationRow.key).startswith(GROUP_KEY))
    return (await session.exec(groups.where(phase != "over"))).all()


async def merge_members(session: Session, kept: int, gone: int) -> None:
    """A round names its members in its state, where no foreign key follows a merge of accounts."""
    for row in await under_way(session):
        round_ = Round.model_validate(row.state[Round.stored_as])
        if gone in round_.people:
            round_.merge_members(kept, gone)
            state = row.state | {Round.stored_as: round_.model_dump(mode="json")}
            await inbox.save_conversation(session, row, state, row.address, row.updated_at)


async def last_version(session: Session, chat: Address, slot: str) -> Message | None:
    versions = select(Message).filter_by(chat=chat.chat, slot=slot, kind="reply")
    return (await session.exec(versions.order_by(col(Message.id).desc()).limit(1))).first()


async def release_held(session: Session, conversation: str) -> None:
    is_held = col(Letter.event)["is"].as_string() == Held.stored_as
    waiting = update(Letter).filter_by(conversation=conversation).where(col(Letter.due) > 0)
    await session.exec(waiting.where(is_held).values(due=0))


async def in_good_standing(
    session: Session, classroom_id: int, person_ids: Collection[int]
) -> set[int]:
    """Those who have been neither erased nor removed from the class."""
    removed = select(Membership.person_id).filter_by(classroom_id=classroom_id, role="removed")
    person = col(PersonRow.id)
    found = select(PersonRow.id).where(person.in_(person_ids), person.not_in(removed))
    return set(await session.exec(found))
