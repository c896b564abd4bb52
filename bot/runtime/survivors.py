"""Letters that outlived a process. One may be what killed it, and must not do so for ever."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext

from storage.database import inbox
from storage.database.connection import Database
from storage.database.tables import Letter

MOST_ATTEMPTS = 3


class DeadlyLetterError(Exception):
    """Each process that took the letter up died before finishing it."""


class Survivors:
    """Only these pay for a commit before their turn, which records that it was attempted."""

    def __init__(self, database: Database, ids: Iterable[int]) -> None:
        self._database = database
        self._uncounted = set(ids)
        self._dock = asyncio.Lock()

    @asynccontextmanager
    async def attempt(self, letter: Letter) -> AsyncIterator[None]:
        # Suspects go one at a time, so that none shares another's blame. Jobs take too long.
        is_suspect = letter.attempts and not letter.conversation.startswith("job:")
        async with self._dock if is_suspect else nullcontext():
            if letter.id in self._uncounted:
                if letter.attempts >= MOST_ATTEMPTS:
                    raise DeadlyLetterError
                async with self._database.write() as session:
                    await inbox.count_attempt(session, letter)
                self._uncounted.discard(letter.id)
            yield
