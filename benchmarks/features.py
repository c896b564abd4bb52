"""Each feature's wait through Telegram, the web chat and the command line, on a real server.

The class is simulated, at a usual size and at ten times that. Each figure is a first use after
the server's start, timed once, so it includes whatever that has to load.
"""

import asyncio
import os
import re
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from uuid import uuid4

from aiohttp import ClientSession, CookieJar

from benchmarks.dashboard import serving
from benchmarks.load import campus
from benchmarks.simulated_class import simulate
from storage.database.tables import ClassRow
from tests.telegram.bots import Served
from tests.telegram.chats import Echo

SIZES = (100, 1000)
ATTEMPTS_EACH = 60
CLASS = "Simulated"
PARAGRAPH = (
    "The company is a poor risk because its debt is high. Its earnings barely cover the interest, "
    "so one weak year could lead to default. Although sales grew, cash did not, which worries me."
)
STUDENT = (
    *("/next", "debt is high and the equity ratio is low", "/hint", "/statement", "/edit"),
    *("/accept", "/rules", "/define roa", "/progress", "/assignments", "/exam", "/write"),
    *(PARAGRAPH, "/ask When is the exam?", "/leaderboard", "/link", "/mydata", "/help"),
)
INSTRUCTOR = (
    *("/class", "/students", "/assignments", "/assign", "/setexam", "/writing", "/queue"),
    *("/answers", "/report", "/export gradebook", "/export attempts", "/dashboard", "/courses"),
)
GROUP = ("/practice", "/reveal", "/end", "/leaderboard")
COMMAND_LINE = (
    *("--help", "class list", f"class students {CLASS}", f"gradebook {CLASS}", f"export {CLASS}"),
    *(f"recount {CLASS}", "letters list", "backup copy.gz", "course check credit"),
)

Timings = AsyncIterator[tuple[str, float]]


async def answered(action: Echo) -> float:
    began = time()
    return max(post.at for post in (await action).posts) - began


async def on_telegram(telegram: Served, classroom: ClassRow) -> Timings:
    start, student = f"/start {classroom.join_code}", telegram.user()
    yield "student joins", await answered(student.says(start))
    for text in STUDENT:
        yield f"student {text}", await answered(student.says(text))
    instructor = await telegram.instructor(classroom)
    for text in INSTRUCTOR:
        yield f"instructor {text}", await answered(instructor.says(text))
    group = telegram.group(admins=[instructor])
    await instructor.says(start, to=group)
    for text in GROUP:
        yield f"group {text}", await answered(instructor.says(text, to=group))
    await student.says("/forget")
    yield "student erases their data", await answered(student.says("erase"))


async def on_the_web(telegram: Served, site: str, classroom: ClassRow) -> Timings:
    """Until the first reply and its picture have come."""
    async with ClientSession(site, cookie_jar=CookieJar(unsafe=True), raise_for_status=True) as web:
        await web.post(f"/start/{classroom.join_code}", data={"name": "Ana"})
        for text in STUDENT:
            await telegram.settle()
            view = await (await web.get("/chat/messages")).json()
            began, after = time(), view["ids"][-1]
            await web.post("/chat/messages", json={"key": str(uuid4()), "text": text})
            while sum(id_ > after for id_ in view["ids"]) < 2:  # the first is the echo
                asked = {"after": after, "version": view["version"]}
                view = await (await web.get("/chat/messages", params=asked)).json()
            for picture in re.findall(r"/chat/messages/\d+/light\.png", str(view["html"])):
                await (await web.get(picture)).read()
            yield text, time() - began


async def on_the_command_line(database_url: str) -> Timings:
    with TemporaryDirectory() as folder:
        for command in COMMAND_LINE:
            began = time()
            process = await asyncio.create_subprocess_exec(
                *(Path(sys.executable).with_name("rebut"), *command.split()),
                env=os.environ | {"REBUT_DATABASE_URL": database_url},
                cwd=folder,
                stdout=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.DEVNULL,
            )
            assert await process.wait() == 0, command
            yield f"rebut {command}", time() - began


async def everything(students: int) -> Timings:
    with TemporaryDirectory() as folder:
        began = time()
        async with serving(f"sqlite:///{folder}/rebut.db"):
            yield "server's very first start", time() - began
    async with campus() as telegram:
        classroom = await simulate(telegram.hub, CLASS, students, ATTEMPTS_EACH)
        began = time()
        server = await telegram.serve(stderr=asyncio.subprocess.DEVNULL)
        yield "server's start", time() - began
        async for name, seconds in on_telegram(telegram, classroom):
            yield f"Telegram {name}", seconds
        async for name, seconds in on_the_web(telegram, server.url, classroom):
            yield f"web student {name}", seconds
        async for timing in on_the_command_line(telegram.hub.settings.database_url):
            yield timing


async def main() -> None:
    rows = defaultdict(list)
    for students in SIZES:
        async for name, seconds in everything(students):
            rows[name].append(1000 * seconds)
    print(f"{'ms, with so many students':44}", *(f"{size:7}" for size in SIZES))
    for name, times in rows.items():
        print(f"{name:44.44}", *(f"{milliseconds:7.0f}" for milliseconds in times))


if __name__ == "__main__":
    asyncio.run(main())
