"""The thresholds that "high" and "low" stand for."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

WIDEST_SHARE = 2 / 3
ENTROPY_DIGITS = 7  # Equal entropies must tie, whatever order they were summed in.


@dataclass(frozen=True, eq=False)
class Staircase:
    """Rising cuts, each with less class entropy than all below it.

    The best cut that a value exceeds is therefore the last one below it.
    """

    cuts: NDArray[np.float64]

    @classmethod
    def of(cls, cuts: NDArray[np.float64], entropy: NDArray[np.float64]) -> Self:
        best_before = np.minimum.accumulate(np.append(np.inf, entropy))[:-1]
        return cls(cuts[entropy < best_before])

    def below(self, value: float) -> float | None:
        steps = int(self.cuts.searchsorted(value))
        if not steps:
            return None
        cut = float(self.cuts[steps - 1])
        # A midpoint such as 0.40499999999999997 is shown to people and typed back by them.
        tidy = float(f"{cut:.15g}")
        return tidy if tidy < value else cut


class Cuts:
    """One numeric attribute's cuts that fit the words "high" and "low"."""

    def __init__(self, column: NDArray[np.float64], labels: NDArray[np.intp]) -> None:
        order = np.argsort(column)[: np.count_nonzero(~np.isnan(column))]
        values = column[order]
        below = np.flatnonzero(values[1:] > values[:-1]) + 1
        above = len(values) - below
        cuts = values[below - 1] / 2 + values[below] / 2
        entropy = (
            _running_entropy(labels[order])[below] + _running_entropy(labels[order][::-1])[above]
        )
        entropy = entropy.round(ENTROPY_DIGITS)

        widest = WIDEST_SHARE * len(values)
        low, high = below <= widest, above <= widest
        self._low = Staircase.of(-cuts[low][::-1], entropy[low][::-1])
        if len(values) and values[-1] > 0:
            # Where there is growth at all, shrinking is never "high growth".
            high &= values[below] > 0
            cuts = np.maximum(cuts, 0)
        self._high = Staircase.of(cuts[high], entropy[high])

    def high(self, value: float) -> float | None:
        return self._high.below(value)

    def low(self, value: float) -> float | None:
        mirrored = self._low.below(-value)
        return None if mirrored is None else -mirrored


def _running_entropy(labels: NDArray[np.intp]) -> NDArray[np.float64]:
    """The class entropy of the first 0, 1, 2... labels times their number, in linear time."""
    sizes = np.arange(len(labels) + 1)
    x_log_x = sizes * np.log(np.maximum(sizes, 1))
    counts = np.bincount(labels)
    by_class = np.argsort(labels.astype(np.min_scalar_type(len(counts))), kind="stable")
    earlier_alike = np.empty_like(labels)
    earlier_alike[by_class] = sizes[:-1] - np.repeat(counts.cumsum() - counts, counts)
    return np.asarray(x_log_x - np.append(0, np.diff(x_log_x)[earlier_alike].cumsum()))
