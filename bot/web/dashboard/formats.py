"""Figures and long lists, as the pages show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from dialogue.durations import DAY, HOUR, MINUTE
from dialogue.wording import capital, counted

T = TypeVar("T")

PAGE = 50
NOTHING = "–"


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    number: int
    last: int


def page_of(rows: Sequence[T], wanted: str, size: int = PAGE) -> Page[T]:
    last = max(ceil(len(rows) / size), 1)
    number = next((n for n in range(1, last + 1) if str(n) == wanted), 1)
    return Page(rows[(number - 1) * size : number * size], number, last)


def percent(share: float | None) -> str:
    return NOTHING if share is None else f"{share:.0%}"


def points(share: float | None) -> str:
    return NOTHING if share is None else _with_minus(f"{round(share * 100):+d}")


def points_gained(share: float | None) -> str:
    """What stands under the figure."""
    return "point gained" if share and abs(round(share * 100)) == 1 else "points gained"


def decimal(value: float | None) -> str:
    return NOTHING if value is None else _with_minus(f"{value:.2f}")


def _with_minus(figure: str) -> str:
    return figure.replace("-", "−")


def ago(seconds: float) -> str:
    for size, unit in (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"):
        if seconds >= size:
            return f"{counted(int(seconds // size), unit)} ago"
    return "just now"


FORMATS = {
    f.__name__: f for f in (ago, capital, counted, decimal, page_of, percent, points, points_gained)
}
