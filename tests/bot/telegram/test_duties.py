import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

from bot.telegram.duties import alone


class SharedDatabase:
    """Claims as PostgreSQL keeps them: held until let go, or until it restarts."""

    def __init__(self):
        self.holders = {}

    @asynccontextmanager
    async def claim(self, name):
        async def confirm():
            if self.holders.get(name) is not me:
                raise ConnectionError

        me = SimpleNamespace(confirm=confirm)
        try:
            yield me if self.holders.setdefault(name, me) is me else None
        finally:
            if self.holders.get(name) is me:
                del self.holders[name]


async def test_one_process_has_a_duty_through_a_death_and_a_database_restart(monkeypatch):
    monkeypatch.setattr("bot.telegram.duties.TAKEOVER_SECONDS", 0.001)
    database, changes = SharedDatabase(), asyncio.Queue()

    def start(name):
        async def duty():
            changes.put_nowait(f"{name} began")
            try:
                await asyncio.Event().wait()
            finally:
                changes.put_nowait(f"{name} ended")

        return asyncio.create_task(alone(database, "outbox", duty))

    async with asyncio.timeout(30):
        first, second = start("first"), start("second")
        assert await changes.get() == "first began"
        first.cancel()
        assert [await changes.get() for _ in range(2)] == ["first ended", "second began"]
        database.holders = {"outbox": "a third process"}
        assert await changes.get() == "second ended"
    second.cancel()
    await asyncio.gather(first, second, return_exceptions=True)
    assert changes.empty()
