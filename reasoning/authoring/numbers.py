"""Numbers as people write them: 1.234,5, €1,200, (40), 12 %, 3.5 kg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reasoning.authoring.cells import MISSING, DecimalMark, clues, distinct_cells, fold, locate
from reasoning.errors import InputError

MAX_LENGTH = 60
NEARLY_ALL = 0.9
SCALE_GAP = 10
"""Halfway, as a factor, between a percentage without its sign and a fraction."""
GAPS = MISSING | {"none", "unknown", "missing", "not available", "no data", "nd", "n.d"}
INFINITE = frozenset({"inf", "infinity", "∞"})

# Ł is the pound sign of a Western file that was taken for a Central European one.
SYMBOL = r"[A-Z]{0,2}\$|[€£Ł¥₹₽₩₺₪₴%]|EUR|USD|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč"
NUMBER = re.compile(
    rf"(?P<bound>[<>]=?|[≤≥])? ?(?P<sign>[-+−–(])? ?(?P<before>{SYMBOL})? ?(?P<inner>[-+−–(])?"
    r"(?P<figure>(?P<digits>[0-9](?:[0-9.,'’ ]*[0-9.,])?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?)"
    rf"(?P<trailing>[-+])?\)? ?"
    rf"(?:(?P<after>{SYMBOL})|(?P<word>(?:°|[^\W\d_])(?:[^\W\d_]|/)*[23]?))?\)?"
)
DIGITS: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(r"([0-9]*|[1-9][0-9]{0,2}([,'’ ][0-9]{2,3})*[,'’ ][0-9]{3})(\.[0-9]*)?"),
    ",": re.compile(r"([0-9]*|[1-9][0-9]{0,2}([.'’ ][0-9]{3})+)(,[0-9]*)?"),
}
TO_PYTHON = {".": str.maketrans("", "", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}
# Cells that differ only in their non-zero digits are written alike, so one is parsed for all.
TO_SHAPE = str.maketrans("123456789", "222222222")
NOT_PLAIN = re.compile(r"[^-+.0-9eE]")


@dataclass(frozen=True, slots=True)
class Notation:
    """How a number is written."""

    figure: slice
    sign: int
    marks: tuple[DecimalMark, ...]
    """The decimal marks that make sense of it."""
    ambiguous: bool
    symbol: str
    word: str
    bound: str
    """As in ">20" or "3+"."""


@dataclass(frozen=True, eq=False)
class Numbers:
    values: NDArray[np.float64]
    unreadable: NDArray[np.bool_]
    """Rows that hold neither a number in the column's unit nor a sign of a missing one."""
    ambiguous: NDArray[np.bool_]
    bounded: NDArray[np.bool_]
    unit: str = ""


@lru_cache(maxsize=4096)
def notation(cell: str) -> Notation | None:
    found = NUMBER.fullmatch(cell) if len(cell) <= MAX_LENGTH else None
    if not found or cell.count("(") != cell.count(")"):
        return None
    part = found.groupdict("")
    signs = part["sign"] + part["inner"] + part["trailing"].strip("+")
    marks = tuple(mark for mark, digits in DIGITS.items() if digits.fullmatch(part["digits"]))
    if len(signs) > 1 or not marks:
        return None
    return Notation(
        figure=slice(*found.span("figure")),
        sign=-1 if signs.strip("+") else 1,
        marks=marks,
        ambiguous=len(marks) > 1 and any(mark in part["digits"] for mark in marks),
        symbol=(part["before"] or part["after"]).replace("Ł", "£"),
        word=part["word"],
        bound=part["bound"] or part["trailing"].strip("-"),
    )


def is_number(cell: str) -> bool:
    """Whether a cell is a number beyond doubt, which "3rd" and "2b" are not."""
    written = notation(_shape(unicodedata.normalize("NFKC", cell[: MAX_LENGTH + 1])))
    return written is not None and not written.word


def decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark of most of the cells that can be read in only one way."""
    shapes = (_shape(unicodedata.normalize("NFKC", c)) for c in cells if "." in c or "," in c)
    votes = Counter(n.marks[0] for n in map(notation, shapes) if n and len(n.marks) == 1)
    return votes.most_common(1)[0][0] if votes else None


def read_numbers(column: "pd.Series[str]") -> NDArray[np.float64]:
    """A column's numbers, with NaN where one is missing, or an error that names the row."""
    numbers = scan_numbers(column)
    if doubt := doubt_about(column, numbers):
        raise InputError(doubt)
    return numbers.values


def doubt_about(column: "pd.Series[str]", numbers: Numbers) -> str | None:
    if numbers.ambiguous.any():
        return (
            f"{locate(column, numbers.ambiguous)} could have a decimal mark or a thousands "
            "separator. Save the table without thousands separators, or as xlsx."
        )
    if numbers.unreadable.any():
        unit = f" in {numbers.unit}" if numbers.unit else ""
        return f"{locate(column, numbers.unreadable)} is not a number{unit}."
    return None


def off_scale(column: "pd.Series[str]", numbers: Numbers, unit: str) -> NDArray[np.bool_]:
    """Where 0.12 stands among cells like 15%, or 1.5 among 120%, the rows of the rarer kind.

    A dictionary's `unit` can settle what they mean.
    """
    sizes, none = np.abs(numbers.values), np.zeros(len(column), dtype=bool)
    if numbers.unit != "%" or unit == "fraction":
        return none
    has_sign = column.str.contains("%", regex=False).to_numpy(dtype=bool)
    signed, bare = has_sign & (sizes > 0), ~has_sign & (sizes > 0)
    if not (signed.any() and bare.any()):
        return none
    are_fractions = sizes[bare].max() <= 1 < sizes[signed].max()
    are_far_smaller = np.median(sizes[signed]) > SCALE_GAP * np.quantile(sizes[bare], NEARLY_ALL)
    if not (are_fractions or are_far_smaller):
        return none
    return bare if bare.sum() <= signed.sum() else signed


def scan_numbers(column: "pd.Series[str]") -> Numbers:
    """Whatever numbers a column holds.

    "1,234" is read as the rest of its column is written, or else as the rest of its table.
    """
    mark = clues(column).decimal
    if (plain := _plain(column, mark)) is not None:
        return Numbers(plain, *np.zeros((3, len(column)), dtype=bool))
    cells, codes = distinct_cells(column)
    cells = [unicodedata.normalize("NFKC", cell[: MAX_LENGTH + 1]) for cell in cells]
    shapes, shape_of = distinct_cells(pd.Series([_shape(cell) for cell in cells], dtype=object))
    rows = shape_of[codes]
    notations, unit = _in_one_unit([notation(shape) for shape in shapes], np.bincount(rows))
    evidence = {n.marks[0] for n in notations if n and len(n.marks) == 1}
    mark = evidence.pop() if len(evidence) == 1 else mark
    values = [
        _value(cell, written, mark) if (written := notations[shape]) else np.nan
        for cell, shape in zip(cells, shape_of.tolist(), strict=True)
    ]
    unreadable = [not (n or _is_gap(shape)) for n, shape in zip(notations, shapes, strict=True)]
    return Numbers(
        values=_finite(np.array(values))[codes],
        unreadable=np.array(unreadable, dtype=bool)[rows],
        ambiguous=np.array([bool(n and n.ambiguous and not mark) for n in notations])[rows],
        bounded=np.array([bool(n and n.bound) for n in notations])[rows],
        unit=unit,
    )


def _plain(column: "pd.Series[str]", mark: DecimalMark | None) -> NDArray[np.float64] | None:
    """The quick way, for a column that a program wrote."""
    cells = np.asarray(column, dtype=object)
    text = "".join(cells.tolist())
    if NOT_PLAIN.search(text) or (mark != "." and "." in text):
        return None
    try:
        return _finite(np.where(cells == "", "nan", cells).astype(np.float64))
    except ValueError:
        return None


def _in_one_unit(
    notations: list[Notation | None], uses: NDArray[np.intp]
) -> tuple[list[Notation | None], str]:
    """Without those in another unit than most. A symbol may be left off; "5k" is not "5"."""
    words: Counter[str] = Counter()
    symbols: Counter[str] = Counter()
    for written, count in zip(notations, uses.tolist(), strict=True):
        if written:
            words[_singular(written.word)] += count
            symbols[written.symbol] += count if written.symbol else 0
    word = max(words, key=words.__getitem__, default="")
    symbol = max(symbols, key=symbols.__getitem__, default="")
    kept = [
        n if n and _singular(n.word) == word and n.symbol in ("", symbol) else None
        for n in notations
    ]
    return kept, symbol or max((n.word for n in kept if n), key=len, default="")


def _value(cell: str, written: Notation, mark: DecimalMark | None) -> float:
    figure = cell[written.figure].translate(
        TO_PYTHON[mark if mark in written.marks else written.marks[0]]
    )
    value = written.sign * float(figure)
    if written.bound not in ("<", ">"):
        return value
    # The nearest number past the bound, so that ">20" is over 20.
    decimals = len(figure.partition(".")[2])
    return round(value + (1 if written.bound == ">" else -1) * 0.1**decimals, decimals)


def _shape(cell: str) -> str:
    # A final digit may be part of a unit such as m3.
    return cell if cell[-2:-1].isalpha() else cell.translate(TO_SHAPE)


def _singular(word: str) -> str:
    return word.lower().removesuffix("s") if len(word) > 2 else word


def _is_gap(shape: str) -> bool:
    key = fold(re.sub(SYMBOL, "", shape))
    return key in GAPS or key.lstrip("+-") in INFINITE


def _finite(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.where(np.isfinite(values), values + 0.0, np.nan)
