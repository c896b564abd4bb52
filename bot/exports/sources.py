import asyncio
from collections.abc import AsyncIterator

from storage.database import people, records
from storage.database.connection import Session
from storage.database.records import F, Recorded

ROWS_BETWEEN_PAUSES = 100
# A real pause, in which the threads that run SQLite get the interpreter too.
PAUSE_SECONDS = 0.001


async def students_facts(
    session: Session, kind: type[F], classroom_id: int
) -> AsyncIterator[tuple[str, Recorded[F]]]:
    """Each with its student's name. It pauses often, so that a long export lets the chat go on."""
    names, count = await people.student_names(session, classroom_id), 0
    async for recorded in records.facts(session, kind, classroom_id):
        if recorded.person_id in names:
            yield names[recorded.person_id], recorded
        if (count := count + 1) % ROWS_BETWEEN_PAUSES == 0:
            await asyncio.sleep(PAUSE_SECONDS)
