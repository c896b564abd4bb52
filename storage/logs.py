"""Reads a log of students' responses, as tutoring systems export them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from reasoning.errors import InputError
from reasoning.students import Outcome
from storage.sheets import pick_columns, read_numbers, read_sheet

COLUMNS = ("student", "order", "item", "skills", "correct")
VERDICTS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
MAX_SKILLS = 5000
MAX_SKILLS_PER_ROW = 50


@dataclass(frozen=True)
class ResponseLog:
    histories: list[list[Outcome]]
    """Each student's outcomes, in order."""
    positions: list[int]
    """Where each outcome stands among the file's rows, history after history."""


def read_log(path: Path) -> ResponseLog:
    try:
        return _parse(pick_columns(read_sheet(path), COLUMNS))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _parse(frame: pd.DataFrame) -> ResponseLog:
    frame = frame.apply(lambda column: column.str.normalize("NFKC"))
    for column in COLUMNS:
        _refuse(frame[column], frame[column] == "", "is empty")
    order = read_numbers(frame["order"])
    _refuse(frame["order"], ~np.isfinite(order), "must be a number")
    correct = read_numbers(frame["correct"].str.lower().replace(VERDICTS))
    _refuse(frame["correct"], ~np.isin(correct, (0, 1)), "must be 0 or 1")
    repeated = frame.assign(order=order).duplicated(["student", "order"])
    _refuse(frame["order"], repeated, "repeats an earlier row's for the same student")

    skills = {cell: _skills(cell) for cell in frame["skills"].unique()}
    widths = frame["skills"].map({cell: len(names) for cell, names in skills.items()})
    problem = f"must name 1 to {MAX_SKILLS_PER_ROW} skills, joined by |"
    _refuse(frame["skills"], ~widths.between(1, MAX_SKILLS_PER_ROW), problem)
    if len(set().union(*skills.values())) > MAX_SKILLS:
        raise InputError(f"A log may name at most {MAX_SKILLS:,} skills.")

    rows = zip(frame["item"].tolist(), frame["skills"].tolist(), correct.tolist(), strict=True)
    outcomes = [Outcome(item, skills[cell], bool(right)) for item, cell, right in rows]
    students, names = pd.factorize(frame["student"])
    positions = np.lexsort((order, students)).tolist()
    histories: list[list[Outcome]] = [[] for _ in names]
    for position in positions:
        histories[students[position]].append(outcomes[position])
    return ResponseLog(histories, positions)


def _skills(cell: str) -> tuple[str, ...]:
    return tuple(sorted({name.strip(" .") for name in cell.casefold().split("|")} - {""}))


def _refuse(column: pd.Series, faulty: pd.Series | np.ndarray, problem: str) -> None:
    for row, value in column[faulty].head(1).items():
        found = f" (found {value[:40]!r})" if value else ""
        raise InputError(f"Row {row}: '{column.name}' {problem}{found}.")
