"""Reading a table of text as the cases that a dictionary describes."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reasoning.authoring import formula
from reasoning.authoring.cells import (
    fold,
    fold_heading,
    locate,
    parse_number,
    read_labels,
    read_numbers,
)
from reasoning.course import Cases, CourseSpec, Label
from reasoning.errors import InputError

UNKNOWN = -1
"""The label of a case whose class the table does not give."""

MAX_ID_LENGTH = 40

Columns = dict[str, NDArray[np.float64]]


def find_column(table: pd.DataFrame, name: str) -> str | None:
    """The table's own spelling of a column's name."""
    for same in (str, fold, fold_heading):
        found = [column for column in table.columns if same(column) == same(name)]
        if len(found) > 1:
            raise InputError(f"Both “{found[0]}” and “{found[1]}” could be the column “{name}”.")
        if found:
            return found[0]
    return None


def require_columns(table: pd.DataFrame, names: Iterable[str]) -> dict[str, str]:
    """The table's own spelling of each name."""
    found = {name: find_column(table, name) for name in names}
    if absent := [name for name, column in found.items() if column is None]:
        raise InputError(
            f"The table has no column {listing(absent, 'or')}. It has {listing(table.columns)}."
        )
    return {name: column for name, column in found.items() if column is not None}


def listing(names: Iterable[str], conjunction: str = "and", most: int = 12) -> str:
    quoted = [f"“{name[:60]}”" for name in names]
    if len(quoted) > most:
        quoted[most:] = [f"{len(quoted) - most} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def read_cases(
    table: pd.DataFrame, spec: CourseSpec, categories: Mapping[str, tuple[str, ...]]
) -> Cases:
    """Every row as a case. Labels outside `categories` are missing, and other classes `UNKNOWN`."""
    given = require_columns(
        table,
        (key for key, a in spec.attributes.items() if not a.formula or find_column(table, key)),
    )
    columns: Columns = {}
    for key, name in given.items():
        attribute = spec.attributes[key]
        if attribute.kind == "category":
            known = {value: attribute.values.get(value, Label()) for value in categories[key]}
            codes = match_labels(table[name], known)
            columns[key] = np.where(codes == UNKNOWN, np.nan, codes)
        else:
            columns[key] = _in_unit(table[name], attribute.unit)
    for key in formula_order(spec):
        if key not in columns:
            columns[key] = formula.evaluate(spec.attributes[key].formula, columns.__getitem__)
    target = find_column(table, spec.target)
    return Cases(
        ids=_ids(table, spec.id_column),
        attributes=tuple(spec.attributes),
        values=np.array([columns[key] for key in spec.attributes]).T,
        categories=categories,
        classes=tuple(spec.classes),
        labels=match_labels(table[target], spec.classes, spec.target)
        if target
        else np.full(len(table), UNKNOWN),
    )


def read_classified_cases(table: pd.DataFrame, spec: CourseSpec) -> Cases:
    """The rows that have a class, as the cases of a course."""
    categorical = [key for key, a in spec.attributes.items() if a.kind == "category"]
    names = require_columns(table, [spec.target, *categorical, *filter(None, [spec.id_column])])
    categories = {
        key: _categories(table[names[key]], spec.attributes[key].values) for key in categorical
    }
    cases = read_cases(table, spec, categories)
    target = table[names[spec.target]]
    if (strange := (cases.labels == UNKNOWN) & (read_labels(target).codes >= 0)).any():
        raise InputError(
            f"{locate(target, target[strange].iloc[0])} is none of the course's classes, "
            f"{listing(spec.classes)}."
        )
    cases = cases.take(cases.labels != UNKNOWN)
    if empty := [name for i, name in enumerate(cases.classes) if i not in cases.labels]:
        raise InputError(f"No row has the class {listing(empty, 'or')}.")
    if spec.id_column:
        _check_ids(cases, table[names[spec.id_column]])
    return cases


def match_labels(
    column: "pd.Series[str]", known: Mapping[str, Label], prefix: str = ""
) -> NDArray[np.intp]:
    """Each row's position in `known`, by key, name or synonym, which may start with `prefix`."""
    positions: dict[str, int] = {}
    for index, label in enumerate(known.values()):
        positions |= {_label_key(word): index for word in (*label.synonyms, label.name) if word}
    positions |= {_label_key(key): index for index, key in enumerate(known)}
    exact = {fold(key): index for index, key in enumerate(known)}

    def position(name: str) -> int:
        spellings = _label_key(name), _label_key(f"{fold_heading(prefix)} {name}")
        loose = next((positions[s] for s in spellings if s in positions), UNKNOWN)
        return exact.get(fold(name), loose)

    labels = read_labels(column)
    return np.array([*map(position, labels.names), UNKNOWN], dtype=np.intp)[labels.codes]


def formula_order(spec: CourseSpec) -> list[str]:
    """The attributes that have formulas, each after those it is built on."""
    needs = {key: formula.inputs(a.formula) for key, a in spec.attributes.items() if a.formula}
    numeric = {key for key, a in spec.attributes.items() if a.kind == "number"}
    for key, needed in needs.items():
        if wrong := [name for name in (key, *needed) if name not in numeric]:
            raise InputError(
                f"The formula of “{key}” needs {listing(wrong)} among the numeric attributes."
            )
    try:
        return [key for key in TopologicalSorter(needs).static_order() if key in needs]
    except CycleError as cycle:
        raise InputError(f"The formula of “{cycle.args[1][0]}” depends on itself.") from None


def _label_key(text: str) -> str:
    """Spreadsheets turn the label 1 into 1.0 or 1,00."""
    number = parse_number(text)
    return fold(text) if number is None else str(number.with_point or number.with_comma or 0.0)


def _categories(column: "pd.Series[str]", listed: Mapping[str, Label]) -> tuple[str, ...]:
    unlisted = read_labels(column[match_labels(column, listed) == UNKNOWN])
    return (*listed, *unlisted.names)


def _in_unit(column: "pd.Series[str]", unit: str) -> NDArray[np.float64]:
    numbers = read_numbers(column)
    if unit == "fraction":
        percent = column.str.contains("%", regex=False).to_numpy(dtype=bool)
        numbers[percent] = np.round(numbers[percent] / 100, 14)
    return numbers


def _ids(table: pd.DataFrame, id_column: str | None) -> NDArray[np.str_]:
    if id_column and (name := find_column(table, id_column)):
        return np.array([cell[: MAX_ID_LENGTH + 1] for cell in table[name].tolist()])
    return np.array([str(row + 1) for row in range(len(table))])


def _check_ids(cases: Cases, column: "pd.Series[str]") -> None:
    ids = pd.Series(cases.ids)
    unfit = ids[ids.duplicated() | ~ids.str.len().between(1, MAX_ID_LENGTH)]
    if len(unfit):
        cell = column[column.str.startswith(unfit.iloc[0]) if unfit.iloc[0] else column == ""]
        raise InputError(
            f"{locate(column, cell.iloc[0])} cannot be an id. "
            f"Each case needs one of its own, of 1 to {MAX_ID_LENGTH} characters."
        )
