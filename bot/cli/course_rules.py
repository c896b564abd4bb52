"""What the rules learnt on a course say."""

import csv
import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

CourseName = Annotated[str, typer.Argument(help="A bundled name or a folder.")]


@app.command()
def critical(
    course: CourseName,
    repeats: Annotated[int, typer.Option(min=1, max=100, help="Of 10-fold cross-validation.")] = 4,
) -> None:
    """Print each practice case's Brier error as CSV, the most critical case first."""
    from reasoning.rules import cross_validated_errors
    from storage.courses.folder import load_course

    cases = load_course(course).practice
    errors = cross_validated_errors(cases, repeats)
    output = csv.writer(sys.stdout, lineterminator="\n")
    output.writerow(["case", "error"])
    output.writerows(
        [cases.ids[row], f"{errors[row]:.6f}"] for row in (-errors).argsort(stable=True)
    )


@app.command()
def predict(
    course: CourseName,
    table: Annotated[Path, typer.Argument(help="Cases with the course's columns.")],
) -> None:
    """Print each row's class probabilities as CSV, by rules learnt on the practice cases."""
    from reasoning.authoring.cells import clues
    from reasoning.authoring.tables import read_cases, unknown_labels
    from reasoning.rules import learn
    from storage.courses.folder import load_course
    from storage.sheets import read_sheet

    loaded, cells = load_course(course), read_sheet(table)
    unseen = read_cases(cells, loaded.spec, loaded.cases.categories)
    remarks = (*clues(cells).remarks, *unknown_labels(cells, unseen))
    print(*remarks, f"Rows with data: {len(cells):,}", sep="\n", file=sys.stderr)
    rules = learn(loaded.practice)
    output = csv.writer(sys.stdout, lineterminator="\n")
    output.writerow(rules.classes)
    output.writerows(rules.probabilities(unseen).tolist())
