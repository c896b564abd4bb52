"""Reading a table of text as the cases that a dictionary describes."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reasoning.authoring import formula
from reasoning.authoring.cells import fold, fold_heading, listing, locate, read_labels
from reasoning.authoring.numbers import read_numbers
from reasoning.authoring.specs import formula_order
from reasoning.course import Cases, CourseSpec, Label
from reasoning.errors import InputError

UNKNOWN = -1
"""The label of a case whose class the table does not give."""

MAX_ID_LENGTH = 40

Columns = dict[str, NDArray[np.float64]]


def find_column(table: pd.DataFrame, name: str) -> str | None:
    """The table's own spelling of a column's name."""
    if name in table.columns:
        return name
    for same in (fold, fold_heading):
        found = [column for column in table.columns if same(column) == same(name)]
        if len(found) > 1:
            raise InputError(f"Both “{found[0]}” and “{found[1]}” could be the column “{name}”.")
        if found:
            return found[0]
    return None


def require_column(table: pd.DataFrame, name: str) -> str:
    return require_columns(table, [name])[name]


def require_columns(table: pd.DataFrame, names: Iterable[str]) -> dict[str, str]:
    """The table's own spelling of each name."""
    found = {name: find_column(table, name) for name in names}
    if absent := [name for name, column in found.items() if column is None]:
        raise InputError(
            f"The table has no column {listing(absent, 'or')}. It has {listing(table.columns)}."
        )
    return {name: column for name, column in found.items() if column is not None}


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
        ids=case_ids(table, spec.id_column),
        attributes=tuple(spec.attributes),
        values=np.array([columns[key] for key in spec.attributes]).T,
        categories=categories,
        classes=tuple(spec.classes),
        labels=match_labels(table[target], spec.classes, spec.target_name)
        if target
        else np.full(len(table), UNKNOWN),
    )


def unknown_labels(table: pd.DataFrame, cases: Cases) -> Iterator[str]:
    """A remark for each column in which `read_cases` took a label for a missing value."""
    for key in cases.categories:
        column = table[require_column(table, key)]
        if (unknown := np.isnan(cases.column(key)) & (read_labels(column).codes >= 0)).any():
            yield (
                f"{locate(column, unknown)} is not in the course, and counts as missing. "
                f"Such cells in the column: {unknown.sum():,}."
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
            f"{locate(target, strange)} is none of the course's classes, {listing(spec.classes)}."
        )
    if spec.id_column:
        _check_ids(table[names[spec.id_column]][cases.labels != UNKNOWN])
    cases = cases.take(cases.labels != UNKNOWN)
    if empty := [name for i, name in enumerate(cases.classes) if i not in cases.labels]:
        raise InputError(f"No row has the class {listing(empty, 'or')}.")
    return cases


def match_labels(
    column: "pd.Series[str]", known: Mapping[str, Label], prefix: str = ""
) -> NDArray[np.intp]:
    """Each row's position in `known`, by key, name or synonym, which may start with `prefix`."""
    positions: dict[str, int] = {}
    for index, label in enumerate(known.values()):
        positions |= {fold(word): index for word in (*label.synonyms, label.name)}
    positions |= {fold(key): index for index, key in enumerate(known)}

    def position(name: str) -> int:
        return positions.get(fold(name), positions.get(fold(f"{prefix} {name}"), UNKNOWN))

    labels = read_labels(column)
    return np.array([*map(position, labels.names), UNKNOWN], dtype=np.intp)[labels.codes]


def _categories(column: "pd.Series[str]", listed: Mapping[str, Label]) -> tuple[str, ...]:
    unlisted = read_labels(column[match_labels(column, listed) == UNKNOWN])
    return (*listed, *unlisted.names)


def _in_unit(column: "pd.Series[str]", unit: str) -> NDArray[np.float64]:
    numbers = read_numbers(column)
    if unit == "fraction":
        percent = column.str.contains("%", regex=False).to_numpy(dtype=bool)
        numbers[percent] = np.round(numbers[percent] / 100, 14)
    return numbers


def case_ids(table: pd.DataFrame, id_column: str | None) -> NDArray[np.str_]:
    if id_column and (name := find_column(table, id_column)):
        return np.array([cell[:MAX_ID_LENGTH] for cell in table[name].tolist()])
    return np.array([str(row + 1) for row in range(len(table))])


def _check_ids(ids: "pd.Series[str]") -> None:
    unfit = (ids.duplicated() | ~ids.str.len().between(1, MAX_ID_LENGTH)).to_numpy()
    if unfit.any():
        raise InputError(
            f"{locate(ids, unfit)} cannot be an id. "
            f"Each case needs one of its own, of 1 to {MAX_ID_LENGTH} characters."
        )
