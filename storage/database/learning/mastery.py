"""Reading and writing what a class's students know."""

from dataclasses import dataclass
from random import Random

from sqlalchemy import select as select_columns
from sqlmodel import col, func, select

from dialogue.learning.facts import Practised
from reasoning.students import Outcome
from storage.database import people, records
from storage.database.connection import Session
from storage.database.learning.tables import MasteryRow


@dataclass(frozen=True)
class Summary:
    """As in `MasteryRow`."""

    known: dict[str, float]
    status: dict[str, str]
    finished: bool
    updated_at: float


async def class_mastery(session: Session, classroom_id: int) -> dict[int, Summary]:
    """By person, for all who have been placed or have practised, instructors included."""
    columns = select_columns(
        col(MasteryRow.person_id),
        col(MasteryRow.known),
        col(MasteryRow.status),
        col(MasteryRow.finished),
        col(MasteryRow.updated_at),
    )
    connection = await session.connection()
    rows = await connection.execute(columns.filter_by(classroom_id=classroom_id))
    return {
        row.person_id: Summary(row.known, row.status, row.finished, row.updated_at) for row in rows
    }


async def log_length(session: Session, classroom_id: int) -> int:
    total = select(func.sum(MasteryRow.outcomes)).where(MasteryRow.classroom_id == classroom_id)
    return (await session.exec(total)).one() or 0


async def class_log(session: Session, classroom_id: int, enough: int) -> list[list[Outcome]]:
    """Students' whole histories, in order, drawn at random until there are `enough` outcomes.

    Instructors trying the course out are left out.
    """
    students = sorted(await people.student_names(session, classroom_id))
    Random(classroom_id).shuffle(students)
    histories: list[list[Outcome]] = []
    for student in students:
        practised = records.facts(session, Practised, classroom_id, student)
        histories.append([outcome async for each in practised for outcome in each.fact.outcomes])
        if (enough := enough - len(histories[-1])) <= 0:
            break
    return histories
