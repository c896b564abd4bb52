import csv
import io
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from reasoning.authoring.tables import find_column, require_columns


def read_sheet(path: Path | str) -> pd.DataFrame:
    """A table as stripped text, indexed by the file's own row numbers."""
    return parse_sheet(Path(path).read_bytes(), Path(path).name)


def parse_sheet(data: bytes, filename: str) -> pd.DataFrame:
    text = data.decode("utf-8-sig")
    tabs = "\t" in text.partition("\n")[0]
    quoting = csv.QUOTE_NONE if tabs else csv.QUOTE_MINIMAL
    reader = csv.reader(io.StringIO(text), delimiter="\t" if tabs else ",", quoting=quoting)
    header, *rows = ([cell.strip() for cell in row] for row in reader if row)
    return pd.DataFrame(rows, columns=header, index=range(2, len(rows) + 2))


def pick_columns(
    frame: pd.DataFrame, required: Iterable[str], optional: Iterable[str] = ()
) -> pd.DataFrame:
    """The named columns under the names asked for. Absent optional ones are left out."""
    found = require_columns(frame, [*required, *(n for n in optional if find_column(frame, n))])
    return frame[list(found.values())].set_axis(list(found), axis="columns")
