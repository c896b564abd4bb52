import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Another process's writes and due timers ring no bell, so waiting never lasts longer than this.
POLL_SECONDS = 0.25


class Bells:
    """Wakes the tasks that wait for news on a subject: the inbox, a medium, or one chat."""

    def __init__(self) -> None:
        self._listeners: dict[str, set[asyncio.Event]] = {}

    def ring(self, subject: str) -> None:
        for rung in self._listeners.get(subject, ()):
            rung.set()

    @contextmanager
    def listen(self, subject: str) -> Iterator["Bell"]:
        """Start listening before looking in the database, and no news can slip between the two."""
        bell = Bell()
        listeners = self._listeners.setdefault(subject, set())
        listeners.add(bell.rung)
        try:
            yield bell
        finally:
            listeners.discard(bell.rung)
            if not listeners:
                del self._listeners[subject]


class Bell:
    def __init__(self) -> None:
        self.rung = asyncio.Event()

    async def wait(self, seconds: float = POLL_SECONDS) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.rung.wait()
        self.rung.clear()
