"""Text with separators, as rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import chardet

from reasoning.errors import InputError
from storage.sheets.limits import (
    MAX_COLUMNS,
    MAX_EXTRA_ROWS,
    MAX_MARGIN,
    MAX_ROWS,
    check_columns,
    check_rows,
)

Rows = dict[int, list[str]]
"""The rows that are not empty, by their numbers in the file."""

SEPARATORS = "\t;,|"
SAMPLE_CHARACTERS = 2**18
SAMPLE_ROWS = 200
SHARED_CELLS = 100_000
# What spreadsheets save in. A longer list only gives a few accents more ways to be misread.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp932", "cp949", "gb18030", "big5"),
)
INVISIBLE = re.compile("[\0\ufeff\u200b\x1a]")
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
TEXT_GUARD = re.compile(r"'(?=[-=+@])")


def decode(data: bytes) -> str:
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    try:
        return data.decode(guess["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise InputError("The file is not text. Save the table as xlsx or CSV UTF-8.") from None


def find_separator(text: str) -> str:
    """The separator that splits the largest share of rows into equally many cells."""
    sample = text[:SAMPLE_CHARACTERS]
    if declared := re.match(r'\ufeff?"?sep=([^\s"]|\t)"?[\r\n]', sample):
        return declared[1]

    def regularity(separator: str) -> float:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
            widths.update(map(len, islice(rows, SAMPLE_ROWS)))
        return max((n / widths.total() for width, n in widths.items() if width > 1), default=0)

    best = max(SEPARATORS, key=regularity)
    return best if regularity(best) else ","


def split_rows(text: str, separator: str) -> Rows:
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    quoted = separator != "\t" or _quotes_enclose_cells(text)
    if text.count("\n") + text.count("\r") > MAX_ROWS:
        # Counted before anything is kept, so that a refusal takes little memory.
        for count, _ in enumerate(_records(text, separator, quoted), start=1):
            check_rows(count, MAX_EXTRA_ROWS)
    guarded = TEXT_GUARD.search(text) is not None
    rows: Rows = {}
    shared: dict[str, str] = {}
    for number, record in _records(text, separator, quoted):
        cells = list(map(str.strip, record))
        if guarded:
            cells = [cell[1:] if TEXT_GUARD.match(cell) else cell for cell in cells]
        if len(shared) > SHARED_CELLS:
            shared.clear()
        rows[number] = list(map(shared.setdefault, cells, cells))
    return rows


def _records(text: str, separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    # Strict reading catches a quotation mark that would swallow the rest of the file. It would
    # also refuse the harmless spaces after a closing one.
    text = re.sub(rf'"(?<!"") +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    reader = csv.reader(
        io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, record in enumerate(reader, start=1):
            if "".join(record).strip():
                yield number, _within_limit(record)
    except csv.Error as error:
        cause = "a very long cell, or " if "limit" in str(error) else ""
        raise InputError(f"Row {number + 1} has {cause}a quotation mark out of place.") from None


def _within_limit(record: list[str]) -> list[str]:
    """Spreadsheets pad rows with empty cells, which do not count as columns."""
    if len(record) > MAX_COLUMNS + MAX_MARGIN:
        if "".join(record[MAX_COLUMNS + MAX_MARGIN :]).strip():
            check_columns(len(record))
        return record[: MAX_COLUMNS + MAX_MARGIN]
    return record


def _quotes_enclose_cells(text: str) -> bool:
    """Spreadsheets quote the cells of a TSV, but in one that a script wrote, quotes are text."""
    opened = re.finditer(r'"(?<![^\t\r\n]")(?:((?:[^"]++|"")*+)" *(?![^\t\r\n]))?', text)
    tabs_in_row = max(1, text.count("\t", 0, text.find("\n")))

    def swallows_a_row(cell: str) -> bool:
        return "\n" in cell and cell.count("\t") >= tabs_in_row

    return all(cell[1] is not None and not swallows_a_row(cell[1]) for cell in opened)
