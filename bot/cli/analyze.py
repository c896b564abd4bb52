"""Feedback on arguments, as JSON."""

import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import typer

from bot.cli.course_rules import CourseName
from reasoning.errors import InputError

if TYPE_CHECKING:
    from reasoning.arguments import Analyst, Assessment
    from reasoning.parsing import Parser

app = typer.Typer()

NOT_UNDERSTOOD: dict[str, Any] = {
    "conditions": [],
    "p": None,
    "n": None,
    "quality": None,
    "potential": None,
    "counter_examples": [],
    "hints": [],
    "problems": ["not_understood"],
}


@app.command()
def analyze(course: CourseName) -> None:
    """Read lines like {"case": 120, "text": "debt is high"}, and print feedback on each.

    A faulty line is answered with an "error" field, and makes the exit status 1.
    """
    from reasoning.arguments import Analyst
    from reasoning.parsing import Parser
    from storage.courses.folder import load_course

    loaded = load_course(course)
    parser, analyst = Parser(loaded), Analyst(loaded)
    failed = False
    for number, line in enumerate(sys.stdin.buffer, start=1):
        if not line.strip():
            continue
        try:
            answer = feedback(parser, analyst, *_request(line))
        except InputError as error:
            print(f"Error on line {number}: {error}", file=sys.stderr)
            answer, failed = NOT_UNDERSTOOD | {"error": str(error)}, True
        print(json.dumps(answer), flush=True)
    raise typer.Exit(int(failed))


def feedback(parser: "Parser", analyst: "Analyst", case: str, text: str) -> dict[str, Any]:
    from reasoning.parsing import Context

    if case not in analyst.cases.rows:
        kept = case in analyst.course.cases.rows
        raise InputError(
            f"Case {case} is kept for the exam." if kept else f"There is no case {case}."
        )
    reading = parser.read(text, Context(case=case))
    unused = {"unused": list(reading.unused)} if reading.unused else {}
    if reading.intent != "argument" or not reading.reasons:
        return {"case": case} | NOT_UNDERSTOOD | unused
    first, *others = (
        _as_json(analyst.assess(case, reasons, reading.claim, reading.against))
        for reasons in (reading.reasons, *reading.alternatives)
    )
    if unused:
        first["problems"].insert(0, "not_understood")
    return {"case": case} | first | unused | ({"alternatives": others} if others else {})


def _request(line: bytes) -> tuple[str, str]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    match request:
        case {"case": int() | str() as case, "text": str() as text}:
            return str(case).strip(), text
    raise InputError('Expected a line of JSON such as {"case": 120, "text": "debt is high"}.')


def _as_json(assessment: "Assessment") -> dict[str, Any]:
    return {
        "conditions": [asdict(condition) for condition in assessment.conditions],
        "p": assessment.p,
        "n": assessment.n,
        "quality": assessment.quality,
        "potential": assessment.potential,
        "counter_examples": list(assessment.counter_examples),
        "hints": [hint.attribute for hint in assessment.hints],
        "problems": list(assessment.problems),
        "chance": assessment.chance,
        "hinted_reasons": [
            asdict(hint) | {"quality": quality} for hint, quality in assessment.promises.items()
        ],
        "false_reasons": [asdict(reason) for reason in assessment.false_reasons],
        "idle": [asdict(reason) for reason in assessment.idle],
        "built_on": dict(assessment.built_on),
    }
