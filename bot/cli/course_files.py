"""Making and checking courses."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.course_rules import CourseName
from reasoning.errors import InputError

if TYPE_CHECKING:
    from reasoning.authoring.plan import Proposal
    from reasoning.authoring.review import Review
    from reasoning.course import Course

app = typer.Typer()

DECIMAL_ADVICE = "Or say which the decimal mark is: --decimal point or --decimal comma."
CELL_ADVICE = "Or see --number (other text is missing), --category, --drop and --merge."

Columns = list[str] | None


def _columns(purpose: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="COLUMN", help=f"{purpose} Repeatable.")
    return option


@app.command()
def new(
    table: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx or Orange's .tab.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    target: Annotated[str | None, typer.Option(metavar="COLUMN", help="The class column.")] = None,
    like: Annotated[
        str | None, typer.Option(metavar="COURSE", help="Take this course's target and dictionary.")
    ] = None,
    exam_share: Annotated[
        float, typer.Option(min=0, max=0.9, help="The share of cases kept for the exam.")
    ] = 0.3,
    merge: Annotated[
        list[str] | None,
        typer.Option(metavar="CLASS=GRADES", help="Such as good=A,B or pass=50..100. Repeatable."),
    ] = None,
    keep: Annotated[Columns, _columns("Keep a column that would be set aside.")] = None,
    drop: Annotated[Columns, _columns("Set a column aside.")] = None,
    number: Annotated[Columns, _columns("Read as numbers, and other text as missing.")] = None,
    category: Annotated[Columns, _columns("Read as labels.")] = None,
    concept: Annotated[Columns, _columns("A concept for students to master.")] = None,
    id_column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Case ids, instead of row numbers.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="Where 1.234 could be read two ways.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="The course's title.")] = None,
    sheet: Annotated[str | None, typer.Option(help="Which sheet of a workbook to read.")] = None,
) -> None:
    """Make a course from a table."""
    from dialogue.wording import counted
    from reasoning.authoring.plan import Choices
    from reasoning.authoring.proposal import make_course, propose
    from reasoning.authoring.specs import validated
    from reasoning.authoring.target import read_merges
    from reasoning.authoring.titles import title_from
    from storage.courses.folder import check_free, load_course, save_course
    from storage.sheets import read_sheet

    check_free(out)
    choices = validated(
        Choices,
        {
            "title": title or (None if like else title_from(table.stem, out.name)),
            "target": target,
            "merges": read_merges(merge or []),
            "keep": keep or (),
            "drop": drop or (),
            "kinds": dict.fromkeys(number or (), "number")
            | dict.fromkeys(category or (), "category"),
            "decimal": {"point": ".", "comma": ","}[decimal] if decimal else None,
            "concepts": concept or None,
            "id_column": id_column,
            "exam_share": exam_share,
        },
    )
    model = load_course(like).spec if like else None
    typer.echo(f"Reading {table.name} ...", err=True)
    cells = read_sheet(table, sheet)
    size = f"{counted(len(cells), 'row')} and {counted(len(cells.columns), 'column')}"
    typer.echo(f"Examining {size} ...", err=True)
    proposal = propose(cells, choices, model)
    if proposal.questions:
        advice = DECIMAL_ADVICE if proposal.needs_decimal else CELL_ADVICE
        raise InputError("\n".join([*proposal.questions, advice]))
    course = make_course(cells, proposal)
    typer.echo("\n".join(_describe(proposal, course)))
    if not (target or like):
        _confirm_target(proposal)
    save_course(course, out)
    typer.echo(f"Saved in {out}. Next: rebut course check {out}", err=True)


@app.command()
def check(course: CourseName) -> None:
    """Report a course's problems, and how well it can be taught."""
    from reasoning.arguments import survey
    from reasoning.authoring.review import review
    from storage.courses.folder import load_course

    loaded = load_course(course)
    typer.echo(f"Learning from {len(loaded.practice):,} practice cases ...", err=True)
    typer.echo("\n".join(_report(loaded, review(loaded, survey(loaded)))))


def _report(course: "Course", review: "Review") -> list[str]:
    from dialogue.wording import Wording, counted

    spec, words = course.spec, Wording(course)
    lines = [
        f"{spec.title}: {words.cases(len(course.practice))} for practice and "
        f"{len(course.exam):,} for the exam, {counted(len(spec.attributes), 'attribute')}.",
        review.learnability.value,
    ]
    if comparison := review.comparison:
        scores = comparison.accuracy | {"guessing": comparison.guessing}
        lines += ["", f"Cross-validated accuracy on {comparison.cases:,} {spec.plural}:"]
        lines += [f"  {accuracy:6.1%}  {learner}" for learner, accuracy in scores.items()]
    lines += ["", f"A sound argument was found for {words.cases(review.explained)}."]
    lines += [
        f"  {n:6,}  can use {spec.attributes[key].name}" for key, n in review.needed_by.items()
    ]
    problems = review.warnings(spec)
    if not problems:
        return [*lines, "", "No problems found."]
    return [*lines, "", "Problems:", *(f"- {problem}" for problem in problems)]


def _describe(proposal: "Proposal", course: "Course") -> list[str]:
    from reasoning.authoring.cells import fold_heading
    from reasoning.authoring.review import too_few

    # The proposal counts the table's own grades, which a borrowed dictionary may merge.
    spec, cases = course.spec, course.cases
    sizes = Counter(cases.labels.tolist())
    classes = ", ".join(f"{name} {sizes[index]:,}" for index, name in enumerate(cases.classes))
    concepts = set(map(fold_heading, spec.concepts))
    lines = [f"{len(cases):,} cases. Target “{spec.target}”: {classes}.", ""]
    width = max(len(column.heading) for column in proposal.columns)
    for column in proposal.columns:
        facts = [
            f"{column.kind} in {column.unit}" if column.unit else column.kind,
            f"{column.missing:,} missing" if column.missing else "",
            "target concept" if fold_heading(column.heading) in concepts else "",
        ]
        said = (
            f"set aside: {column.set_aside}" if column.set_aside else ", ".join(filter(None, facts))
        )
        lines.append(f"  {column.heading:{width}}  {said}")
    notes = [*proposal.remarks, *filter(None, [too_few(proposal.practice_cases)])]
    if any(column.set_aside for column in proposal.columns):
        notes.append("To use a column that was set aside, add --keep COLUMN.")
    return [*lines, "", *notes] if notes else lines


def _confirm_target(proposal: "Proposal") -> None:
    from reasoning.authoring.cells import listing

    others = listing(proposal.other_targets, "or", most=4)
    if others:
        typer.echo(f"The target is a guess. --target could name {others} instead.", err=True)
    if sys.stdin.isatty():
        typer.confirm("Make this course?", default=True, abort=True, err=True)
