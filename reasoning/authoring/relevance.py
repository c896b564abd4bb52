"""How much one column says about the class: enough to be worth teaching, or too much to be fair."""

import numpy as np
from numpy.typing import NDArray

from reasoning.authoring.cells import Kind

BINS = 6
GIVEAWAY = 0.99
"""The decisiveness at which a column gives the answer away."""
GIVEAWAY_IF_SUSPECT = 0.95
"""The same for a column that is named like the class, or has one value for each class."""
MIN_MISTAKES = 6
MIN_CASES_PER_VALUE = 4


def information(values: NDArray[np.float64], kind: Kind, labels: NDArray[np.intp]) -> float:
    """Mutual information with the class, in nats, less what luck might give so many values."""
    known = ~np.isnan(values)
    values, labels = values[known], labels[known]
    if not len(values):
        return 0.0
    if kind == "number":
        edges = np.quantile(values, np.linspace(0, 1, BINS + 1)[1:-1])
        # Counting from both sides gives a value shared by many cases a bin of its own.
        values = (edges.searchsorted(values) + edges.searchsorted(values, "right")).astype(float)
    counts = _counts(values, labels)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(values)
    seen = counts > 0
    evidence = (counts[seen] * np.log(counts[seen] / expected[seen])).sum()
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return float(evidence - freedom / 2 - np.sqrt(freedom / 2)) / len(known)


def decisiveness(values: NDArray[np.float64], kind: Kind, labels: NDArray[np.intp]) -> float:
    """The share of a blind guess's mistakes that the column alone removes, if only by its gaps.

    Zero where there are too few cases to tell.
    """
    blind_mistakes = len(labels) - np.bincount(labels).max()
    known = ~np.isnan(values)
    counts = _counts(values[known], labels[known])
    by_value = kind == "category" or len(counts) <= BINS
    if blind_mistakes < MIN_MISTAKES or (
        by_value and len(counts) * MIN_CASES_PER_VALUE > len(labels)
    ):
        return 0.0
    right = counts.max(axis=1, initial=0).sum() if by_value else _right_by_ranges(counts)
    right += np.bincount(labels[~known], minlength=1).max()
    return float(1 - (len(labels) - right) / blind_mistakes)


def gives_away(
    values: NDArray[np.float64], kind: Kind, labels: NDArray[np.intp], named_alike: bool
) -> bool:
    removed = decisiveness(values, kind, labels)
    if not GIVEAWAY_IF_SUSPECT <= removed < GIVEAWAY:
        return removed >= GIVEAWAY
    return named_alike or len(np.unique(values)) <= labels.max() + 1


def _counts(values: NDArray[np.float64], labels: NDArray[np.intp]) -> NDArray[np.intp]:
    """Cases by value, in rising order, and by class."""
    distinct, rows = np.unique(values, return_inverse=True)
    classes = int(labels.max(initial=0)) + 1
    counts = np.bincount(rows * classes + labels, minlength=len(distinct) * classes)
    return counts.reshape(len(distinct), classes)


def _right_by_ranges(counts: NDArray[np.intp]) -> int:
    """The most cases that are right when each class takes one range of values."""
    mean_rank = np.arange(len(counts)) @ counts / counts.sum(axis=0).clip(min=1)
    best = np.zeros(len(counts) + 1, dtype=np.intp)
    for label in np.argsort(mean_rank):
        below = np.concatenate([[0], counts[:, label].cumsum()])
        best = below + np.maximum.accumulate(best - below)
    return int(best[-1])
