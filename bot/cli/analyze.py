"""Feedback on arguments, as JSON."""

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import typer

from bot.cli.course_rules import CourseName
from bot.cli.lines import answer_lines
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
    answer_lines(lambda line: feedback(parser, analyst, *_request(line)), NOT_UNDERSTOOD)


def feedback(parser: "Parser", analyst: "Analyst", case: str, text: str) -> dict[str, Any]:
    from reasoning.parsing import Context

    if case not in analyst.cases.rows:
        kept = case in analyst.course.cases.rows
        raise InputError(
            f"Case {case} is kept for the exam." if kept else f"There is no case {case}."
        )
    as_id: Callable[[str], str | int] = str if analyst.course.spec.id_column else int
    reading = parser.read(text, Context(case=case))
    unused = {"unused": list(reading.unused)} if reading.unused else {}
    if reading.intent != "argument" or not reading.reasons:
        return {"case": as_id(case)} | NOT_UNDERSTOOD | unused
    first, *others = (
        _as_json(analyst.assess(case, reasons, reading.claim, reading.against), as_id)
        for reasons in (reading.reasons, *reading.alternatives)
    )
    if unused:
        first["problems"].insert(0, "not_understood")
    return {"case": as_id(case)} | first | unused | ({"alternatives": others} if others else {})


def _request(line: object) -> tuple[str, str]:
    match line:
        case {"case": int() | str() as case, "text": str() as text}:
            return str(case).strip(), text
    raise InputError('Expected a line of JSON such as {"case": 120, "text": "debt is high"}.')


def _as_json(assessment: "Assessment", as_id: Callable[[str], str | int]) -> dict[str, Any]:
    return {
        "conditions": [asdict(condition) for condition in assessment.conditions],
        "p": assessment.p,
        "n": assessment.n,
        "quality": assessment.quality,
        "potential": assessment.potential,
        "counter_examples": list(map(as_id, assessment.counter_examples)),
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
