"""Making two people one. Every table that names a person takes part, found from the metadata."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Column, PrimaryKeyConstraint, Table, UniqueConstraint, and_
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import col, delete, func, select, update

from dialogue.accounts.merging import Progress, merged_state
from dialogue.accounts.naming import is_guest
from dialogue.core.context import jobs_of, private_chat
from storage.database import people
from storage.database.accounts.identities import WEB, web_chat
from storage.database.columns import AddressType
from storage.database.connection import Session
from storage.database.migrations import every_table
from storage.database.tables import ConversationRow, Membership, Message, PersonRow, RecordRow

# Of two places in a class the later one here stands, so a second account never lifts a removal.
PLACES = ("student", "removed", "instructor")


async def memberships_of(session: Session, person_id: int) -> dict[int, Membership]:
    rows = await session.exec(select(Membership).filter_by(person_id=person_id))
    return {row.classroom_id: row for row in rows}


async def progress_of(session: Session, person_id: int) -> dict[int, Progress]:
    """By class."""
    counts = (
        select(RecordRow.classroom_id, RecordRow.kind, func.count())
        .filter_by(person_id=person_id)
        .group_by(col(RecordRow.classroom_id), RecordRow.kind)
    )
    facts: dict[int, dict[str, int]] = defaultdict(dict)
    for classroom_id, kind, count in await session.exec(counts):
        facts[classroom_id][kind] = count
    rows = await _conversations_of(session, person_id)
    return {c: Progress(rows[c].state if c in rows else {}, facts[c]) for c in {*rows, *facts}}


async def merge(session: Session, kept: PersonRow, gone: PersonRow, demo: int) -> None:
    """Give `kept` all that is `gone`'s, but for a role on the server, and delete `gone`."""
    for person in (kept, gone):
        await people.lock_person(session, person.id, shared=True)
    await _merge_conversations(session, kept.id, gone.id)
    places = await _merge_places(session, kept.id, gone.id)
    open_to_them = (c for c in (kept.classroom_id, gone.classroom_id) if places.get(c) != "removed")
    kept.classroom_id = next((c for c in open_to_them if c != demo), demo)
    if is_guest(kept.id, kept.name) and not is_guest(gone.id, gone.name):
        kept.name = gone.name
    await session.flush()

    old_chat = update(Message).filter_by(medium=WEB, chat=web_chat(gone.id).chat)
    await session.exec(old_chat.values(chat=web_chat(kept.id).chat))
    connection = await session.connection()
    for table in every_table().tables.values():
        for column in table.columns:
            for old, new in _renamings(column, kept.id, gone.id):
                await _fold_clashes(connection, table, column, old, new)
                await connection.execute(table.update().where(column == old).values({column: new}))
    await session.exec(delete(PersonRow).filter_by(id=gone.id))


async def _conversations_of(session: Session, person_id: int) -> dict[int, ConversationRow]:
    # Locked, so that a turn under way elsewhere is either seen here or overtaken.
    theirs = select(ConversationRow).filter_by(key=private_chat(person_id)).with_for_update()
    return {row.classroom_id: row for row in await session.exec(theirs)}


async def _merge_conversations(session: Session, kept: int, gone: int) -> None:
    ours, theirs = await progress_of(session, kept), await progress_of(session, gone)
    rows = await _conversations_of(session, kept)
    for classroom_id, row in (await _conversations_of(session, gone)).items():
        if both := rows.get(classroom_id):
            both.state = merged_state(ours[classroom_id], theirs[classroom_id])
            both.revision += 1
            await session.delete(row)
        else:
            row.key = private_chat(kept)


async def _merge_places(session: Session, kept: int, gone: int) -> dict[int, str]:
    ours, theirs = await memberships_of(session, kept), await memberships_of(session, gone)
    for classroom_id in ours.keys() & theirs.keys():
        place, other = ours[classroom_id], theirs[classroom_id]
        place.role = max(place.role, other.role, key=PLACES.index)
        place.joined_at = min(place.joined_at, other.joined_at)
    return {classroom_id: place.role for classroom_id, place in (theirs | ours).items()}


def _renamings(column: Column[Any], kept: int, gone: int) -> Iterator[tuple[object, object]]:
    """The values by which a column can name the old person, each with its new one."""
    if any(key.target_fullname == "person.id" for key in column.foreign_keys):
        yield gone, kept
    elif isinstance(column.type, AddressType):
        yield web_chat(gone), web_chat(kept)
    elif column.name == "conversation":
        yield private_chat(gone), private_chat(kept)
        yield jobs_of(private_chat(gone)), jobs_of(private_chat(kept))


async def _fold_clashes(
    connection: AsyncConnection, table: Table, column: Column[Any], old: object, new: object
) -> None:
    """Where a person can have only one row, keep theirs and fill its blanks from the other."""
    for key in _unique_keys(table):
        if column.name not in key:
            continue
        for row in (await connection.execute(table.select().where(column == old))).mappings().all():
            same = [table.c[name] == row[name] for name in key if name != column.name]
            twin = and_(column == new, *same)
            found = await connection.execute(table.select().where(twin))
            if staying := found.mappings().first():
                await connection.execute(table.delete().where(column == old, *same))
                if blanks := {n: row[n] for n, value in staying.items() if value in (None, "")}:
                    await connection.execute(table.update().where(twin).values(blanks))


def _unique_keys(table: Table) -> list[list[str]]:
    keys = (c for c in table.constraints if isinstance(c, PrimaryKeyConstraint | UniqueConstraint))
    indexes = (index for index in table.indexes if index.unique)
    return [key.columns.keys() for key in keys] + [index.columns.keys() for index in indexes]
