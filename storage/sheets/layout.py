"""Finding the table among the titles, units, totals and footnotes that surround it."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from reasoning.authoring.cells import Clues, fold, listing
from reasoning.authoring.numbers import GAPS, is_number
from reasoning.errors import InputError
from storage.sheets.delimited import Rows
from storage.sheets.limits import MAX_EXTRA_ROWS, check_columns, check_rows
from storage.sheets.orange import read_orange_header

SAMPLE_ROWS = 100
HEADER_FULLNESS = 0.75
"""A header fills at least this share of the cells that a full row does."""
DETAIL = re.compile(r".*:|sep=.?|(exported|generated|created|printed)( (on|at|by))?", re.IGNORECASE)
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|average|avg|mean|median|count):?", re.IGNORECASE)
FOOTNOTE = re.compile(r"(sources?|notes?|total)\b|[*#`©]|\(?\d+ rows", re.IGNORECASE)
BRACKETED = re.compile(r"[(\[].*[)\]]")


def find_table(rows: Rows, is_orange: bool) -> tuple[pd.DataFrame, Clues]:
    """The table in a sheet, whose `rows` it uses up."""
    if not rows:
        raise InputError("The file is empty.")
    top = _header_row(rows)
    titles = [rows.pop(number) for number in list(rows) if number < top]
    remarks = [f"Row {top} is the header, and what is above it is left out."] if titles else []
    empty = _empty_rows(rows, top)
    header = [" ".join(cell.split()) for cell in rows.pop(top)]
    header, clues = read_orange_header(header, rows, top, is_orange)
    remarks += _drop_footer(rows, len(header))
    table = _frame(header, rows)
    if units := _units(table):
        remarks.append(f"Row {table.index[0]} is taken for the columns' units.")
        table, clues = table.iloc[1:], replace(clues, units=units)
    remarks += empty
    if table.empty:
        raise InputError("The table has a header and no rows.")
    check_rows(len(table))
    _check_header(table, top)
    return table, replace(clues, remarks=tuple(remarks))


def _empty_rows(rows: Rows, top: int) -> list[str]:
    """A remark on those that stand between the header and the last row."""
    count = max(rows) - top + 1 - len(rows)
    if not count:
        return []
    first = next(expected for expected, number in enumerate(rows, top) if number != expected)
    if count > 1:
        return [f"{count:,} empty rows are left out. The first is row {first}."]
    return [f"Row {first} is empty, and is left out."]


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _header_row(rows: Rows) -> int:
    sample = dict(islice(rows.items(), SAMPLE_ROWS))
    full = float(np.quantile([len(_filled(row)) for row in sample.values()], 0.75, method="higher"))

    def could_be_header(number: int) -> bool:
        row = rows[number]
        names = _filled(row)
        if not any(map(is_number, rows.get(number + 1, []))):
            names = list(dict.fromkeys(names))  # A group's name may stand over each of its columns.
        unnamed_index = len(names) > 1 and not row[0]
        is_detail = len(names) <= 2 and DETAIL.fullmatch(names[0])
        return not is_detail and len(names) + unnamed_index >= HEADER_FULLNESS * full

    candidates = filter(could_be_header, islice(sample, min(MAX_EXTRA_ROWS, (len(rows) + 1) // 2)))
    top = next(candidates, next(iter(rows)))
    # Group names leave gaps that the column names under them fill.
    below = rows.get(top + 1, [])
    gaps = [name for group, name in zip(rows[top][1:], below[1:], strict=False) if not group]
    if any(gaps) and not any(map(is_number, below)) and _mostly_numbers(rows, top + 2):
        return top + 1
    return top


def _mostly_numbers(rows: Rows, number: int) -> bool:
    cells = _filled(rows.get(number, []))
    return 2 * sum(map(is_number, cells)) > len(cells)


def _drop_footer(rows: Rows, width: int) -> tuple[str, ...]:
    remarks: list[str] = []
    while len(rows) > 1 and len(remarks) < MAX_EXTRA_ROWS:
        last = next(reversed(rows))
        label, *rest = _filled(rows[last])
        column = rows[last].index(label)
        if rest:
            is_footer = bool(SUMMARY.fullmatch(label)) and all(map(is_number, rest))
        else:
            apart = last - 1 not in rows or len(rows[last]) == 1 or FOOTNOTE.match(label)
            is_footer = width > 1 and bool(apart) and not is_number(label)
            is_footer &= width > 2 or bool(FOOTNOTE.match(label))
        if not is_footer or sum(row[column : column + 1] == [label] for row in rows.values()) > 1:
            break
        remarks.append(f"Row {last}, {listing([label])}, is left out as a total or a footnote.")
        del rows[last]
    return tuple(reversed(remarks))


def _frame(header: list[str], rows: Rows) -> pd.DataFrame:
    width = len(header)
    for number, row in list(rows.items()):
        if any(row[width:]):
            raise InputError(
                f"Row {number} has {len(row)} cells, but the header has {width}. "
                "A cell that holds the separator must be in quotation marks."
            )
        if len(row) != width:
            rows[number] = row[:width] + [""] * (width - len(row))
        elif row == header:
            del rows[number]
    cells = np.array(list(rows.values()), dtype=object).reshape(len(rows), width)
    numbers = list(rows)
    rows.clear()
    used = [i for i, name in enumerate(header) if name or any(cells[:, i])]
    check_columns(len(used))
    names = [header[i] or f"column {i + 1}" for i in used]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(
            f"Several columns are called {listing(repeated)}. "
            "The header must give each column a name of its own."
        )
    columns = {name: cells[:, i] for name, i in zip(names, used, strict=True)}
    return pd.DataFrame(columns, index=numbers, dtype=str)


def _numeric_columns(table: pd.DataFrame) -> set[str]:
    sample = table.head(SAMPLE_ROWS)
    given = {name: _filled(sample[name].tolist()) for name in table.columns}
    return {name for name, cells in given.items() if sum(map(is_number, cells)) > 0.8 * len(cells)}


def _units(table: pd.DataFrame) -> dict[str, str]:
    """The units that a first row such as ",mm,(g)," gives its columns."""
    if len(table) < 2:
        return {}
    first = {name: table[name].iloc[0] for name in table.columns}
    units = {name: cell for name, cell in first.items() if fold(cell) not in GAPS}
    if any(map(is_number, units.values())):
        return {}
    numeric = _numeric_columns(table.iloc[1:])
    others = [cell for name, cell in units.items() if name not in numeric]
    if all(BRACKETED.fullmatch(cell) or fold(cell) in ("unit", "units") for cell in others):
        return {name: cell.strip("()[]") for name, cell in units.items() if name in numeric}
    return {}


def _check_header(table: pd.DataFrame, top: int) -> None:
    """A first row of numbers and labels that recur under it is data."""
    sample = table.head(SAMPLE_ROWS)
    names = table.columns.tolist()
    numbers = [name for name in names if is_number(name)]
    recurring = [name for name in names if (sample[name] == name).any()]
    like_data = len({*numbers, *recurring}) >= HEADER_FULLNESS * len(names)
    counts_up = numbers == [str(i) for i in range(len(numbers))] and len(numbers) > 2
    if like_data and (recurring or any("." in name for name in numbers)) and not counts_up:
        raise InputError(
            f"Row {top} looks like data. The table needs a header that names its columns."
        )
