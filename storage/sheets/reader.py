from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from reasoning.authoring.cells import DecimalMark, listing
from reasoning.authoring.numbers import decimal_mark
from reasoning.authoring.tables import find_column, require_columns
from reasoning.errors import InputError
from storage.sheets import workbook
from storage.sheets.delimited import decode, find_separator, split_rows
from storage.sheets.layout import find_table
from storage.sheets.limits import MAX_BYTES, check_bytes

SAMPLE_ROWS = 500
OTHER_FORMATS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"PAR1", b"SQLite format")


def read_sheet(path: Path | str, sheet: str | None = None) -> pd.DataFrame:
    """A table as stripped text, indexed by the file's own row numbers."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    return parse_sheet(data, Path(path).name, sheet)


def parse_sheet(data: bytes, filename: str, sheet: str | None = None) -> pd.DataFrame:
    """The same for an upload. `sheet` names one of a workbook's sheets."""
    check_bytes(len(data))
    if data.startswith(OTHER_FORMATS):
        raise InputError("This file is not a table. Use CSV, TSV, xlsx or Orange's .tab.")
    remarks, sheets = [], []
    if data.startswith(workbook.SIGNATURES):
        worksheet = workbook.convert(data, sheet)
        text, separator = worksheet.csv, ","
        sheets = [worksheet.name, *worksheet.others]
        if worksheet.others and not sheet:
            others = listing(worksheet.others, "or")
            remarks.append(f"The table is from the sheet “{worksheet.name}”, not {others}.")
    else:
        text = decode(data)
        separator = find_separator(text)
    table, clues = find_table(split_rows(text, separator), filename.lower().endswith(".tab"))
    table.attrs["clues"] = replace(
        clues,
        decimal=_decimal_mark(table, separator),
        sheets=tuple(sheets),
        remarks=(*remarks, *clues.remarks),
    )
    return table


def pick_columns(
    frame: pd.DataFrame, required: Iterable[str], optional: Iterable[str] = ()
) -> pd.DataFrame:
    """The named columns under the names asked for. Absent optional ones are left out."""
    found = require_columns(frame, [*required, *(n for n in optional if find_column(frame, n))])
    return frame[list(found.values())].set_axis(list(found), axis="columns")


def _decimal_mark(table: pd.DataFrame, separator: str) -> DecimalMark | None:
    """Programs that separate cells by commas do so because their decimal mark is a point."""
    sample = table.iloc[:: max(1, len(table) // SAMPLE_ROWS)]
    return decimal_mark(sample.to_numpy().ravel().tolist()) or ("." if separator == "," else None)
