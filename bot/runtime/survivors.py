"""Letters that outlived a process. One may be what killed it, and must not do so for ever."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, nullcontext

from dialogue.core.context import is_job
from storage.database import inbox
from storage.database.connection import Database
from storage.database.tables import Letter

PROMPT_ATTEMPTS = 2
MOST_ATTEMPTS = 4
PROBATION_SECONDS = 10.0


class DeadlyLetterError(Exception):
    """Each process that took the letter up died before finishing it."""


class OnProbationError(Exception):
    """The process must first show that it can live without the letter, or the blame is unfair."""


class Survivors:
    """Only these pay for a commit before their turn, which records that it was attempted."""

    def __init__(self, database: Database, ids: Iterable[int]) -> None:
        self._database = database
        self._uncounted = set(ids)
        self._proven_at = time.monotonic() + PROBATION_SECONDS
        self._dock = asyncio.Lock()

    @asynccontextmanager
    async def attempt(self, letter: Letter) -> AsyncIterator[None]:
        is_uncounted = letter.id in self._uncounted
        if is_uncounted and letter.attempts >= MOST_ATTEMPTS:
            raise DeadlyLetterError
        if is_uncounted and letter.attempts >= PROMPT_ATTEMPTS and self._is_young():
            raise OnProbationError
        # Suspects go one at a time, so that none shares another's blame. Jobs take too long.
        is_suspect = letter.attempts and not is_job(letter.conversation)
        async with self._dock if is_suspect else nullcontext():
            if is_uncounted:
                async with self._database.write() as session:
                    await inbox.count_attempt(session, letter)
                self._uncounted.discard(letter.id)
            yield

    def _is_young(self) -> bool:
        return time.monotonic() < self._proven_at
