"""Checks the summaries against the records, and mends them, beside a running server."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError
from sqlalchemy import Integer, bindparam, delete, insert, select, union
from sqlmodel import col

from dialogue.arguing.facts import ArgumentSent
from dialogue.reports.standing import SUMMARISED, Slip, StudentStanding, slips_in
from storage.database import people, records
from storage.database.batches import insert_many
from storage.database.connection import Database, Session, run
from storage.database.reports.summaries import STANDINGS, slip_rows
from storage.database.reports.tables import SlipRow, StandingRow
from storage.database.tables import RecordRow

REST = 3
"""After each mend, SQLite's lock is left free for this many times as long as it was held."""

_CLASS, _PERSON = bindparam("classroom_id", type_=Integer), bindparam("person_id", type_=Integer)
_RECORDS = (
    select(col(RecordRow.id), col(RecordRow.kind), records.DATA, col(RecordRow.at))
    .where(records.of_person(_CLASS, _PERSON), col(RecordRow.kind).in_(SUMMARISED))
    .order_by(col(RecordRow.id))
)
_SLIPS = (
    select(col(SlipRow.record_id), col(SlipRow.kind), col(SlipRow.phrase))
    .filter_by(classroom_id=_CLASS, person_id=_PERSON)
    .order_by(col(SlipRow.record_id), col(SlipRow.id))
)


@dataclass(frozen=True)
class _Summaries:
    standing: StudentStanding
    slips: dict[int, list[Slip]]
    """By record, for those that have any."""


async def recount(database: Database, classroom_id: int) -> int:
    """Tells how many people's summaries were wrong. Only those are locked, one at a time."""
    async with database.read() as session:
        everyone = await _people_summarised(session, classroom_id)
    mended = 0
    for person_id in everyone:
        if await _is_right(database, {"classroom_id": classroom_id, "person_id": person_id}):
            continue
        async with database.write() as session:
            began = time.monotonic()
            await rebuild(session, classroom_id, person_id)
        mended += 1
        if database.is_sqlite:  # whose waiting writers only try again now and then
            await asyncio.sleep(REST * (time.monotonic() - began))
    return mended


async def rebuild(session: Session, classroom_id: int, person_id: int) -> None:
    """A turn of theirs commits either before the records are read, or after this has."""
    await people.lock_person(session, person_id)
    whose = {"classroom_id": classroom_id, "person_id": person_id}
    counted, connection = await _from_records(session, whose), await session.connection()
    for table in (StandingRow, SlipRow):
        await connection.execute(delete(table).filter_by(**whose))
    await insert_many(session, SlipRow, slip_rows(whose, counted.slips))
    if counted.standing.last_active is not None:  # else they have no records, or have erased them
        await run(
            session, insert(StandingRow), **whose, standing=counted.standing.model_dump_json()
        )


async def _people_summarised(session: Session, classroom_id: int) -> Sequence[int]:
    tables = (
        select(col(table.person_id)).filter_by(classroom_id=classroom_id)
        for table in (RecordRow, StandingRow, SlipRow)
    )
    return (await run(session, union(*tables))).scalars().all()


async def _is_right(database: Database, whose: dict[str, int]) -> bool:
    """A turn that lands between the reads causes a needless mend, and no worse."""
    async with database.glance() as session:
        try:
            return await _stored(session, whose) == await _from_records(session, whose)
        except ValidationError:
            return False


async def _stored(session: Session, whose: dict[str, int]) -> _Summaries:
    slips: dict[int, list[Slip]] = {}
    for record_id, kind, phrase in await run(session, _SLIPS, **whose):
        slips.setdefault(record_id, []).append(Slip(kind, phrase))
    standings = await run(session, STANDINGS, **whose)
    return _Summaries(StudentStanding.of(row.standing for row in standings), slips)


async def _from_records(session: Session, whose: dict[str, int]) -> _Summaries:
    standing, latest_argument = StudentStanding(), 0
    slips: dict[int, list[Slip]] = {}
    for record_id, kind, data, at in await run(session, _RECORDS, **whose):
        fact = SUMMARISED[kind].model_validate_json(data)
        if isinstance(fact, ArgumentSent):
            latest_argument = record_id
        elif standing.is_disowned_by(fact):
            slips.pop(latest_argument, None)
        standing.take_in(fact, at)
        if found := slips_in(fact):
            slips[record_id] = found
    return _Summaries(standing, slips)
