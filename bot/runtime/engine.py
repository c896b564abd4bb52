"""Runs conversations side by side, and each one's letters in order."""

import asyncio
import logging
import time
from collections import Counter

from prometheus_client import Histogram

from bot.runtime.bell import POLL_SECONDS
from bot.runtime.fairness import Fairness
from bot.runtime.hub import INBOX, Hub
from bot.runtime.survivors import OnProbationError, Survivors
from bot.runtime.turns import handle_next
from dialogue.core.context import is_job
from storage.database import inbox

log = logging.getLogger(__name__)

TURNS_AT_ONCE = 12
JOBS_AT_ONCE = 4
RETRY_SECONDS = 1.0
# Reading the inbox costs more the longer it is. With this many conversations already queued,
# reading it after every turn would only put the process further behind.
QUEUED_ENOUGH = 4 * TURNS_AT_ONCE
RUSH_SECONDS = 0.1

TURN_SECONDS = Histogram(
    "rebut_turn_seconds",
    "Time from noticing a letter to committing its turn, by kind of conversation.",
    ["kind"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60),
)


class Engine:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._busy: set[str] = set()
        self._turns = asyncio.Semaphore(TURNS_AT_ONCE)
        self._jobs = asyncio.Semaphore(JOBS_AT_ONCE)
        self._fairness = Fairness()
        self._survivors: Survivors | None = None

    async def run(self) -> None:
        """Serve until cancelled. A turn cut short leaves its letter in the inbox."""
        async with asyncio.TaskGroup() as workers:
            with self._hub.bells.listen(INBOX) as bell:
                while True:
                    try:
                        self._survivors = self._survivors or await self._find_survivors()
                        waiting = await self._waiting()
                    except Exception as error:
                        await _wait_out(error)
                        continue
                    for conversation, letters in waiting.items():
                        if conversation not in self._busy:
                            self._busy.add(conversation)
                            workers.create_task(self._serve(conversation, letters))
                    if len(self._busy) > QUEUED_ENOUGH:
                        await asyncio.sleep(RUSH_SECONDS)
                    await bell.wait()

    async def drain(self) -> None:
        """Handle every letter that is due, one at a time, and return."""
        while waiting := await self._waiting():
            for conversation in waiting:
                await handle_next(self._hub, conversation)

    async def _find_survivors(self) -> Survivors:
        async with self._hub.database.read() as session:
            return Survivors(self._hub.database, await inbox.letter_ids(session))

    async def _waiting(self) -> Counter[str]:
        async with self._hub.database.glance() as session:
            return await inbox.waiting_conversations(session, self._hub.clock())

    async def _serve(self, conversation: str, letters: int) -> None:
        # One letter at a time, then back in the queue: a flood cannot crowd out the others.
        kind = conversation.partition(":")[0]
        queue = self._jobs if is_job(conversation) else self._turns
        began = time.perf_counter()
        try:
            async with queue, self._hub.database.claim(conversation) as ours:
                if ours and await handle_next(self._hub, conversation, self._survivors):
                    TURN_SECONDS.labels(kind).observe(time.perf_counter() - began)
            if not ours:
                await asyncio.sleep(POLL_SECONDS)
            elif rest := self._fairness.rest_after(conversation, letters, time.monotonic()):
                await asyncio.sleep(rest)
        except OnProbationError:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception as error:
            await _wait_out(error)
        finally:
            self._busy.discard(conversation)
            self._hub.bells.ring(INBOX)


async def _wait_out(error: Exception) -> None:
    log.warning("The database is unavailable (%s); trying again", type(error).__name__)
    await asyncio.sleep(RETRY_SECONDS)
