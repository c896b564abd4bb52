"""How often the parser is right, how often wrong, and how fast.

    python -m benchmarks.parsing [--errors] [BATCH ...]

A batch is a JSON Lines file of labelled messages about the credit course, or a folder of folders
that each hold a `table.csv` with the target `class` and a `messages.jsonl`.
"""

import argparse
import gc
import json
import random
import statistics
import string
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.cli.parse import as_json
from reasoning.authoring.plan import Choices
from reasoning.authoring.proposal import make_course, propose
from reasoning.parsing import Context, Parser
from reasoning.reasons import Reason
from storage.courses.folder import load_course
from storage.sheets import read_sheet

SAMPLES = Path(__file__).parents[2] / "shared" / "data" / "messages"
EXAMPLES = Path(__file__).parents[1] / "tests" / "reasoning" / "parsing" / "messages" / "credit.txt"
LONGEST_MESSAGE = 4096

Line = dict[str, Any]


def lines(path: Path) -> list[Line]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def readings(batch: Path, credit: Parser) -> Iterator[tuple[Line, Line]]:
    """Each label of a batch, with what `rebut parse` prints for its text."""
    for path in [batch] if batch.is_file() else sorted(batch.glob("*/messages.jsonl")):
        parser = credit
        if batch.is_dir():
            cells = read_sheet(path.with_name("table.csv"))
            parser = Parser(make_course(cells, propose(cells, Choices(target="class"), None)))
        for label in lines(path):
            yield label, as_json(label["text"], parser.read(label["text"]))


def reasons(line: Line) -> set[tuple[str, str, object]]:
    """The labels do not tell >= from >, nor the category "2" from the number."""

    def plain(value: Any) -> object:
        try:
            return round(float(value), 9)
        except (TypeError, ValueError):
            return value

    folded = {">=": ">", "<=": "<"}
    return {
        (reason["attribute"], folded.get(reason["op"], reason["op"]), plain(reason.get("value")))
        for reason in line.get("reasons", [])
    }


def verdict(label: Line, read: Line) -> str:
    """Reasons where the label has no argument at all are wrong too."""
    if read["intent"] == "argument":
        if label["intent"] != "argument" or reasons(read) != reasons(label):
            return "wrong"
        return "exact" if str(read["claim"]) == str(label["claim"]) else "other claim"
    is_same = read["intent"] == label["intent"] and read.get("attribute") == label.get("attribute")
    return "exact" if is_same else "missed"


def accuracy(batches: list[Path], credit: Parser, show_errors: bool) -> None:
    print(f"{'batch':<16}{'messages':>9}{'exact':>8}{'claim aside':>13}{'wrong reasons':>15}")
    for batch in batches:
        counts: Counter[str] = Counter()
        for label, read in readings(batch, credit):
            counts[outcome := verdict(label, read)] += 1
            if show_errors and outcome != "exact":
                print(f"  {outcome}: {label['text']}\n    {brief(read)}  is not  {brief(label)}")
        total = counts.total()
        exact, right = counts["exact"] / total, (counts["exact"] + counts["other claim"]) / total
        print(
            f"{batch.name:<16}{total:>9}{exact:>8.1%}{right:>13.1%}{counts['wrong'] / total:>15.1%}"
        )


def brief(line: Line) -> str:
    parts = [line.get(key) for key in ("intent", "claim", "attribute", "candidates")]
    return " ".join(str(part) for part in [*parts, *sorted(reasons(line), key=str)] if part)


def milliseconds(parser: Parser, text: str, context: Context) -> float:
    start = time.process_time()
    parser.read(text, context)
    return 1000 * (time.process_time() - start)


def speed() -> None:
    """Each text is read once, by a parser that has not met it."""
    parser, lots = Parser(load_course("credit")), random.Random(0)
    examples = EXAMPLES.read_text("utf-8").splitlines()
    typical = [line.rsplit(" => ", 1)[0] for line in examples if " => " in line]

    def noise() -> str:
        return "".join(lots.choices(string.ascii_lowercase, k=lots.randint(3, 9)))

    def long(pieces: list[str]) -> list[str]:
        return [" ".join(lots.choices(pieces, k=2500))[:LONGEST_MESSAGE] for _ in range(15)]

    learned = {f"{noise()} {noise()}": (Reason("debt", "high"),) for _ in range(500)}
    trials = [
        ("typical", typical, Context()),
        ("typical, 500 learned phrases", typical, Context(learned=learned)),
        ("4,096 characters of messages", long(typical), Context()),
        ("4,096 of names and degrees", long(["roa", "low", "tie", "big", "1", "or"]), Context()),
        ("4,096 of unknown words", long([noise() for _ in range(50_000)]), Context()),
        ("4,096 of signs", [t.replace(" ", ",") for t in long(list("<>-1.%"))], Context()),
    ]
    gc.freeze()  # As `rebut parse` does, lest a full collection walk every imported library.
    print(f"\n{'message':<32}{'median ms':>10}{'95th':>8}")
    for name, texts, context in trials:
        times = [milliseconds(parser, text, context) for text in texts]
        slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{name:<32}{statistics.median(times):>10.2f}{slow:>8.2f}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("batches", nargs="*", type=Path)
    options.add_argument("--errors", action="store_true", help="print each message read otherwise")
    chosen = options.parse_args()
    samples = [SAMPLES / "credit.jsonl", SAMPLES] if SAMPLES.exists() else []
    accuracy(chosen.batches or samples, Parser(load_course("credit")), chosen.errors)
    if not chosen.batches:
        speed()


if __name__ == "__main__":
    main()
