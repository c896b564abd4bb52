"""The conditions that the learner builds its own rules from."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from reasoning.course import Cases
from reasoning.reasons import Comparison, Condition
from reasoning.rules.coverage import COMPARISONS, Mask

BINS = 12
RARE_SHARE, RARE_CUTS = 0.15, 4
COMMONEST_CATEGORIES = 32
CATEGORY_OPS: tuple[Comparison, ...] = ("=", "!=")
NUMBER_OPS: tuple[Comparison, ...] = ("<=", ">")


class Selectors:
    def __init__(self, cases: Cases) -> None:
        self._cases = cases
        self._ops: list[Comparison] = []
        columns, values = [], []
        shares = np.bincount(cases.labels) / len(cases)
        rare = np.flatnonzero(shares < RARE_SHARE)
        for column, attribute in enumerate(cases.attributes):
            numbers = cases.values[:, column]
            order = numbers.argsort()[: np.count_nonzero(~np.isnan(numbers))]
            if categorical := attribute in cases.categories:
                points = _commonest(numbers[order])
            else:
                points = _cuts(numbers[order], _rare_splits(cases.labels[order], rare))
            for op in CATEGORY_OPS if categorical else NUMBER_OPS:
                columns += [column] * len(points)
                self._ops += [op] * len(points)
                values += points
        self.columns = np.array(columns, dtype=np.intp)
        self._values = np.array(values)

    def __len__(self) -> int:
        return len(self.columns)

    def __getitem__(self, index: int) -> Condition:
        attribute, value = self._cases.attributes[self.columns[index]], float(self._values[index])
        names = self._cases.categories.get(attribute)
        return Condition(attribute, self._ops[index], names[int(value)] if names else value)

    def matrix(self, values: NDArray[np.float64]) -> NDArray[np.float32]:
        """1 where a selector (row) holds of a case (column)."""
        holds = np.empty((len(self), len(values)), dtype=np.float32)
        by_column, ops = np.ascontiguousarray(values.T), np.array(self._ops)
        for op in set(self._ops):
            chosen = ops == op
            holds[chosen] = COMPARISONS[op](
                by_column[self.columns[chosen]], self._values[chosen, None]
            )
        return holds

    def cover(self, chosen: Iterable[int], values: NDArray[np.float64]) -> Mask:
        """The cases of which all the chosen selectors hold."""
        covered = np.ones(len(values), dtype=bool)
        for i in chosen:
            covered &= COMPARISONS[self._ops[i]](values[:, self.columns[i]], self._values[i])
        return covered


def _commonest(codes: NDArray[np.float64]) -> list[float]:
    present, counts = np.unique(codes, return_counts=True)
    return [
        float(code) for code in present[np.argsort(-counts, kind="stable")[:COMMONEST_CATEGORIES]]
    ]


def _rare_splits(labels: NDArray[np.intp], rare: NDArray[np.intp]) -> list[int]:
    """The ranks that best part a rare class from the rest, which quantiles would miss."""
    if not len(rare) or not len(labels):
        return []
    below = np.arange(1, len(labels) + 1)
    counts = (labels == rare[:, None]).cumsum(axis=1)
    excess = counts - counts[:, -1:] * below / len(labels)
    gain = excess**2 / np.maximum(below * (len(labels) - below), 1)
    sharpest = np.argsort(gain.max(axis=1) / np.maximum(counts[:, -1], 1))[-RARE_CUTS:]
    return [int(rank) + 1 for rank in gain[sharpest].argmax(axis=1)]


def _cuts(ordered: NDArray[np.float64], splits: list[int]) -> list[float]:
    steps = np.flatnonzero(ordered[1:] > ordered[:-1]) + 1
    if len(steps) >= BINS:
        wanted = steps.searchsorted([*splits, *(i * len(ordered) // BINS for i in range(1, BINS))])
        steps = steps[sorted(set(np.minimum(wanted, len(steps) - 1).tolist()))]
    cuts: list[float] = (ordered[steps - 1] / 2 + ordered[steps] / 2).tolist()
    return cuts
