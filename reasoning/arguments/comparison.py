"""How a case compares with others. Numbers are compared by rank, so no unit or outlier rules."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reasoning.course import Cases

TOP_RANK = 254
HALF = TOP_RANK // 2
"""The rank of a missing number, and the gap between two different categories."""


@dataclass(frozen=True)
class ValueRank:
    """A case's value, and the shares of known values that are below, equal to and above it."""

    value: float | str | None
    below: float = 0.0
    same: float = 0.0
    above: float = 0.0


def value_rank(cases: Cases, row: int, attribute: str) -> ValueRank:
    value = cases.value(str(cases.ids[row]), attribute)
    if value is None:
        return ValueRank(None)
    column = cases.column(attribute)
    known = column[~np.isnan(column)]
    same = float(np.mean(known == column[row]))
    if isinstance(value, str):
        return ValueRank(value, same=same)
    return ValueRank(value, float(np.mean(known < value)), same, float(np.mean(known > value)))


class Likeness:
    def __init__(self, cases: Cases) -> None:
        self._cases = cases
        self._categorical = [
            i for i, name in enumerate(cases.attributes) if name in cases.categories
        ]
        self._ranks = np.empty(cases.values.shape, dtype=np.uint8)
        for i, column in enumerate(cases.values.T):
            self._ranks[:, i] = _ranks(column)

    def nearest(self, row: int, others: NDArray[np.intp], count: int) -> NDArray[np.intp]:
        distances = self._gaps(row, others).sum(axis=1, dtype=np.uint32)
        return others[np.argsort(distances, kind="stable")[:count]]

    def differences(self, row: int, others: Sequence[int]) -> tuple[str, ...]:
        """The attributes on which the case differs from the others, the most clearly first."""
        if not others:
            return ()
        rows, values = np.array(others), self._cases.values
        gaps = self._gaps(row, rows) * np.nan_to_num(np.sign(values[rows] - values[row]))
        # Lying on one side of them all sets a case apart; lying between them does not.
        gaps[:, self._categorical] = np.abs(gaps[:, self._categorical])
        apart = np.abs(gaps.mean(axis=0))
        return tuple(
            self._cases.attributes[i] for i in np.argsort(-apart, kind="stable") if apart[i]
        )

    def _gaps(self, row: int, others: NDArray[np.intp]) -> NDArray[np.uint8]:
        theirs, own = self._ranks[others], self._ranks[row]
        gaps: NDArray[np.uint8] = np.maximum(theirs, own) - np.minimum(theirs, own)
        for i in self._categorical:
            column = self._cases.values[:, i]
            gaps[:, i] = HALF * (column[others] != column[row])
        return gaps


def _ranks(column: NDArray[np.float64]) -> NDArray[np.float64]:
    known = ~np.isnan(column)
    _, which, counts = np.unique(column[known], return_inverse=True, return_counts=True)
    ranks = np.full(len(column), float(HALF))
    ranks[known] = (counts.cumsum() - counts / 2)[which] * TOP_RANK / max(len(which), 1)
    return ranks
