"""The dashboard of a freshly started server, for 1,000 simulated students and 200,000 attempts.

`python -m benchmarks.dashboard [URL]` uses SQLite, or the empty database at URL.
"""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from aiohttp import ClientSession, CookieJar
from sqlmodel import select

from benchmarks.simulated_class import simulate
from bot.runtime.hub import open_hub
from bot.settings import Settings
from storage.database import people
from storage.database.desk.tables import ThreadRow
from storage.database.reports import signing_in

STUDENTS, ATTEMPTS_EACH = 1000, 200
REPEATS = 5
PAGES = ("students", "mastery", "mistakes", "exam", "assignments", "desk", "class")


async def main(url: str) -> None:
    async with open_hub(Settings(database_url=url)) as hub:
        classroom = await simulate(hub, "Simulated", STUDENTS, ATTEMPTS_EACH)
        async with hub.database.write() as session:
            instructor = await signing_in.server_account(session, None, hub.demo, hub.clock())
            secret = signing_in.issue(session, instructor, hub.clock())
            student = (await people.members(session, classroom.id))[0]
            thread = (await session.exec(select(ThreadRow.id))).first()
    paths = ["", *PAGES, f"students/{student}", f"desk/{thread}", "assignments/1"]
    await measure(url, secret, [f"/dashboard/{classroom.id}/{path}".rstrip("/") for path in paths])


async def measure(url: str, secret: str, paths: list[str]) -> None:
    async with (
        serving(url) as site,
        ClientSession(site, cookie_jar=CookieJar(unsafe=True)) as instructor,
        ClientSession(site, cookie_jar=CookieJar(unsafe=True)) as student,
    ):
        await instructor.post(f"/dashboard/sign-in/{secret}", allow_redirects=False)
        first = [await timed(instructor, path) for path in paths]
        await student.post("/chat/visit")
        await asyncio.sleep(2)  # for the visitor's first case
        idle = median([await timed(student, "/chat/messages") for _ in range(REPEATS)])
        print(f"{'ms':32} {'first':>6} {'median':>7} {'slowest chat poll meanwhile':>28}")
        for path, cold in zip(paths, first, strict=True):
            times, slowest = await beside_a_chat(instructor, student, path, REPEATS)
            print(f"{path:32} {cold:6.0f} {median(times):7.0f} {slowest:28.0f}")
        for table in ("gradebook", "attempts"):
            path = f"{paths[0]}/{table}.csv"
            times, slowest = await beside_a_chat(instructor, student, path, 1)
            print(f"{path:32} {times[0]:6.0f} {'':7} {slowest:28.0f}")
        print(f"A chat poll on the idle server: {idle:.0f} ms")


async def timed(browser: ClientSession, path: str) -> float:
    start = perf_counter()
    async with browser.get(path, raise_for_status=True) as response:
        await response.read()
    return 1000 * (perf_counter() - start)


async def beside_a_chat(
    instructor: ClientSession, student: ClientSession, path: str, repeats: int
) -> tuple[list[float], float]:
    async def load() -> list[float]:
        return [await timed(instructor, path) for _ in range(repeats)]

    loading, slowest = asyncio.create_task(load()), 0.0
    while not loading.done():
        slowest = max(slowest, await timed(student, "/chat/messages"))
        await asyncio.sleep(0.02)
    return await loading, slowest


@asynccontextmanager
async def serving(url: str) -> AsyncIterator[str]:
    others = {name: value for name, value in os.environ.items() if not name.startswith("REBUT_")}
    server = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli.main import main; main()", "serve"),
        env=others | {"REBUT_DATABASE_URL": url, "REBUT_PORT": "0"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        assert server.stdout is not None
        yield (await server.stdout.readline()).decode().split()[-1]
    finally:
        server.terminate()
        await server.wait()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/rebut.db"))
