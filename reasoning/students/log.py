"""A class's outcomes laid out as arrays, for fitting."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from reasoning.students.outcome import Outcome
from reasoning.students.parameters import EXERCISES_PER_DAY, Floats

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Rows:
    """One entry for each outcome."""

    student: Indices
    item: Indices
    success: NDArray[np.bool_]
    weight: Floats
    guess: Floats
    width: Indices
    """How many concepts it has."""


@dataclass(frozen=True)
class Uses:
    """One entry for each concept of each outcome.

    A student's uses of one concept form a chain. All first uses come first, then all second
    ones, longest chain first each time, so that one slice steps every chain at once.
    """

    row: Indices
    concept: Indices
    looked_up: NDArray[np.bool_]
    idle: Floats
    """The time since the chain's previous use."""
    previous: Indices
    """That use, for all but the first uses."""
    chains: int
    steps: list[tuple[slice, slice]]
    """The uses before and after each step along the chains."""


@dataclass(frozen=True)
class Log:
    students: int
    items: tuple[str, ...]
    concepts: tuple[str, ...]
    rows: Rows
    uses: Uses

    @classmethod
    def of(cls, histories: Sequence[Sequence[Outcome]]) -> Self:
        outcomes = [outcome for history in histories for outcome in history]
        items, item = _numbered(outcome.item for outcome in outcomes)
        concepts, concept = _numbered(name for outcome in outcomes for name in outcome.concepts)
        rows = Rows(
            student=np.repeat(np.arange(len(histories)), [len(h) for h in histories]),
            item=item,
            success=np.array([outcome.success for outcome in outcomes]),
            weight=np.array([outcome.weight for outcome in outcomes], dtype=float),
            guess=np.array([outcome.guess for outcome in outcomes], dtype=float),
            width=np.array([len(outcome.concepts) for outcome in outcomes]),
        )
        looked_up = np.array([name in o.looked_up for o in outcomes for name in o.concepts])
        clock = np.concatenate([_clock(history) for history in histories])
        return cls(len(histories), items, concepts, rows, _chained(rows, concept, looked_up, clock))


def totals(groups: Indices, values: Floats, size: int) -> Floats:
    """Sum the last axis of `values` by group."""
    sums = [np.bincount(groups, line, size) for line in values.reshape(-1, len(groups))]
    return np.reshape(sums, (*values.shape[:-1], size))


def _numbered(names: Iterable[str]) -> tuple[tuple[str, ...], Indices]:
    numbers: dict[str, int] = {}
    codes = np.array([numbers.setdefault(name, len(numbers)) for name in names])
    return tuple(numbers), codes


def _clock(history: Sequence[Outcome]) -> Floats:
    days = np.fmax.accumulate(np.array([outcome.day for outcome in history], dtype=float))
    away = np.nan_to_num(np.diff(days, prepend=np.nan)).cumsum()
    return np.asarray(np.arange(len(history)) + EXERCISES_PER_DAY * away)


def _chained(rows: Rows, concept: Indices, looked_up: NDArray[np.bool_], clock: Floats) -> Uses:
    row = np.repeat(np.arange(len(rows.width)), rows.width)
    keys = rows.student[row] * (concept.max() + 1) + concept
    _, chain, lengths = np.unique(keys, return_inverse=True, return_counts=True)
    rank = np.empty_like(chain)
    starts = np.repeat(lengths.cumsum() - lengths, lengths)
    rank[np.argsort(chain, kind="stable")] = np.arange(len(chain)) - starts
    order = np.lexsort((chain, -lengths[chain], rank))
    row, rank, counts = row[order], rank[order], np.bincount(rank)
    later = np.arange(len(lengths), len(row))
    previous = later - counts[rank[later] - 1]
    idle = np.zeros(len(row))
    idle[later] = clock[row[later]] - clock[row[previous]] - 1
    layers = pairwise(pairwise([0, *counts.cumsum().tolist()]))
    steps = [(slice(last, last + stop - at), slice(at, stop)) for (last, _), (at, stop) in layers]
    return Uses(row, concept[order], looked_up[order], idle, previous, len(lengths), steps)
