"""A rush of arguments at a real `rebut serve`, through the Telegram stand-in, in real time."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.runtime.hub import open_hub
from bot.settings import Settings
from dialogue.arguing.facts import ArgumentSent
from storage.database import classes, records
from storage.database.tables import ClassRow
from tests.dialogue.groups.rush import arguments, busiest_minute, lags
from tests.telegram.bots import Served

RUSHES = ((60, 55), (150, 0))
"""So many members, in so many seconds."""


async def rush(telegram: Served, members: int, seconds: float) -> str:
    hub, admin = telegram.hub, telegram.user("Admin")
    async with hub.database.write() as session:
        version = (await session.get_one(ClassRow, hub.demo)).course_version
        classroom = await classes.create_class(session, f"Class of {members}", version)
    group = telegram.group(admins=[admin])
    for command in (f"/start {classroom.join_code}", "/practice", "/reveal"):
        await admin.says(command, to=group)
    board, sent_at = group.post_with("Reply to this message"), []
    for number, text in zip(range(members), arguments(), strict=False):
        telegram.user(f"Member {number}").says(text, replying_to=board)
        sent_at.append(time.time())
        await asyncio.sleep(seconds / members)
    await telegram.settle()
    async with hub.database.read() as session:
        credited = {r.person_id async for r in records.facts(session, ArgumentSent, classroom.id)}
    calls = telegram.calls_to(group)
    behind = lags(calls, sent_at)
    return (
        f"{members:7} {seconds:7} {len(credited):8} {busiest_minute(calls):14} "
        f"{median(behind):10.1f} {max(behind):11.1f}"
    )


async def main() -> None:
    with TemporaryDirectory() as folder:
        settings = Settings(database_url=f"sqlite:///{Path(folder) / 'rebut.db'}")
        async with open_hub(settings) as hub, Served(hub, flood_limits=True).running() as telegram:
            await telegram.serve(stderr=asyncio.subprocess.DEVNULL)
            print("members seconds credited calls a minute median lag longest lag")
            for members, seconds in RUSHES:
                print(await rush(telegram, members, seconds))


if __name__ == "__main__":
    asyncio.run(main())
