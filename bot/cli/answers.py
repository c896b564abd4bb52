"""Learned answers on outside streams."""

import csv
import sys
from pathlib import Path
from typing import Annotated

import typer

from reasoning.errors import InputError

app = typer.Typer()


@app.command()
def replay(
    stream: Annotated[Path, typer.Argument(help="A table with the columns text and label.")],
) -> None:
    """Answer a stream of questions in order, starting from no knowledge.

    Prints the CSV column `answer`: the label Rebut gave, or nothing where it forwarded the
    question and only then learnt its label.
    """
    from bot.embeddings import load_embedder
    from bot.settings import Settings
    from reasoning.answers.questions import QuestionMatcher
    from reasoning.answers.replay import replay
    from storage.sheets import pick_columns, read_sheet

    rows = pick_columns(read_sheet(stream), ["text", "label"])
    if len(unlabelled := rows.index[rows["label"] == ""]):
        raise InputError(f"Row {unlabelled[0]} of {stream.name} has no label.")

    answers: list[str | None] = [None] * len(rows)
    if embedder := load_embedder(Settings().embedding_model):
        texts = list(rows["text"])
        answers = list(replay(QuestionMatcher(), map(embedder.embed, texts), rows["label"], texts))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["answer"])
    writer.writerows([answer] for answer in answers)
    print(f"Answered {sum(map(bool, answers))} of {len(answers)}.", file=sys.stderr)
