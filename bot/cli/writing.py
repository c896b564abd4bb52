"""The writing model."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.database import in_class
from bot.cli.lines import Answer, answer_lines
from reasoning.errors import InputError

app = typer.Typer()

UNREADABLE: Answer = {"overall": "low", "withheld": "unreadable", "score": None, "dimensions": {}}


@app.command()
def train(
    corpus: Annotated[
        Path, typer.Argument(help="A table with the columns text and grade, and perhaps topic.")
    ],
    out: Annotated[Path, typer.Option(help="The JSON file to write.")],
    ranked: Annotated[
        Path | None, typer.Option(help="More texts, ranked as in UKPConvArg1, not graded.")
    ] = None,
    credit: Annotated[str, typer.Option(help="Who wrote and graded the texts.")] = "",
) -> None:
    """Train a model on graded texts."""
    from reasoning.writing import training
    from storage.sheets import read_sheet
    from storage.writing.corpus import graded_texts, ranked_texts
    from storage.writing.models import save_model

    if out.is_dir():
        raise InputError(f"{out} is a folder. --out needs a file's name, such as model.json.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent} to write {out.name} in.")
    if out.exists() and any(out.samefile(source) for source in (corpus, ranked) if source):
        raise InputError(f"--out would overwrite {out}, which holds the texts.")
    model = training.train(
        graded_texts(read_sheet(corpus)), ranked_texts(read_sheet(ranked)) if ranked else ()
    )
    # File names only: a model is passed around, and its author's folders are nobody's business.
    options = ["--ranked", ranked.name] if ranked else []
    options += ["--credit", credit] if credit else []
    command = shlex.join(["rebut", "writing", "train", corpus.name, "--out", out.name, *options])
    save_model(model.model_copy(update={"credit": credit, "command": command}), out)
    print(f"Trained on {model.texts} graded texts.")
    print(f"Error on held-out texts: {model.error:.2f} on a scale from 1 to 3.")
    print(f"Giving every text the mean grade: {model.spread:.2f}.")
    if not model.beats_guessing:
        print("It does no better than that, so the chat will show no grades.", file=sys.stderr)


@app.command()
def score(
    model: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="A trained model; by default, the bundled one."
        ),
    ] = None,
) -> None:
    """Grade each input line, {"topic": "...", "text": "..."}, and print a JSON line.

    A faulty line is answered with an "error" field, and makes the exit status 1.
    """
    from reasoning.writing.features import Measured
    from reasoning.writing.grading import estimate
    from reasoning.writing.prose import read
    from storage.writing.models import bundled_model, load_model

    grader = load_model(model) if model else bundled_model()

    def grade(line: object) -> Answer:
        result = estimate(grader, Measured(read(**_submission(line))))
        details = {"score": round(result.score, 4), "dimensions": result.dimensions}
        return {"overall": result.overall, "withheld": result.withheld, **details}

    answer_lines(grade, UNREADABLE)


@app.command()
def export(name: str) -> None:
    """Print a class's paragraphs as CSV, with an empty column for your grades."""
    from bot.exports.paragraphs import write_paragraphs

    in_class(name, lambda session, row: write_paragraphs(session, row.id, sys.stdout))


def _submission(given: object) -> dict[str, str]:
    if isinstance(given, dict):
        text, topic = given.get("text"), given.get("topic") or ""
        if isinstance(text, str) and isinstance(topic, str):
            return {"text": text, "topic": topic}
    raise InputError('Expected a line of JSON such as {"topic": "...", "text": "..."}.')
