"""Making and checking courses."""

from pathlib import Path

import typer

app = typer.Typer()


@app.command()
def new(
    table: Path,
    out: Path = typer.Option(),
    target: str = "",
    like: str = "",
    exam_share: float = 0.3,
) -> None:
    """Make a course from a table."""
    from reasoning.authoring.cells import parse_number, read_labels
    from reasoning.authoring.tables import read_classified_cases
    from reasoning.course import Attribute, Course, CourseSpec, Label
    from storage.courses.folder import load_course, save_course
    from storage.sheets import read_sheet

    sheet = read_sheet(table)
    if like:
        spec = load_course(like).spec.model_copy(update={"exam_share": exam_share})
    else:
        labels = {key: read_labels(sheet[key]).names for key in sheet.columns}
        spec = CourseSpec(
            title=table.stem,
            target=target,
            exam_share=exam_share,
            classes={name: Label() for name in labels.pop(target)},
            attributes={
                key: Attribute(
                    name=key.replace("_", " "),
                    kind="number" if all(map(parse_number, names)) else "category",
                    concept=True,
                )
                for key, names in labels.items()
            },
        )
    save_course(Course(spec, read_classified_cases(sheet, spec)), out)
