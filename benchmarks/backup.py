"""Backing up and restoring a database of simulated records, beside SQLite's own text dump."""

import asyncio
import gzip
import resource
import sqlite3
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.database.backup.files import COMPRESSION, back_up, restore
from storage.database.connection import Database
from storage.database.migrations import migrate

SIZES = (20_000, 200_000)
FILL = """
INSERT INTO course_version VALUES (1, '', '', x'', x'');
INSERT INTO classroom (id, name, course_version, join_code, is_demo, archived, settings)
    VALUES (1, '', 1, '', 0, 0, '{{}}');
INSERT INTO person (id, name, classroom_id) VALUES (1, '', 1);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows})
INSERT INTO record (classroom_id, person_id, course_version, kind, data, at)
    SELECT 1, 1, 1, 'simulated', json_object('case', i, 'text', hex(randomblob(150))), i FROM n;
"""


def dump(source: Path, out: Path) -> None:
    with closing(sqlite3.connect(source)) as plain, gzip.open(out, "wt", COMPRESSION) as text:
        text.writelines(plain.iterdump())


async def measure(folder: Path, rows: int) -> str:
    source = Database(f"sqlite:///{folder}/source.db")
    async with source.opened():
        await migrate(source)
    with closing(sqlite3.connect(folder / "source.db")) as plain:
        plain.executescript(FILL.format(rows=rows))
    marks = [time.process_time()]
    await back_up(source, folder / "backup")
    marks.append(time.process_time())
    await restore(Database(f"sqlite:///{folder}/copy.db"), folder / "backup")
    marks.append(time.process_time())
    dump(folder / "source.db", folder / "dump")
    marks.append(time.process_time())
    seconds = "".join(f"{end - start:9.1f}s" for start, end in pairwise(marks))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{rows:8,}{seconds}{peak:10.0f} MB"


if __name__ == "__main__":
    print("    rows    backup   restore  iterdump  peak memory")
    for size in SIZES:
        with TemporaryDirectory() as scratch:
            print(asyncio.run(measure(Path(scratch), size)))
