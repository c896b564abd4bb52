"""Deleting a person's rows, less the few that keep an exam taken and a removal in force."""

from collections.abc import Collection

from sqlmodel import col, delete, select, update

from dialogue.accounts.naming import guest_name
from dialogue.core.context import private_chat
from dialogue.teaching.roster import Guesses
from storage.database.accounts.identities import WEB
from storage.database.connection import Session
from storage.database.desk.tables import ThreadRow
from storage.database.exam import sittings
from storage.database.exam.tables import Sitting
from storage.database.privacy.holdings import SIGNATURE, in_own_chats, person_columns, places_of
from storage.database.tables import (
    ClassRow,
    ConversationRow,
    File,
    Identity,
    Letter,
    Membership,
    Message,
    PersonRow,
    Receipt,
)

THINNED = {table.__tablename__ for table in (Identity, Membership, Sitting)}
"""The only tables in which a row of theirs may stay."""


async def drop_letters(session: Session, person_id: int) -> None:
    """A turn or job that is under way then finds its letter gone, and commits nothing."""
    await session.exec(delete(Letter).filter_by(person_id=person_id))


async def drop_files(session: Session, keys: Collection[str]) -> None:
    await session.exec(delete(File).where(col(File.key).in_(keys)))


async def erase_rows(session: Session, person_id: int, now: float) -> None:
    await session.exec(delete(Message).where(await in_own_chats(session, person_id)))
    await session.exec(update(ThreadRow).filter_by(taken_by=person_id).values(taken_by=0))
    connection = await session.connection()
    for column in person_columns():
        table, theirs = column.table, column == person_id
        if column.name == SIGNATURE:
            await connection.execute(table.update().where(theirs).values({column: None}))
        elif table.name not in THINNED:
            await connection.execute(table.delete().where(theirs))
    await session.exec(delete(Receipt).where(col(Receipt.key).startswith(f"{WEB}:{person_id}:")))
    await _empty_conversations(session, person_id)
    await _thin(session, person_id, now)


async def _empty_conversations(session: Session, person_id: int) -> None:
    """Wrong guesses at a student number stay counted, or erasing would buy more of them."""
    theirs = select(ConversationRow).filter_by(key=private_chat(person_id))
    for row in (await session.exec(theirs.execution_options(populate_existing=True))).all():
        guesses = row.state.get(Guesses.stored_as, {})
        if Guesses.model_validate(guesses).failed_at:
            row.state, row.address = {Guesses.stored_as: guesses}, None
            row.revision += 1
        else:
            await session.delete(row)


async def _thin(session: Session, person_id: int, now: float) -> None:
    demos = select(ClassRow.id).filter_by(is_demo=True)
    sat = delete(Sitting).filter_by(person_id=person_id)
    await session.exec(sat.where(col(Sitting.classroom_id).in_(demos)))
    await sittings.erase_scores(session, person_id)
    examined_in = await sittings.examined_in(session, person_id)
    places = await places_of(session, person_id)
    for place in places:
        place.real_name, place.forgotten_at = "", now
        # A freed number could be claimed from a new account, with a new attempt and no removal.
        if place.role != "removed" and place.classroom_id not in examined_in:
            place.student_number = ""
    if not (places or examined_in):  # a browser's key says nothing, and shows them the reply
        accounts = delete(Identity).filter_by(person_id=person_id)
        await session.exec(accounts.where(col(Identity.medium) != WEB))
    person = await session.get_one(PersonRow, person_id)
    person.name, person.role = guest_name(person_id), None
