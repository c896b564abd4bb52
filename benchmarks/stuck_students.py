"""Simulated students who are stuck, each for a hidden cause that calls for its own advice."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

# Attributes that students go on about, the first most often.
ATTRIBUTES = ("debt", "cash", "ebitda", "equity_ratio", "sales", "current_ratio", "net_income")
POPULARITY = tuple(1 / rank for rank in range(1, len(ATTRIBUTES) + 1))

# A cause is a cycle of moves; {} is the attribute on the student's mind, and | a choice.
# Causes share most of their moves, and differ chiefly in order.
CAUSES = {
    "reads the direction backwards": ("false_reason:{}", "false_reason:{}|hint", "wrong_class"),
    "argues for the other class": ("wrong_class", "wrong_class|weak:{}", "no_better_than_chance"),
    "piles up reasons": ("weak:{}", "too_specific", "too_specific|hint"),
    "trusts amounts over ratios": ("weak:{}", "weak:{}|no_better_than_chance", "hint"),
    "lacks the terms": ("define:{}", "dont_know|unread", "define:{}|false_reason:{}"),
    "leans on hints": ("hint", "hint|dont_know", "dont_know"),
    "cannot phrase a reason": ("unread", "unread|hint", "weak:{}|unread"),
    "guesses": ("no_better_than_chance", "false_reason:{}", "no_better_than_chance|dont_know"),
}
ALL_MOVES = sorted({move for cycle in CAUSES.values() for m in cycle for move in m.split("|")})

LENGTHS = range(4, 10)
STRAY_MOVE = 0.1
CHANGE_OF_ATTRIBUTE = 0.15
ONE_OFFS = 0.1
MAX_HINT = 3


@dataclass(frozen=True)
class StuckStudent:
    moves: tuple[str, ...]
    cause: str


def simulate(count: int, seed: int) -> list[StuckStudent]:
    """One in ten moves at random throughout, for a cause that no other student shares."""
    rng = random.Random(seed)
    students = []
    for number in range(count):
        cause = f"one-off {number}" if rng.random() < ONE_OFFS else rng.choice(list(CAUSES))
        students.append(StuckStudent(tuple(_moves(CAUSES.get(cause), rng)), cause))
    return students


def _moves(cycle: tuple[str, ...] | None, rng: random.Random) -> Iterator[str]:
    attribute, hints = None, 0
    for turn in range(rng.choice(LENGTHS)):
        if attribute is None or rng.random() < CHANGE_OF_ATTRIBUTE:
            attribute = rng.choices(ATTRIBUTES, POPULARITY)[0]
        if cycle is None or rng.random() < STRAY_MOVE:
            move = rng.choice(ALL_MOVES)
        else:
            move = rng.choice(cycle[turn % len(cycle)].split("|"))
        hints += move == "hint"
        yield f"hint:{min(hints, MAX_HINT)}" if move == "hint" else move.format(attribute)
