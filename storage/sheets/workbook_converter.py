"""Reads a workbook from standard input; prints a line of JSON, then one sheet as CSV.

`workbook.py` runs this file as a script. It imports nothing of Rebut's, to start quickly.
"""

import csv
import io
import json
import re
import resource
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import IO
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

MEMORY_CAP = 768 * 2**20
CHUNK_BYTES = 2**20
BUILT_IN_PERCENT_FORMATS = {"9", "10"}
STYLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]*? s="([0-9]+)"')

Cells = Mapping[int, list[int]]
"""The columns in each row, both counted from 0."""


def main(max_bytes: int, wanted: str) -> None:
    data = sys.stdin.buffer.read()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    chosen = [name for name in names if wanted.casefold() in ("", name.casefold())]
    if not chosen:
        print(json.dumps({"name": None, "others": names}))
        return
    sheet = main_sheet(book, chosen)
    print(json.dumps({"name": sheet.name, "others": [n for n in names if n != sheet.name]}))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in rows(sheet, percent_cells(data, book.sheet_names.index(sheet.name))):
        max_bytes -= writer.writerow(row)
        if max_bytes < 0:
            break  # What has been written is enough to be refused.


def main_sheet(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet, unless a later one is so much larger that the first must be notes."""
    sheets = (book.get_sheet_by_name(name, load_merged_cells=True) for name in names)
    best = next(sheets)
    for sheet in sheets:
        if sheet.height * (sheet.width - 1) > 2 * best.height * (best.width - 1):
            best = sheet
    return best


def rows(sheet: CalamineSheet, percent: Cells) -> Iterator[list[object]]:
    if sheet.start is None:
        return
    left = sheet.start[1]
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        merged.setdefault(top, []).append((column - left, bottom))
    carried: dict[int, tuple[object, int]] = {}
    for number, cells in enumerate(sheet.iter_rows()):
        row: list[object] = [
            repr(cell).removesuffix(".0") if type(cell) is float else cell for cell in cells
        ]
        for column in percent.get(number, ()):
            if 0 <= column - left < len(row) and type(share := cells[column - left]) is float:
                row[column - left] = f"{100 * share:.14g}%"
        # A cell merged down a column stands for each of its rows.
        for column, bottom in merged.get(number, ()):
            if 0 <= column < len(row):
                carried[column] = row[column], bottom
        for column, (value, bottom) in carried.items():
            if number <= bottom:
                row[column] = value
        yield row


def percent_cells(data: bytes, position: int) -> Cells:
    """The cells of an xlsx sheet that show 0.25 as 25%, which the library does not tell."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            styles, book, links = (
                ElementTree.fromstring(archive.read(f"xl/{part}"))
                for part in ("styles.xml", "workbook.xml", "_rels/workbook.xml.rels")
            )
            sheet = book.findall("{*}sheets/*")[position]
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            path = {each.get("Id"): each.attrib["Target"] for each in links}[link]
            with archive.open("xl/" + path.removeprefix("/xl/")) as markup:
                return cells_in(percent_styles(styles), markup)
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError):
        return {}


def percent_styles(styles: ElementTree.Element) -> list[int]:
    formats = BUILT_IN_PERCENT_FORMATS | {
        each.attrib["numFmtId"]
        for each in styles.findall("{*}numFmts/*")
        if "%" in re.sub(r'"[^"]*"|\\.', "", each.get("formatCode", ""))
    }
    return [
        position
        for position, style in enumerate(styles.findall("{*}cellXfs/*"))
        if style.get("numFmtId") in formats
    ]


def cells_in(styles: list[int], markup: IO[bytes]) -> Cells:
    """The cells that have one of these styles."""
    wanted, cells, cut_off = {b"%d" % style for style in styles}, defaultdict(list), b""
    while wanted and (chunk := markup.read(CHUNK_BYTES)):
        whole, _, cut_off = (cut_off[-CHUNK_BYTES:] + chunk).rpartition(b">")
        for letters, row, style in STYLED_CELL.findall(whole):
            if style in wanted:
                cells[int(row) - 1].append(column_position(letters))
    return cells


@cache
def column_position(letters: bytes) -> int:
    """A is 0, and AA is 26."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number - 1


if __name__ == "__main__":
    with suppress(ValueError):  # A lower cap is already in force.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
    main(int(sys.argv[1]), sys.argv[2])
    sys.stdout.flush()
