"""How each class is spread over an attribute."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reasoning.course.cases import Cases

NUMERIC_BINS = 20
MOST_CATEGORIES = 8
# Outliers go in the end bins, or one giant would squeeze everyone else into the first.
SHOWN_PERCENTILES = (3, 97)


@dataclass(frozen=True)
class Histogram:
    shares: tuple[tuple[int, ...], ...]
    """For each class, the percentage of its cases in each bin."""
    low: float = 0.0
    high: float = 0.0
    categories: tuple[str, ...] = ()
    """The commonest ones. Any others share one more bin."""

    def position(self, value: float | str) -> float:
        """A value's place along the axis, from 0 to 1."""
        if isinstance(value, str):
            shown = self.categories
            own_bin = shown.index(value) if value in shown else len(shown)
            return (own_bin + 0.5) / len(self.shares[0])
        span = self.high - self.low
        return min(max((value - self.low) / span, 0.0), 1.0) if span else 0.5


def histogram(cases: Cases, attribute: str) -> Histogram:
    column = cases.column(attribute)
    known = ~np.isnan(column)
    values, labels = column[known], cases.labels[known]

    def shares(bins: NDArray[np.intp], size: int) -> tuple[tuple[int, ...], ...]:
        counts = np.bincount(labels * size + bins, minlength=len(cases.classes) * size)
        by_class = counts.reshape(-1, size)
        percentages = np.ceil(100 * by_class / by_class.sum(axis=1, keepdims=True).clip(1))
        return tuple(tuple(row) for row in percentages.astype(int).tolist())

    if names := cases.categories.get(attribute):
        codes = values.astype(int)
        shown = _shown_categories(codes, len(names))
        bin_of = np.full(len(names), len(shown))
        bin_of[shown] = np.arange(len(shown))
        size = min(len(names), MOST_CATEGORIES)
        return Histogram(shares(bin_of[codes], size), categories=tuple(names[i] for i in shown))

    low, high = _shown_range(values)
    places = (values - low) / (high - low) if high > low else np.full(len(values), 0.5)
    bins = (places * NUMERIC_BINS).clip(0, NUMERIC_BINS - 1).astype(int)
    return Histogram(shares(bins, NUMERIC_BINS), low, high)


def _shown_categories(codes: NDArray[np.intp], count: int) -> NDArray[np.intp]:
    """The commonest first. If they do not all fit, a bin is left for the rest."""
    by_frequency = np.argsort(-np.bincount(codes, minlength=count), kind="stable")
    return by_frequency if count <= MOST_CATEGORIES else by_frequency[: MOST_CATEGORIES - 1]


def _shown_range(values: NDArray[np.float64]) -> tuple[float, float]:
    if not len(values):
        return 0.0, 0.0
    low, high = np.percentile(values, SHOWN_PERCENTILES, method="nearest")
    if low == high:
        low, high = values.min(), values.max()
    return float(low), float(high)
