import csv
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import TextIO

FORMULA_STARTS = frozenset("=+-@\t\r\n＝＋－＠")


def row_writer(out: TextIO) -> Callable[[Iterable[object]], None]:
    """Writes CSV rows in which no text can become a spreadsheet formula."""
    writer = csv.writer(out)

    def write(cells: Iterable[object]) -> None:
        writer.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in cells])

    return write


def timestamp(at: float | None) -> str:
    return "" if at is None else datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


def _inert(text: str) -> str:
    return f"'{text}" if text.lstrip(" ")[:1] in FORMULA_STARTS else text
