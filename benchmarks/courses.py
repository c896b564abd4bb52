"""`rebut course new` on large tables beside pandas' bare readers, and how fast it refuses."""

import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pandas as pd
from openpyxl.utils import get_column_letter

from storage.courses.fictional_companies import generate
from storage.courses.folder import BUNDLED, load_course
from storage.courses.packing import pack, unpack

ROWS = 100_000
SHEET = "xl/worksheets/sheet1.xml"
# The command is started by a small process, since a child inherits its parent's peak memory.
MEASURE = """
import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], capture_output=True).returncode
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


@dataclass(frozen=True)
class Run:
    succeeded: bool
    seconds: float
    megabytes: float


def run(*command: str) -> Run:
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *command], text=True)
    code, seconds, kilobytes = map(float, output.split())
    return Run(code == 0, seconds, kilobytes / 1024)


def course_new(table: Path) -> Run:
    rebut = str(Path(sys.executable).with_name("rebut"))
    return run(rebut, "course", "new", str(table), "--target=credit_score", f"--out={table}.d")


def write_workbook(path: Path, rows: str) -> None:
    """An empty workbook with these rows of XML put in, which is 20 times quicker than openpyxl."""
    empty = io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(path, "w") as book:
        for name in source.namelist():
            text = source.read(name).decode()
            if name == SHEET:
                text = f"{text.partition('<sheetData')[0]}<sheetData>{rows}</sheetData></worksheet>"
            book.writestr(name, text, zipfile.ZIP_DEFLATED, compresslevel=1)


def as_xml(table: pd.DataFrame) -> str:
    letters = [get_column_letter(column + 1) for column in range(len(table.columns))]

    def cell(place: str, value: object) -> str:
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    return "".join(
        f'<row r="{n}">{"".join(map(cell, (f"{letter}{n}" for letter in letters), row))}</row>'
        for n, row in enumerate([tuple(table.columns), *table.itertuples(index=False)], start=1)
    )


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def large_tables(folder: Path) -> None:
    table = generate(ROWS, seed=1)
    table.to_csv(folder / "plain.csv", index=False)
    table.to_csv(folder / "european.csv", index=False, sep=";", decimal=",")
    write_workbook(folder / "book.xlsx", as_xml(table))
    print(f"{ROWS:,} x {len(table.columns)}      CPU s     MB   pandas reads it in")
    for name, reader in {
        "plain.csv": "read_csv({!r})",
        "european.csv": "read_csv({!r}, sep=';', decimal=',')",
        "book.xlsx": "read_excel({!r}, engine='calamine')",
    }.items():
        ours = course_new(folder / name)
        peer = run(
            sys.executable, "-c", "import pandas; pandas." + reader.format(str(folder / name))
        )
        assert ours.succeeded
        assert peer.succeeded
        ratio = ours.seconds / peer.seconds
        print(
            f"{name:16}{ours.seconds:7.1f}{ours.megabytes:7.0f}{peer.seconds:7.1f} s ({ratio:.1f}x)"
        )


def refusals(folder: Path) -> None:
    (folder / "long.csv").write_text("a,b,credit_score\n" + "12,34,good\n" * 4_000_000)
    (folder / "wide.csv").write_text(("ab," * 5000 + "c\n") * 3000)
    corners = '<row r="1"><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'
    write_workbook(folder / "sparse.xlsx", corners)
    write_workbook(folder / "packed.xlsx", "<row><c><v>1</v></c></row>" * 10_000_000)
    print("\nrefused           CPU s     MB")
    for name in ("long.csv", "wide.csv", "sparse.xlsx", "packed.xlsx"):
        refusal = course_new(folder / name)
        assert not refusal.succeeded
        print(f"{name:16}{refusal.seconds:7.1f}{refusal.megabytes:7.0f}")


def stored_courses(folder: Path) -> None:
    print()
    for name in BUNDLED:
        print(f"load {name}: {1000 * seconds(lambda name=name: load_course(name)):.0f} ms")
    course = load_course(folder / "plain.csv.d")
    packed = pack(course)
    print(
        f"{ROWS:,} rows: pack {seconds(lambda: pack(course)):.2f} s, "
        f"unpack {seconds(lambda: unpack(packed)):.2f} s, {len(packed) / 2**20:.0f} MB"
    )


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        for part in (large_tables, refusals, stored_courses):
            part(Path(scratch))
