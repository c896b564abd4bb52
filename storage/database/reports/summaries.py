"""Keeps the summaries in step with the records. Importing this module is what turns that on."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, bindparam, delete, event, func, insert, select, update
from sqlmodel import col

from dialogue.arguing.facts import ArgumentSent
from dialogue.core.values import Json
from dialogue.reports.standing import SUMMARISED, Slip, StudentStanding, slips_in
from storage.database import records
from storage.database.reports.tables import SlipRow, StandingRow
from storage.database.tables import RecordRow

STANDINGS = select(col(StandingRow.id), col(StandingRow.standing)).filter_by(
    classroom_id=bindparam("classroom_id"), person_id=bindparam("person_id")
)
_LOCKED_STANDINGS = STANDINGS.with_for_update()
_RESTATE = update(StandingRow).filter_by(id=bindparam("row"))


def slip_rows(whose: Mapping[str, int], by_record: Mapping[int, Sequence[Slip]]) -> list[Json]:
    return [
        {**whose, **vars(slip), "record_id": record_id}
        for record_id, slips in by_record.items()
        for slip in slips
    ]


@event.listens_for(RecordRow, "after_insert")
def _follow(_mapper: object, connection: Connection, record: RecordRow) -> None:
    """In the record's own transaction, whichever conversation it comes from."""
    if record.kind not in SUMMARISED:
        return
    whose = {"classroom_id": record.classroom_id, "person_id": record.person_id}
    rows = connection.execute(_LOCKED_STANDINGS, whose).all()
    standing = StudentStanding.of(row.standing for row in rows)
    fact = SUMMARISED[record.kind].model_validate(record.data)
    if standing.is_disowned_by(fact):
        _excuse(connection, record)
    standing.take_in(fact, record.at)

    stored = {"standing": standing.model_dump_json()}
    if len(rows) == 1:
        connection.execute(_RESTATE, stored | {"row": rows[0].id})
    else:
        connection.execute(delete(StandingRow).where(col(StandingRow.id).in_(r.id for r in rows)))
        connection.execute(insert(StandingRow), whose | stored)
    if slips := slip_rows(whose, {record.id: slips_in(fact)}):
        connection.execute(insert(SlipRow), slips)


def _excuse(connection: Connection, misreading: RecordRow) -> None:
    """The slips of an argument that Rebut misread were never the student's."""
    argument = select(func.max(RecordRow.id)).where(
        records.of_person(misreading.classroom_id, misreading.person_id),
        col(RecordRow.kind) == ArgumentSent.stored_as,
        col(RecordRow.id) < misreading.id,
    )
    connection.execute(delete(SlipRow).filter_by(record_id=argument.scalar_subquery()))
