"""Readings of messages, as JSON."""

import gc
import json
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from reasoning.parsing import Reading
    from reasoning.reasons import Reason

app = typer.Typer()

PLAIN_INTENTS = {"argument", "clarify", "define", "hint", "next", "dont_know"}


@app.command()
def parse(course: Annotated[str, typer.Argument(help="A bundled name or a folder.")]) -> None:
    """Read a message per input line, and print a JSON line for each."""
    from reasoning.parsing import Parser
    from storage.courses.folder import load_course

    parser = Parser(load_course(course))
    gc.freeze()  # A full collection of the libraries would double a long message's time.
    for line in sys.stdin.buffer:
        text = line.decode("utf-8-sig", errors="replace").rstrip("\r\n")
        print(json.dumps(as_json(text, parser.read(text))), flush=True)


def as_json(text: str, reading: "Reading") -> dict[str, Any]:
    # "Start over" is an edit of an argument, and outside a chat there is none to edit.
    is_empty = reading.intent == "argument" and not reading.reasons
    intent = reading.intent if reading.intent in PLAIN_INTENTS and not is_empty else "other"
    line: dict[str, Any] = {"text": text, "intent": intent}
    if intent in {"argument", "clarify"}:
        line |= {"claim": reading.claim, "reasons": _reasons(reading.reasons)}
    details = {
        "kind": reading.intent if intent == "other" else None,
        "attribute": reading.attribute,
        "candidates": list(dict.fromkeys(key for d in reading.doubts for key in d.candidates)),
        "alternatives": [_reasons(argument) for argument in reading.alternatives],
        "against": _reasons(reading.against),
        "unused": list(reading.unused),
    }
    return (
        line
        | {key: value for key, value in details.items() if value}
        | {"confidence": reading.confidence}
    )


def _reasons(reasons: "tuple[Reason, ...]") -> list[dict[str, Any]]:
    return [
        {"attribute": reason.attribute, "op": reason.op}
        | ({} if reason.value is None else {"value": reason.value})
        for reason in reasons
    ]
