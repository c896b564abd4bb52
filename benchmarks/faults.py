"""Real servers under faults, while simulated students keep writing. It takes about ten minutes.

Run it under `.ci/with-postgres` to add the ordeals that need PostgreSQL.
"""

import asyncio
import os
from contextlib import nullcontext
from dataclasses import astuple
from functools import partial
from typing import Annotated

import typer

from benchmarks.load import campus
from storage.courses.folder import load_course
from tests import postgres
from tests.samples import DEMO_COURSE
from tests.telegram import ordeals
from tests.telegram.nursery import nursery

ON_SQLITE = {
    "kill": partial(ordeals.kills, times=200),
    "telegram": partial(
        ordeals.moody_telegram, times=60, faults=(*ordeals.BRIEF_FAULTS * 3, "silence")
    ),
    "disk": partial(ordeals.full_disk, times=15),
}
ON_POSTGRES = {
    "postgres": partial(ordeals.absent_postgres, times=15),
    "processes": partial(ordeals.several_processes, times=20),
}


async def undergo(name: str, url: str | None, seed: int) -> ordeals.Verdict:
    async with campus(url=url) as telegram, nursery(asyncio.subprocess.DEVNULL) as servers:
        trial = ordeals.Trial(telegram, servers, seed)
        return await trial.run((ON_SQLITE | ON_POSTGRES)[name], load_course(DEMO_COURSE), 40)


def main(names: Annotated[list[str] | None, typer.Argument()] = None, seed: int = 0) -> None:
    possible = ON_SQLITE | (ON_POSTGRES if postgres.VARIABLE in os.environ else {})
    headings = ("sent", "lost", "twice", "disorder", "no reply", "set aside", "repeated")
    print(f"{'ordeal':10}", *(f"{heading:>9}" for heading in headings))
    verdicts = []
    for name in names or possible:
        with postgres.database() if name in ON_POSTGRES else nullcontext() as url:
            verdicts.append(asyncio.run(undergo(name, url, seed)))
        print(f"{name:10}", *(f"{count:9}" for count in astuple(verdicts[-1])), flush=True)
    raise typer.Exit(not all(verdict.is_sound for verdict in verdicts))


if __name__ == "__main__":
    typer.run(main)
