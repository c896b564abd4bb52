"""Leaderboards, and erasing a member from them."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Text, cast, false
from sqlmodel import col, delete, or_, select, update

from dialogue.core.context import GROUP_KEY, Address
from dialogue.groups.requests import MemberPoints
from dialogue.groups.state import LONGEST_NAME, Round
from dialogue.wording import shortened
from storage.database.connection import Session, insert_new
from storage.database.groups.rounds import in_good_standing, whole_chat
from storage.database.groups.tables import ScoreRow, UnlistedRow
from storage.database.tables import ConversationRow, Message, PersonRow


@dataclass(frozen=True)
class Traces:
    names: tuple[str, ...]
    conversations: Sequence[tuple[str, int]]
    """Each one's key and class."""


async def standings(
    session: Session, chat: Address, classroom_id: int, since: float, until: float
) -> list[MemberPoints]:
    """Most points first."""
    query = (
        select(ScoreRow.person_id, ScoreRow.name, ScoreRow.points)
        .filter_by(chat=whole_chat(chat), classroom_id=classroom_id)
        .where(ScoreRow.at >= since, ScoreRow.at < until, ScoreRow.points > 0)
        .where(col(ScoreRow.person_id).not_in(select(UnlistedRow.person_id)))
        .order_by(col(ScoreRow.id))
    )
    totals: Counter[int] = Counter()
    names = {}
    for person, name, points in await session.exec(query):
        totals[person] += points
        names[person] = name
    listed = await in_good_standing(session, classroom_id, totals.keys())
    return [
        MemberPoints(name=names[p], points=total)
        for p, total in totals.most_common()
        if p in listed
    ]


async def set_listed(session: Session, person_id: int, *, listed: bool) -> None:
    if listed:
        await session.exec(delete(UnlistedRow).filter_by(person_id=person_id))
    else:
        await insert_new(session, UnlistedRow, person_id=person_id)


async def erase(session: Session, person_id: int) -> Traces:
    """Delete a person's points, and tell where their name may still be."""
    rows = (await session.exec(select(ScoreRow).filter_by(person_id=person_id))).all()
    chats = {row.chat.chat for row in rows}
    await session.exec(delete(ScoreRow).filter_by(person_id=person_id))
    # A board is the group's, though their turn wrote it. Deleted, it could be edited no more.
    shared = col(Message.conversation).startswith(GROUP_KEY) & (col(Message.slot) != "")
    disowned = update(Message).filter_by(person_id=person_id).where(shared)
    # One whom the board only asked a question has no score, yet is named in its history.
    wrote = await session.exec(disowned.values(person_id=None).returning(col(Message.chat)))
    chats.update(wrote.scalars())
    name = shortened((await session.get_one(PersonRow, person_id)).name, LONGEST_NAME)

    part = col(ConversationRow.state)[Round.stored_as]
    groups = select(ConversationRow.key, ConversationRow.classroom_id, part)
    found = []
    for key, classroom_id, stored in await session.exec(
        groups.where(col(ConversationRow.key).startswith(GROUP_KEY))
    ):
        round_ = Round.model_validate(stored or {})
        if key.split(":")[1] in chats or person_id in {*round_.members, *round_.votes}:
            found.append((key, classroom_id))
    return Traces(tuple({name, *(row.name for row in rows)}), found)


async def posts_naming(
    session: Session, conversation: str, classroom_id: int, names: Collection[str]
) -> Sequence[Message]:
    """Every version of the messages that may name them, oldest first."""
    stored = cast(Message.content, Text)
    naming = (stored.contains(json.dumps(name), autoescape=True) for name in names)
    posts = select(Message).filter_by(conversation=conversation, classroom_id=classroom_id)
    replies = posts.where(Message.kind == "reply", or_(false(), *naming))
    return (await session.exec(replies.order_by(col(Message.id)))).all()


async def is_newest_version(session: Session, post: Message) -> bool:
    versions = select(Message.id).filter_by(chat=post.chat, slot=post.slot, kind="reply")
    later = versions.filter_by(conversation=post.conversation, classroom_id=post.classroom_id)
    return (await session.exec(later.where(Message.id > post.id).limit(1))).first() is None
