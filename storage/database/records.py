"""Reading recorded facts back."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlmodel import col, select

from dialogue.core.effects import Fact
from storage.database.connection import Session
from storage.database.tables import RecordRow

F = TypeVar("F", bound=Fact)

BATCH = 500


@dataclass(frozen=True)
class Recorded(Generic[F]):
    fact: F
    person_id: int
    course_version: int
    at: float


async def facts(
    session: Session, kind: type[F], classroom_id: int, person_id: int | None = None
) -> AsyncIterator[Recorded[F]]:
    """A class's facts of one kind, oldest first."""
    query = (
        select(RecordRow.data, RecordRow.person_id, RecordRow.course_version, RecordRow.at)
        .filter_by(classroom_id=classroom_id, kind=kind.stored_as)
        .order_by(col(RecordRow.id))
    )
    if person_id is not None:
        query = query.filter_by(person_id=person_id)
    async for batch in (await session.stream(query)).partitions(BATCH):
        for data, person, version, at in batch:
            yield Recorded(kind.model_validate(data), person, version, at)
