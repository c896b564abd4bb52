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
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

MEMORY_CAP = 768 * 2**20
STYLE_SAMPLE_BYTES = 2**20
BUILT_IN_PERCENT_FORMATS = {"9", "10"}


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
    for row in rows(sheet, percent_columns(data, book.sheet_names.index(sheet.name))):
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


def rows(sheet: CalamineSheet, percent: set[int]) -> Iterator[list[object]]:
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
        for column in percent:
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


def percent_columns(data: bytes, position: int) -> set[int]:
    """The columns of an xlsx sheet that show 0.25 as 25%, which the library does not tell."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            styles, book, links = (
                ElementTree.fromstring(archive.read(f"xl/{part}"))
                for part in ("styles.xml", "workbook.xml", "_rels/workbook.xml.rels")
            )
            sheet = book.findall("{*}sheets/*")[position]
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            path = {each.get("Id"): each.attrib["Target"] for each in links}[link]
            with archive.open("xl/" + path.removeprefix("/xl/")) as member:
                markup = member.read(STYLE_SAMPLE_BYTES).decode(errors="ignore")
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError):
        return set()
    formats = BUILT_IN_PERCENT_FORMATS | {
        each.attrib["numFmtId"]
        for each in styles.findall("{*}numFmts/*")
        if "%" in re.sub(r'"[^"]*"|\\.', "", each.get("formatCode", ""))
    }
    percent_styles = {
        position
        for position, style in enumerate(styles.findall("{*}cellXfs/*"))
        if style.get("numFmtId") in formats
    }
    return columns_mostly_in(percent_styles, markup)


def columns_mostly_in(styles: set[int], markup: str) -> set[int]:
    """The columns in which most numbers have one of these styles."""
    votes: Counter[str] = Counter()
    for letters, attributes in re.findall(r'<c r="([A-Z]+)\d+"([^>]*)(?<!/)>', markup):
        is_number = 't="' not in attributes.replace('t="n"', "")
        if is_number:
            style = re.search(r'\bs="(\d+)"', attributes)
            votes[letters] += 1 if style and int(style[1]) in styles else -1
    return {column_position(letters) for letters, lead in votes.items() if lead > 0}


def column_position(letters: str) -> int:
    """A is 0, and AA is 26."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


if __name__ == "__main__":
    with suppress(ValueError):  # A lower cap is already in force.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
    main(int(sys.argv[1]), sys.argv[2])
    sys.stdout.flush()
