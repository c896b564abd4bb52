"""Keeps the summaries in step with the records. Importing this module is what turns that on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, event, func, insert, select, update
from sqlmodel import col

from dialogue.arguing.facts import ArgumentSent
from dialogue.reports.standing import SUMMARISED, StudentStanding, slips_in
from storage.database.connection import Session
from storage.database.reports.tables import SlipRow, StandingRow
from storage.database.tables import RecordRow

_STANDINGS = (
    select(col(StandingRow.id), col(StandingRow.standing))
    .filter_by(classroom_id=bindparam("classroom_id"), person_id=bindparam("person_id"))
    .with_for_update()
)
_RESTATE = update(StandingRow).filter_by(id=bindparam("row"))


@event.listens_for(RecordRow, "after_insert")
def _follow(_mapper: object, connection: Connection, record: RecordRow) -> None:
    """In the record's own transaction, whichever conversation it comes from."""
    if record.kind in SUMMARISED:
        _take_in(connection, record.classroom_id, record.person_id, [record])


async def rebuild(session: Session, classroom_id: int) -> None:
    """Make a class's summaries afresh from its records."""
    connection = await session.connection()
    for table in (StandingRow, SlipRow):
        await connection.execute(delete(table).filter_by(classroom_id=classroom_id))
    records = select(RecordRow).filter_by(classroom_id=classroom_id).order_by(col(RecordRow.id))
    by_person = defaultdict(list)
    for record in await connection.execute(records.where(col(RecordRow.kind).in_(SUMMARISED))):
        by_person[record.person_id].append(record)
    for person_id, theirs in by_person.items():
        await connection.run_sync(_take_in, classroom_id, person_id, theirs)


def _take_in(
    connection: Connection, classroom_id: int, person_id: int, records: Sequence[Any]
) -> None:
    whose = {"classroom_id": classroom_id, "person_id": person_id}
    rows = connection.execute(_STANDINGS, whose).all()
    standing = StudentStanding.of(stored for _, stored in rows)
    slips: list[dict[str, object]] = []
    disowned = []
    for record in records:
        fact = SUMMARISED[record.kind].model_validate(record.data)
        if standing.is_disowned_by(fact):
            disowned.append(record.id)
        standing.take_in(fact, record.at)
        slips += [whose | vars(slip) | {"record_id": record.id} for slip in slips_in(fact)]

    stored = {"standing": standing.model_dump_json()}
    if len(rows) == 1:
        connection.execute(_RESTATE, stored | {"row": rows[0].id})
    else:
        connection.execute(delete(StandingRow).where(col(StandingRow.id).in_(r.id for r in rows)))
        connection.execute(insert(StandingRow), whose | stored)
    if slips:
        connection.execute(insert(SlipRow), slips)
    for record_id in disowned:
        _excuse(connection, person_id, record_id)


def _excuse(connection: Connection, person_id: int, misreading: int) -> None:
    """The slips of an argument that Rebut misread were never the student's."""
    argument = select(func.max(RecordRow.id)).where(
        col(RecordRow.person_id) == person_id,
        col(RecordRow.kind) == ArgumentSent.stored_as,
        col(RecordRow.id) < misreading,
    )
    connection.execute(delete(SlipRow).filter_by(record_id=argument.scalar_subquery()))
