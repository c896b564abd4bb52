"""Where a person's data is. Tables are found from the metadata, so a new one takes part at once."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import Column, ColumnElement
from sqlmodel import and_, col, or_, select

from dialogue.core.context import private_chat
from storage.database.accounts.identities import telegram_chat, web_chat
from storage.database.connection import Session
from storage.database.migrations import every_table
from storage.database.tables import ConversationRow, File, Membership, Message, PersonRow

# These name an instructor, in rows that are a student's or the class's.
SIGNATURE = "author_id"


def person_columns() -> Iterator[Column[Any]]:
    """Every column that refers to a person, those of dependent tables first."""
    for table in reversed(every_table().sorted_tables):
        for column in table.columns:
            if any(key.target_fullname == "person.id" for key in column.foreign_keys):
                yield column


async def in_own_chats(session: Session, person_id: int) -> ColumnElement[bool]:
    """Picks the messages of their private chats. Others that they own went to a desk or a group."""
    last_used = select(ConversationRow).filter_by(key=private_chat(person_id))
    chats = [
        web_chat(person_id),
        await telegram_chat(session, person_id),
        *(row.address for row in await session.exec(last_used)),
    ]
    return or_(*(and_(Message.medium == c.medium, Message.chat == c.chat) for c in chats if c))


async def files_sent(
    session: Session, names: Collection[str], *among: ColumnElement[bool]
) -> Sequence[str]:
    """The keys of the downloads so named that Rebut made for these messages, and still has."""
    file = col(Message.content)["attachment"]
    sent = select(file["key"].as_string()).where(
        *among, Message.kind == "reply", Message.tag == "", file["name"].as_string().in_(names)
    )
    return (await session.exec(select(File.key).where(col(File.key).in_(sent)))).all()


async def places_of(session: Session, person_id: int) -> Sequence[Membership]:
    places = select(Membership).filter_by(person_id=person_id)
    return (await session.exec(places.order_by(col(Membership.classroom_id)))).all()


async def names_in(session: Session, classroom_id: int) -> dict[int, list[str]]:
    """By member: their name in the chat and on the roster."""
    members = select(PersonRow.id, PersonRow.name, Membership.real_name).join(Membership)
    rows = await session.exec(members.where(Membership.classroom_id == classroom_id))
    return {person: list(filter(None, names)) for person, *names in rows}
