"""Each `rebut` command, from the start of its process to the end.

Those that read lines get one, so their figure is their start. `serve`, `backup`, `restore`,
`course new` and `students replay` are timed by other benchmarks.
"""

import asyncio
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time

from benchmarks.features.timing import (
    CLASS,
    PARAGRAPH,
    SIZES,
    Timings,
    rebut,
    roster_of,
    tabulate,
    term_of,
)
from bot.runtime.hub import Hub, open_hub
from bot.settings import Settings
from storage.courses.files import TABLE
from storage.courses.folder import BUNDLED_FOLDER
from storage.database.tables import Letter

OF_THE_CLASS = (
    *("class list", f"class link {CLASS}", f"class invite {CLASS}", f"class students {CLASS}"),
    *(f"class roster {CLASS} roster.csv", f"dashboard {CLASS}", f"gradebook {CLASS}"),
    *(f"export {CLASS}", f"writing export {CLASS}", f"recount {CLASS}", f"class archive {CLASS}"),
)
ALIKE_AT_ANY_SIZE = (
    *("--help", "owner", "class new Law --course credit"),
    *("letters list", "letters drop 1", "letters retry", "doctor"),
    *("course check credit", "course critical credit", "course predict credit cases.csv"),
    *("answers replay questions.csv", "writing train texts.csv --out model.json"),
    *("chat", "parse credit", "analyze credit", "writing score"),
)
LINE = json.dumps({"case": 120, "text": "debt is high"})
TEXTS = 60


def write_tables(folder: Path, students: int) -> None:
    words = PARAGRAPH.split()
    texts = (f'"{" ".join(words[n % 20 :])} ({n})",{1 + n % 3}\n' for n in range(TEXTS))
    (folder / "texts.csv").write_text("".join(["text,grade\n", *texts]))
    (folder / "questions.csv").write_text("text,label\nWhen is the exam?,exam\n")
    (folder / "roster.csv").write_bytes(roster_of(students))
    shutil.copy(BUNDLED_FOLDER / "credit" / TABLE, folder / "cases.csv")


async def set_letters_aside(hub: Hub) -> None:
    async with hub.database.write() as session:
        session.add_all(Letter(id=n, conversation="desk:1", due=None) for n in (1, 2))


async def every_command(students: int) -> Timings:
    with TemporaryDirectory() as folder:
        write_tables(Path(folder), students)
        async with open_hub(Settings(database_url=f"sqlite:///{folder}/rebut.db")) as hub:
            await term_of(hub, students)
            await set_letters_aside(hub)
            for command in OF_THE_CLASS + (ALIKE_AT_ANY_SIZE if students == SIZES[0] else ()):
                began = time()
                await rebut(command, hub, folder, LINE)
                yield f"rebut {command}", time() - began


if __name__ == "__main__":
    asyncio.run(tabulate(every_command))
