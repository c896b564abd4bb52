from collections.abc import AsyncIterator

from storage.database import people, records
from storage.database.connection import Session
from storage.database.records import F, Recorded


async def students_facts(
    session: Session, kind: type[F], classroom_id: int
) -> AsyncIterator[tuple[str, Recorded[F]]]:
    """Each with its student's name."""
    names = await people.student_names(session, classroom_id)
    async for recorded in records.facts(session, kind, classroom_id):
        if recorded.person_id in names:
            yield names[recorded.person_id], recorded
