"""A table of text: how its cells are compared, and which of them are missing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

DecimalMark = Literal[".", ","]
Kind = Literal["number", "category"]

# "None" and "unknown" are not here: among labels they are answers.
MISSING = frozenset(
    {"", "?", "~", "-", "--", "na", "n/a", "n.a", "nan", "null", "<na>", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
REGIONS = frozenset({"eu", "emea", "apac", "sa", "latam", "za"})
TYPOGRAPHY = str.maketrans("‘’“”–—−", "''\"\"---")
NEEDLESS_DECIMALS = re.compile(r"^(-?[0-9]+)[.,]0{1,2}$")


@dataclass(frozen=True)
class Clues:
    """What a file says beyond its cells. The sheet reader leaves it in the table's `attrs`."""

    decimal: DecimalMark | None = "."
    """None if nothing in the file tells what 1.234 and 1,234 mean."""
    target: str | None = None
    ignored: tuple[str, ...] = ()
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    """A workbook's sheets, the one that was read first."""
    remarks: tuple[str, ...] = ()
    """What the reader left out, for the user to know."""


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]
    codes: NDArray[np.intp]
    """Each row's position in `names`, or -1 where it is missing."""


def clues(table: "pd.DataFrame | pd.Series[str]") -> Clues:
    found: Clues = table.attrs.get("clues", Clues())
    return found


def fold(label: str) -> str:
    """The form in which labels are compared: "Good." is "good", and "1.0" is "1"."""
    plain = " ".join(unicodedata.normalize("NFKC", label).split()).casefold().rstrip(".")
    plain = plain.translate(TYPOGRAPHY)
    return NEEDLESS_DECIMALS.sub(r"\1", plain)


def fold_heading(heading: str) -> str:
    """The form in which column names are compared: "Net sales" is `net_sales` and `netSales`."""
    return re.sub(r"[-_. ]", "", fold(heading)) or heading


def distinct_cells(column: "pd.Series[str]") -> tuple[list[str], NDArray[np.intp]]:
    """Each different cell once, and every row's position among them."""
    codes, cells = pd.factorize(np.asarray(column, dtype=object))
    return cells.tolist(), codes


def read_labels(column: "pd.Series[str]") -> Labels:
    """A column's labels in alphabetical order, each in its commonest spelling."""
    cells, codes = distinct_cells(column)
    keys = [fold(cell) for cell in cells]
    uses = Counter(dict(enumerate(np.bincount(codes).tolist())))
    spelling = {keys[index]: cells[index] for index, _ in reversed(uses.most_common())}
    given = sorted(spelling.keys() - _missing_among(set(keys)))
    position = {key: index for index, key in enumerate(given)}
    recode = np.array([position.get(key, -1) for key in keys], dtype=np.intp)
    names = (NEEDLESS_DECIMALS.sub(r"\1", " ".join(spelling[key].split())) for key in given)
    return Labels(tuple(names), recode[codes])


def locate(column: "pd.Series[str]", rows: NDArray[np.bool_]) -> str:
    """The start of a message about the first of some cells."""
    first = int(rows.argmax())
    return f"Row {column.index[first]}, column “{column.name}”: {listing([column.iloc[first]])}"


def listing(names: Iterable[str], conjunction: str = "and", most: int = 12) -> str:
    """Names in quotation marks, cut short enough for a message."""
    quoted = [f"“{name[:60]}”" for name in names]
    if len(quoted) > most:
        quoted[most:] = [f"{len(quoted) - most} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def _missing_among(keys: set[str]) -> frozenset[str]:
    """Beside "+", "-" is an answer. Beside "EU" or "APAC", "NA" is a place."""
    signs = {"-", "--"} if "+" in keys else set()
    return MISSING - signs - ({"na"} if keys & REGIONS else set())
