"""Reading recorded facts back."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import BindParameter, ColumnElement, Text, cast
from sqlmodel import col, select

from dialogue.core.effects import Fact
from storage.database.batches import in_batches
from storage.database.connection import Session
from storage.database.tables import RecordRow

F = TypeVar("F", bound=Fact)

DATA = cast(RecordRow.data, Text)
"""A fact is read from its JSON twice as fast as by way of a dictionary."""


@dataclass(frozen=True, slots=True)
class Recorded(Generic[F]):
    fact: F
    person_id: int
    course_version: int
    at: float


def of_person(
    classroom_id: int | BindParameter[int], person_id: int | BindParameter[int]
) -> ColumnElement[bool]:
    # The sum keeps SQLite off the class's index, which would walk every student's records.
    in_class = col(RecordRow.classroom_id) + 0 == classroom_id
    return (col(RecordRow.person_id) == person_id) & in_class


async def facts(
    session: Session, kind: type[F], classroom_id: int, person_id: int | None = None
) -> AsyncIterator[Recorded[F]]:
    """A class's facts of one kind, oldest first."""
    query = (
        select(RecordRow.person_id, DATA, RecordRow.course_version, RecordRow.at)
        .filter_by(kind=kind.stored_as)
        .order_by(col(RecordRow.id))
    )
    if person_id is None:
        query = query.filter_by(classroom_id=classroom_id)
    else:
        query = query.where(of_person(classroom_id, person_id))
    async for batch in in_batches(session, query):
        for person, data, version, at in batch:
            yield Recorded(kind.model_validate_json(data), person, version, at)
