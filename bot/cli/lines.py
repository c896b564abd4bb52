"""Commands that answer JSON lines. Scripts pair them up, so each input line gets one answer."""

import json
import sys
from collections.abc import Callable
from typing import Any

import typer

from reasoning.errors import InputError

Answer = dict[str, Any]


def answer_lines(answer: Callable[[object], Answer], fallback: Answer) -> None:
    """`answer` is given each line's JSON, or None if it has none.

    A line that it refuses gets `fallback` and an "error". Unless blank, it makes the exit status 1.
    """
    failed = False
    for number, line in enumerate(sys.stdin.buffer, start=1):
        try:
            result = answer(_decoded(line))
        except InputError as error:
            result = fallback | {"error": str(error)}
            if line.strip():
                print(f"Error on line {number}: {error}", file=sys.stderr)
                failed = True
        print(json.dumps(result), flush=True)
    raise typer.Exit(int(failed))


def _decoded(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
