import csv
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import TextIO

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


def row_writer(out: TextIO) -> Callable[[Iterable[object]], None]:
    """Writes CSV rows in which no text can become a spreadsheet formula."""
    writer = csv.writer(out)

    def write(cells: Iterable[object]) -> None:
        writer.writerow(map(_inert, cells))

    return write


def timestamp(at: float | None) -> str:
    return "" if at is None else datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


def _inert(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{cell}" if risky else cell
