"""The simulated class that features are timed in, at a usual size and at ten times that."""

import os
import sys
from asyncio import create_subprocess_exec
from asyncio.subprocess import DEVNULL, PIPE
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from shlex import split

from sqlalchemy import JSON, String, cast, insert, literal, select
from sqlmodel import col

from benchmarks.simulated_class import simulate
from bot.runtime.hub import Hub
from dialogue.core.context import PRIVATE_KEY
from storage.database.connection import run
from storage.database.tables import ClassRow, Message, RecordRow

SIZES = (100, 1000)
ATTEMPTS_EACH = 60
CLASS = "Simulated"
PARAGRAPH = (
    "The company is a poor risk because its debt is high. Its earnings barely cover the interest, "
    "so one weak year could lead to default. Although sales grew, cash did not, which worries me."
)

Timings = AsyncIterator[tuple[str, float]]


async def term_of(hub: Hub, students: int) -> ClassRow:
    """With a reply in the student's chat for each of their records."""
    classroom = await simulate(hub, CLASS, students, ATTEMPTS_EACH)
    person = cast(RecordRow.person_id, String)
    reply = {
        "medium": literal("web"),
        "chat": person,
        "conversation": PRIVATE_KEY + person,
        "classroom_id": col(RecordRow.classroom_id),
        "person_id": col(RecordRow.person_id),
        "content": literal({"text": PARAGRAPH}, JSON),
        "status": literal("sent"),
        "at": col(RecordRow.at),
    }
    async with hub.database.write() as session:
        await run(session, insert(Message).from_select(list(reply), select(*reply.values())))
    return classroom


def roster_of(students: int) -> bytes:
    return "".join(["number,name\n", *(f"{n},Ana Novak\n" for n in range(students))]).encode()


async def rebut(command: str, hub: Hub, folder: str = ".", line: str = "") -> None:
    others = {name: value for name, value in os.environ.items() if not name.startswith("REBUT_")}
    process = await create_subprocess_exec(
        *(Path(sys.executable).with_name("rebut"), *split(command)),
        env=others | {"REBUT_DATABASE_URL": hub.settings.database_url},
        cwd=folder,
        stdin=PIPE,
        stdout=DEVNULL,
        stderr=PIPE,
    )
    _, complaints = await process.communicate(line.encode())
    assert process.returncode == 0, f"rebut {command}: {complaints.decode()}"


async def tabulate(timings: Callable[[int], Timings]) -> None:
    rows = defaultdict(list)
    for students in SIZES:
        async for name, seconds in timings(students):
            rows[name].append(1000 * seconds)
    print(f"{'ms, with so many students':52}", *(f"{size:7}" for size in SIZES))
    for name, times in rows.items():
        print(f"{name:52.52}", *(f"{milliseconds:7.0f}" for milliseconds in times))
