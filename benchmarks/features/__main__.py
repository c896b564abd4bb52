"""Each feature's wait through Telegram and the web chat, on a real server.

Each figure is a first use in that medium after the server's start, timed once, so it includes
whatever that has to load. `python -m benchmarks.features.commands` times the command line.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from tempfile import TemporaryDirectory
from time import time

from sqlmodel import delete

from benchmarks.dashboard import serving
from benchmarks.features.browsers import Browser, opening
from benchmarks.features.timing import (
    CLASS,
    PARAGRAPH,
    Timings,
    rebut,
    roster_of,
    tabulate,
    term_of,
)
from benchmarks.load import campus
from storage.database.reports.tables import StandingRow
from storage.database.tables import ClassRow
from storage.database.teaching import staff
from tests.telegram.bots import Served
from tests.telegram.chats import Echo
from tests.telegram.users import User

STUDENT = (
    *("/next", "debt is high and the equity ratio is low", "/hint", "/statement", "/edit"),
    *("/accept", "/case 120", "/rules", "/define roa", "/progress", "/assignments", "/exam"),
    *("/write", PARAGRAPH, "/ask When is the exam?", "/leaderboard", "/name Ana Novak"),
    *("/classes", "/link", "/mydata", "/help"),
)
INSTRUCTOR = (
    *("/class", "/joinlink", "/timezone UTC", "/students", "/assignments", "/setexam", "/writing"),
    *("/desk", "/queue", "/reply 1 In June.", "/answers", "/sent", "/report", "/export gradebook"),
    *("/export attempts", "/export paragraphs", "/dashboard", "/courses"),
)
GROUP = ("/practice", "/reveal", "/end", "/leaderboard")
BETWEEN_MESSAGES = 0.15

Sender = Callable[[str | bytes], Awaitable[float]]


async def answered(action: Echo) -> float:
    began = time()
    return max(post.at for post in (await action).posts) - began


async def on_telegram(user: User, sent: str | bytes) -> float:
    return await answered(user.says(sent) if isinstance(sent, str) else user.uploads("a.csv", sent))


async def on_the_web(telegram: Served, browser: Browser, sent: str | bytes) -> float:
    await telegram.settle()
    return await browser.waits(sent)


async def one_by_one(who: str, sends: Sender, texts: Iterable[str]) -> Timings:
    for text in texts:
        yield f"{who} {text}", await sends(text)


async def confirmed(sends: Sender, question: str, answer: str | bytes) -> float:
    await sends(question)
    return await sends(answer)


async def in_a_group(telegram: Served, instructor: User, classroom: ClassRow) -> Timings:
    group = telegram.group(admins=[instructor])
    await instructor.says(f"/start {classroom.join_code}", to=group)
    for text in GROUP:
        yield f"Telegram group {text}", await answered(instructor.says(text, to=group))


async def slowest_reply(bystander: Browser, meanwhile: Awaitable[object]) -> float:
    task, slowest = asyncio.ensure_future(meanwhile), 0.0
    while not task.done():
        slowest = max(slowest, await bystander.waits("/help"))
        await asyncio.wait([task], timeout=BETWEEN_MESSAGES)
    await task
    return slowest


async def beside_a_student(telegram: Served, bystander: Browser, instructor: Sender) -> Timings:
    hub, during = telegram.hub, "a student's slowest reply during"
    yield f"{during} nothing", await slowest_reply(bystander, asyncio.sleep(2))
    export = instructor("/export attempts")
    yield f"{during} /export attempts", await slowest_reply(bystander, export)
    async with hub.database.write() as session:
        await session.exec(delete(StandingRow))
    began = time()
    yield f"{during} a full recount", await slowest_reply(bystander, rebut(f"recount {CLASS}", hub))
    yield "that recount, which mends every student", time() - began


async def everything(students: int) -> Timings:
    with TemporaryDirectory() as folder:
        began = time()
        async with serving(f"sqlite:///{folder}/rebut.db"):
            yield "server's very first start", time() - began
    async with campus() as telegram:
        classroom = await term_of(telegram.hub, students)
        began = time()
        server = await telegram.serve(stderr=asyncio.subprocess.DEVNULL)
        yield "server's start", time() - began
        async for timing in in_class(telegram, server.url, classroom, students):
            yield timing


async def in_class(telegram: Served, site: str, classroom: ClassRow, students: int) -> Timings:
    student, instructor = telegram.user(), await telegram.instructor(classroom)
    yield "Telegram student joins", await on_telegram(student, f"/start {classroom.join_code}")
    async with telegram.hub.database.write() as session:
        invitation = staff.invitation_code(session, time(), classroom.id)
        to_make_courses = staff.invitation_code(session, time(), None)
    async with opening(site, classroom.join_code) as ana, opening(site, invitation) as prof:
        await prof.waits(f"/start {to_make_courses}")
        learners: dict[str, Sender] = {
            "Telegram student": partial(on_telegram, student),
            "web student": partial(on_the_web, telegram, ana),
        }
        teachers: dict[str, Sender] = {
            "Telegram instructor": partial(on_telegram, instructor),
            "web instructor": partial(on_the_web, telegram, prof),
        }
        for timings in (
            *(one_by_one(who, sends, STUDENT) for who, sends in learners.items()),
            *(one_by_one(who, sends, INSTRUCTOR) for who, sends in teachers.items()),
            in_a_group(telegram, instructor, classroom),
            beside_a_student(telegram, ana, teachers["Telegram instructor"]),
        ):
            async for timing in timings:
                yield timing
        for who, sends in learners.items():
            yield f"{who} erases their data", await confirmed(sends, "/forget", "erase")
        # These come last, since word of them goes out to the class for a while afterwards.
        for who, sends in teachers.items():
            yield f"{who} sends a roster", await confirmed(sends, "/roster", roster_of(students))
            for order in "/assign 3 cases by tomorrow", "/announce Good luck!":
                yield f"{who} confirms {order}", await confirmed(sends, order, "yes")


if __name__ == "__main__":
    asyncio.run(tabulate(everything))
