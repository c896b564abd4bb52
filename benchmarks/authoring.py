"""A large table from upload to ready, and how long a student waits for replies meanwhile."""

import asyncio
import os
import statistics
import tempfile
import time
from itertools import cycle

from bot.runtime.engine import Engine
from bot.runtime.hub import Hub, open_hub, private_letter
from bot.runtime.work import bell_of
from bot.services.authoring import progress
from bot.settings import Settings
from dialogue.core.context import Address
from dialogue.core.events import Event, Pressed, Said
from dialogue.core.replies import Reply
from storage.courses.fictional_companies import generate
from storage.database import messages, people
from storage.database.files import keep_file

ROWS = 100_000
IDLE_SECONDS = 4
PAUSE_SECONDS = 0.1
ARGUMENTS = ("/case 3", "debt is high", "also the equity ratio is low", "/hint", "/statement")


class Chat:
    def __init__(self, hub: Hub, person: int) -> None:
        self.hub, self.person, self._seen = hub, person, 0
        self.address = Address(medium="benchmark", chat=str(person))

    async def ask(self, event: Event, until: str = "") -> float:
        """Seconds from sending to the first reply that has these words."""
        start = time.perf_counter()
        with self.hub.bells.listen(bell_of(self.address)) as bell:
            async with self.hub.receiving() as session:
                session.add(private_letter(self.person, event, self.address))
            while not any(until in text for text in await self._news()):
                await bell.wait()
        return time.perf_counter() - start

    async def _news(self) -> list[str]:
        async with self.hub.database.read() as session:
            rows = await messages.transcript(session, self.address, after=self._seen)
        self._seen = max([self._seen, *(row.id for row in rows)])
        return [Reply.model_validate(row.content).as_text() for row in rows]


async def replies_during(student: Chat, work: "asyncio.Future[object]") -> str:
    waits = []
    for text in cycle(ARGUMENTS):
        waits.append(1000 * await student.ask(Said(text=text)))
        await asyncio.sleep(PAUSE_SECONDS)
        if work.done():
            break
    p95 = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    return f"{statistics.median(waits):8.0f}{p95:8.0f}{max(waits):8.0f}"


async def make_course(instructor: Chat, data: bytes) -> float:
    async with instructor.hub.database.write() as session:
        file = keep_file(session, "companies.csv", data, instructor.person, time.time())
    reading = await instructor.ask(Said(text="", attachment=file), until="Is that right?")
    return reading + await instructor.ask(Pressed(action="draft_build"), until="is ready")


async def in_a_thread(work, on_progress):
    return await asyncio.to_thread(work, lambda share: None)


async def main(folder: str) -> None:
    tables = [generate(ROWS, seed).to_csv(index=False).encode() for seed in (1, 2)]
    async with open_hub(Settings(database_url=f"sqlite:///{folder}/rebut.db")) as hub:
        async with hub.database.write() as session:
            ana, prof = [await people.identify(session, "benchmark", n, n, hub.demo) for n in "ab"]
            prof.role = "instructor"
        student, instructor = Chat(hub, ana.id), Chat(hub, prof.id)
        engine = asyncio.create_task(Engine(hub).run())
        for text in ARGUMENTS:
            await student.ask(Said(text=text))
        print(f"{ROWS:,} x 35     ready in s   a student's replies in ms: median, p95, longest")
        idle = await replies_during(student, asyncio.ensure_future(asyncio.sleep(IDLE_SECONDS)))
        print(f"{'nothing else':16}{'':10}{idle}")
        ways = {"in a process": progress.apart, "in a thread": in_a_thread}
        for (name, way), table in zip(ways.items(), tables, strict=True):
            progress.apart = way
            making = asyncio.create_task(make_course(instructor, table))
            waits = await replies_during(student, making)
            print(f"{name:16}{making.result():10.1f}{waits}")
        engine.cancel()


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
