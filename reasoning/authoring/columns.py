"""What one column of a table is, before its class is looked at: its kind, name and unit."""

import re
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reasoning.authoring.cells import Kind, clues, distinct_cells, locate, read_labels
from reasoning.authoring.numbers import Numbers, doubt_about, off_scale, scan_numbers

MAX_CATEGORIES = 500
STRAY_TEXT_SHARE = 0.1
"""A column with no more text than this among its numbers is numeric, with mistakes."""
MANY_VALUES = 20
FEW_ROWS = 5

ID_WORDS = frozenset({"id", "uuid", "guid", "identifier"})
SERIAL_WORDS = frozenset({"no", "nr", "num", "number", "key", "code", "ref", "row", "#", "phone"})
DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?([-/.]) ?\d\d?\2 ?\d{2,4}|\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}"
    r"|[A-Za-z]{3,9} \d\d?, \d{4})([ T,].*)?"
)
UNIT_IN_NAME = re.compile(
    r"[ _]*[(\[](?:in )?([^\s()\[\]]{1,10})[)\]]$"
    r"|[ _](?:in[ _])?(mm|cm|km|kg|mg|g|ml|ms|eur|usd|gbp|pct|%)$",
    re.IGNORECASE,
)
UNIT_SIGNS = {"eur": "€", "usd": "$", "gbp": "£", "pct": "%", "percent": "%"}


class Unfit(StrEnum):
    """Why a column is set aside. Each value completes "... is set aside, because"."""

    EMPTY = "it is empty"
    CONSTANT = "it is the same for every case"
    ID = "it numbers the cases"
    TEXT = "it holds names or free text"
    DATE = "it holds dates"
    LEAK = "it gives the answer away"
    IGNORED = "the file marks it as no attribute"
    UNKNOWN = "the course's dictionary does not have it"
    CHOSEN = "you said so"


@dataclass(frozen=True, eq=False)
class Profile:
    kind: Kind
    values: NDArray[np.float64]
    """Numbers, or the positions of labels. NaN is missing."""
    unit: str = ""
    unfit: Unfit | None = None
    doubt: str | None = None
    """What must be settled before the column is used."""
    ambiguous: bool = False
    remark: str | None = None


@dataclass(frozen=True)
class Heading:
    name: str
    unit: str


def read_heading(heading: str) -> Heading:
    """ "BodyMass (g)" and `body_mass_g` are both the body mass, in g."""
    found = UNIT_IN_NAME.search(heading)
    stem, unit = heading, ""
    if found and found.start():
        stem, unit = heading[: found.start()], found[1] or found[2].lower()
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|_|(?<=[^\W\d])\.(?=[^\W\d]{2})", " ", stem)
    words = [word.lower() if word.istitle() and word[1:] else word for word in spaced.split()]
    return Heading(" ".join(words) or heading, unit_sign(unit))


def unit_sign(unit: str) -> str:
    return UNIT_SIGNS.get(unit.lower(), unit)


def profile(column: "pd.Series[str]", kind: Kind | None = None, unit: str = "") -> Profile:
    """The column as `kind`, or else as the kind it seems to be. A dictionary may know its unit."""
    if kind != "category":
        numbers = scan_numbers(column)
        if kind == "number" or _is_numeric(column, numbers):
            return _numeric(column, numbers, unit)
    labels = read_labels(column)
    given = int((labels.codes >= 0).sum())
    values = np.where(labels.codes < 0, np.nan, labels.codes)
    return Profile("category", values, unfit=_unfit_labels(str(column.name), labels.names, given))


def without_strays(column: "pd.Series[str]", unit: str) -> "pd.Series[str]":
    """With the cells that do not fit among its numbers left empty."""
    numbers = scan_numbers(column)
    return column.mask(numbers.unreadable | off_scale(column, numbers, unit), "")


def _is_numeric(column: "pd.Series[str]", numbers: Numbers) -> bool:
    readable = ~np.isnan(numbers.values)
    strays = int(numbers.unreadable.sum())
    distinct = len(pd.unique(numbers.values[readable]))
    # "<=50K" and ">50K" are labels, but "<1", 1, 2 ... ">20" are numbers.
    if not distinct or 3 * len(pd.unique(numbers.values[numbers.bounded])) > distinct:
        return False
    if any(re.fullmatch(r"0[0-9]{2,}", cell) for cell in column.head(100)):
        return False
    if not strays:
        return True
    words = len(distinct_cells(column[numbers.unreadable])[0])
    few = strays <= max(1, STRAY_TEXT_SHARE * readable.sum())
    return distinct > 2 * words and (few or distinct > MANY_VALUES)


def _numeric(column: "pd.Series[str]", numbers: Numbers, known_unit: str) -> Profile:
    doubt, ambiguous = doubt_about(column, numbers), bool(numbers.ambiguous.any())
    if (odd := off_scale(column, numbers, known_unit)).any():
        doubt = doubt or f"{locate(column, odd)} stands in a mix of percentages and fractions."
        numbers = scan_numbers(column.mask(odd, ""))  # lest a lone 12% give the column its unit
    remark = None
    if numbers.bounded.any():
        value = numbers.values[numbers.bounded][0]
        remark = f"{locate(column, numbers.bounded)} is read as {value:g}, and other bounds alike."
    heading, given = str(column.name), numbers.values[~np.isnan(numbers.values)]
    unit = numbers.unit or clues(column).units.get(heading) or read_heading(heading).unit
    if not unit and re.search(r"percent(age)?(?![a-z])", heading.lower()):
        unit = "%" if (np.abs(given) > 1).any() else "fraction"
    return Profile(
        "number",
        numbers.values,
        unit=unit_sign(unit),
        unfit=_unfit_numbers(heading, given),
        doubt=doubt,
        ambiguous=ambiguous,
        remark=remark,
    )


def _unfit_numbers(heading: str, given: NDArray[np.float64]) -> Unfit | None:
    distinct = len(pd.unique(given))
    if distinct < 2:
        return Unfit.CONSTANT if distinct else Unfit.EMPTY
    if (given % 1).any():
        return None
    if _named_as_id(heading, distinct, len(given)):
        return Unfit.ID
    if distinct < len(given) or distinct <= FEW_ROWS:
        return None
    # Whatever it is called, a column that counts the rows, with few gaps, says nothing of them.
    steps = np.diff(given)
    in_order = (steps > 0).all() and np.median(steps) == 1
    shuffled = np.ptp(given) < distinct and distinct > MANY_VALUES
    unnamed = re.fullmatch(r"index|idx|column 1|unnamed: 0", heading, re.IGNORECASE)
    return Unfit.ID if in_order or shuffled or unnamed else None


def _unfit_labels(heading: str, names: tuple[str, ...], given: int) -> Unfit | None:
    if len(names) < 2:
        return Unfit.CONSTANT if names else Unfit.EMPTY
    if all(DATE.fullmatch(name) for name in names[:MANY_VALUES]):
        return Unfit.DATE
    if _named_as_id(heading, len(names), given):
        return Unfit.ID
    all_differ = len(names) == given > FEW_ROWS
    most_differ = len(names) > max(given / 2, MANY_VALUES / 2)
    return Unfit.TEXT if all_differ or most_differ or len(names) > MAX_CATEGORIES else None


def _named_as_id(heading: str, distinct: int, given: int) -> bool:
    words = read_heading(heading).name.lower().rstrip(".").split() or [""]
    nearly_unique = distinct > max(0.95 * given, FEW_ROWS)
    if {words[0], words[-1]} & ID_WORDS:
        return nearly_unique or distinct > MANY_VALUES
    return nearly_unique and (words[-1] in SERIAL_WORDS or words[-1].endswith("#"))
