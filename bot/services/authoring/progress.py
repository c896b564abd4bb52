"""Doing a chore while its asker is kept informed."""

import time
from collections.abc import Callable
from dataclasses import asdict
from secrets import token_hex
from typing import TypeVar

from bot.chores.apart import Report, apart
from bot.chores.courses import Prepared
from bot.runtime.hub import Hub
from bot.runtime.work import working
from dialogue.authoring.waiting import Doing, progress_note
from dialogue.core.context import Context
from storage.database import classes
from storage.database.tables import CourseVersion

R = TypeVar("R")

FIRST_NOTE_SECONDS = 2
NEXT_NOTE_SECONDS = 6


class Errand:
    """One job's chores. Quick ones pass in silence."""

    def __init__(self, hub: Hub, context: Context) -> None:
        self._hub, self._context = hub, context
        self._due = time.monotonic() + FIRST_NOTE_SECONDS

    async def run(self, doing: Doing, chore: Callable[[Report], R]) -> R:
        slot, shown = f"progress:{token_hex(4)}", None

        async def tell(share: float) -> None:
            nonlocal shown
            note = progress_note(doing, share, slot)
            if time.monotonic() >= self._due and note != shown:
                self._due, shown = time.monotonic() + NEXT_NOTE_SECONDS, note
                async with working(self._hub, self._context) as work:
                    await work.do(note)

        return await apart(chore, tell)

    async def publish(self, prepared: Prepared) -> int:
        """The stored version's id."""
        async with self._hub.database.write() as session:
            return await classes.add_version(session, CourseVersion(**asdict(prepared)))
