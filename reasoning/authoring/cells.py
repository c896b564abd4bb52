"""What a column of text says: numbers as people write them, labels, and missing values."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reasoning.errors import InputError

DecimalMark = Literal[".", ","]

# "None" and "unknown" are answers in a column of labels, and gaps only among numbers.
MISSING = frozenset(
    {
        "",
        "?",
        "na",
        "n/a",
        "n.a.",
        "n.a",
        "nan",
        "null",
        "<na>",
        "-",
        "--",
        "–",
        "—",
        ".",
        "..",
        "\\n",
    }
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
MISSING_NUMBER = MISSING | {"none", "unknown", "missing", "not available", "inf", "-inf", "~"}

CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹₽₩₺₪₴]|EUR|USD|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč"
NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−–])?\s?(?P<before>{CURRENCY}|%)?\s?(?P<inner>[-+−–(])?\s?"
    r"(?P<digits>[0-9][0-9.,'’\s]*?|[.,][0-9]+)(?P<exponent>[eE][-+]?[0-9]+)?"
    rf"(?P<trailing>-)?(?P<shut>\))?\s?(?P<after>{CURRENCY}|%)?(?P<close>\))?"
)
DIGITS = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}'’\s][0-9]{{2,3}})*[{group}'’\s][0-9]{{3}})"
        rf"(?:[{mark}][0-9]*)?"
    )
    for mark, group in (".,", ",.")
}
NOT_PLAIN = re.compile(r"[^-+.0-9eE]")
MAX_NUMBER_LENGTH = 60


@dataclass(frozen=True)
class Number:
    """A cell's value if its decimal mark is a point, and if it is a comma."""

    with_point: float | None
    with_comma: float | None
    unit: str

    @property
    def mark(self) -> DecimalMark | None:
        """The decimal mark, if only one makes sense of the cell."""
        return "," if self.with_point is None else "." if self.with_comma is None else None


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]
    codes: NDArray[np.intp]
    """Each row's position in `names`, or -1 where it is missing."""


def fold(text: str) -> str:
    """The form in which labels are compared: without letter case or stray spaces."""
    return " ".join(text.split()).casefold()


def fold_heading(text: str) -> str:
    """The form in which column names are compared: "Net sales" is `net_sales`."""
    return fold(re.sub(r"[-_.]", " ", text)) or text


def parse_number(cell: str) -> Number | None:
    found = NUMBER.fullmatch(cell) if len(cell) <= MAX_NUMBER_LENGTH else None
    if not found or cell.count("(") != cell.count(")"):
        return None
    signs = "".join(found[part] or "" for part in ("open", "sign", "inner", "trailing"))
    if len(signs) > 1:
        return None
    sign, digits = "-" if signs.strip("+") else "", found["digits"].strip()
    point, comma = (
        float(
            sign + re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".") + (found["exponent"] or "")
        )
        if shape.fullmatch(digits)
        else None
        for mark, shape in DIGITS.items()
    )
    if point is None and comma is None:
        return None
    return Number(point, comma, found["before"] or found["after"] or "")


def decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark used by most of the cells that can be read in only one way."""
    votes = Counter(n.mark for cell in cells if (n := parse_number(cell)) and n.mark)
    return votes.most_common(1)[0][0] if votes else None


def read_numbers(column: "pd.Series[str]") -> NDArray[np.float64]:
    """A column's numbers, with NaN where one is missing.

    "1,234" is read as the rest of its column is written, or else the rest of its table, whose
    mark the sheet reader leaves in `attrs["decimal"]`. If neither tells, it is an error.
    """
    codes, distinct = pd.factorize(column.to_numpy(dtype=object))
    cells = np.asarray(distinct, dtype=object)
    given = np.array([cell.lower() not in MISSING_NUMBER for cell in cells], dtype=bool)
    numbers = np.full(len(cells), np.nan)
    plain = _plain_numbers(cells[given], column.attrs.get("decimal"))
    numbers[given] = _written_numbers(cells[given].tolist(), column) if plain is None else plain
    return np.where(np.isfinite(numbers), numbers, np.nan)[codes]


def read_labels(column: "pd.Series[str]") -> Labels:
    """A column's labels in alphabetical order, each in its commonest spelling."""
    codes, distinct = pd.factorize(column.to_numpy(dtype=object))
    cells: list[str] = [" ".join(cell.split()) for cell in distinct]
    missing = _missing_labels(cells)
    uses: Counter[str] = Counter()
    for cell, count in zip(cells, np.bincount(codes).tolist(), strict=True):
        uses[cell] += count
    spelling = {cell.casefold(): cell for cell, _ in reversed(uses.most_common())}
    keys = sorted(spelling.keys() - missing)
    position = {key: index for index, key in enumerate(keys)}
    recode = np.array([position.get(cell.casefold(), -1) for cell in cells], dtype=np.intp)
    return Labels(tuple(spelling[key] for key in keys), recode[codes])


def _missing_labels(cells: list[str]) -> frozenset[str]:
    """Beside "+", "-" is an answer; so is "NA" among codes such as "EU" and "APAC"."""
    others = [cell for cell in cells if cell.casefold() not in MISSING]
    answers = {"-", "--"} if "+" in others else set()
    if {"EU", "EMEA", "APAC", "SA", "LATAM", "ZA"} & set(others):
        answers.add("na")
    return MISSING - answers


def _plain_numbers(cells: NDArray[np.object_], mark: str | None) -> NDArray[np.float64] | None:
    """The quick way, for columns that a program wrote."""
    text = "".join(cells)
    if NOT_PLAIN.search(text) or (mark == "," and "." in text):
        return None
    try:
        return cells.astype(np.float64)
    except ValueError:
        return None


def _written_numbers(cells: list[str], column: "pd.Series[str]") -> list[float]:
    numbers = []
    for cell in cells:
        if (number := parse_number(cell)) is None:
            raise InputError(f"{locate(column, cell)} is not a number.")
        numbers.append(number)
    marks = {number.mark for number in numbers} - {None}
    mark = marks.pop() if len(marks) == 1 else column.attrs.get("decimal")
    values = []
    for cell, number in zip(cells, numbers, strict=True):
        point, comma = number.with_point, number.with_comma
        if mark is None and number.mark is None and "," in cell:
            raise InputError(
                f"{locate(column, cell)} could be {point:g} or {comma:g}. "
                "Save the column without thousands separators, or with a decimal point."
            )
        value = comma if (number.mark or mark) == "," else point
        values.append(np.nan if value is None else value)
    return values


def locate(column: "pd.Series[str]", cell: str) -> str:
    """The start of a message about a cell."""
    return f"Row {column.index[column == cell][0]}, column “{column.name}”: “{cell[:60]}”"
