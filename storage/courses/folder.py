"""A course as a folder: `course.toml` and `cases.csv`."""

import csv
import io
import tomllib
from pathlib import Path

import numpy as np
import tomli_w

from reasoning.authoring.tables import read_cases, read_classified_cases
from reasoning.course import Cases, Course, CourseSpec
from reasoning.errors import InputError
from storage.sheets import read_sheet

BUNDLED = ("credit",)
BUNDLED_FOLDER = Path(__file__).parent / "bundled"


def load_course(name_or_folder: str | Path) -> Course:
    folder = BUNDLED_FOLDER / name_or_folder if name_or_folder in BUNDLED else Path(name_or_folder)
    if not (folder / "course.toml").is_file():
        raise InputError(f"“{name_or_folder}” is neither a bundled course nor a course's folder.")
    spec = CourseSpec.model_validate(tomllib.loads((folder / "course.toml").read_text("utf-8")))
    return Course(spec, read_classified_cases(read_sheet(folder / "cases.csv"), spec))


def save_course(course: Course, folder: str | Path) -> None:
    folder, cases = Path(folder), course.cases
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Choose a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    spec = course.spec.model_dump(exclude_defaults=True)
    (folder / "course.toml").write_text(tomli_w.dumps({"format": 1} | spec), "utf-8")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*cases.attributes, course.spec.target])
    for case in np.asarray(cases.ids).tolist():
        writer.writerow([*(cases.value(case, key) for key in cases.attributes), cases.label(case)])
    (folder / "cases.csv").write_text(text.getvalue(), "utf-8")


def read_cases_like(course: Course, table_path: str | Path) -> Cases:
    """A case for each row of another table. One whose class is not given has the label -1."""
    return read_cases(read_sheet(table_path), course.spec, course.cases.categories)
