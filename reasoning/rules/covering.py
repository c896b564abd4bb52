"""Weighted covering: each round seeks rules for the cases that earlier rules explain worst.

CN2 removes a case once a rule covers it. Here it only counts less, by how well it is predicted,
and a round grows a batch of rules at once, so that each step is one product of matrices.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, isqrt

import numpy as np
from numpy.typing import NDArray

from reasoning.rules.model import log_priors, softmax

FEWEST_ROUNDS = 10
"""More cases can bear more rules: a third of the square root of their number, in rounds."""
BATCH = 16
LONGEST = 3
ATTRIBUTE_SHARE = 0.4
"""Each rule sees only some attributes, or a batch would be one rule many times over."""
MIN_ATTRIBUTES = 3
CAUTION = 4.0
"""The ridge penalty on a rule's weight, which plays the part of the m-estimate's m."""
STEP = 0.5
MIN_GAIN = 0.2
MIN_WEIGHT = 0.01
LONGEST_STEP = 3.0

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Vote:
    """A rule in terms of positions among the selectors and the classes."""

    selectors: tuple[int, ...]
    label: int
    weight: float


class Covering:
    def __init__(self, labels: NDArray[np.intp], class_count: int) -> None:
        self._truth = labels == np.arange(class_count)[:, None]
        self._share = self._truth.mean(axis=1)
        self._votes = np.tile(log_priors(labels, class_count)[:, None], len(labels))
        self._belief = softmax(self._votes)

    def adopt(self, covered: Matrix, labels: NDArray[np.intp]) -> NDArray[np.float64]:
        """Weighs rules together, by one Newton step on the log-loss, and counts their votes."""
        believed = covered * self._belief[labels]
        slope = (covered * self._truth[labels] - believed).sum(axis=1)
        curvature = (believed @ covered.T) * (labels == labels[:, None]) - believed @ believed.T
        weights = STEP * np.linalg.solve(curvature + CAUTION * np.eye(len(labels)), slope)
        weights = np.where(weights < MIN_WEIGHT, 0, weights)
        votes = ((labels == np.arange(len(self._votes))[:, None]) * weights) @ covered
        # From the tiny prior of a rare class, a Newton step overshoots by far.
        restraint = LONGEST_STEP / np.maximum(votes.max(axis=1), LONGEST_STEP)
        weights *= restraint[labels]
        self._votes += votes * restraint[:, None]
        self._belief = softmax(self._votes)
        return weights

    def induce(
        self,
        holds: Matrix,
        columns: NDArray[np.intp],
        rng: np.random.Generator,
        permitted: Callable[[tuple[int, ...], int], bool] = lambda selectors, label: True,
    ) -> list[Vote]:
        """`holds` has a row per selector, and `columns` gives the attribute of each."""
        if not len(holds):
            return []
        present = np.flatnonzero(self._share)
        labels = np.repeat(present, max(2, BATCH // len(present)))
        attributes = columns.max() + 1
        visible = max(MIN_ATTRIBUTES, ceil(ATTRIBUTE_SHARE * attributes))
        totals: dict[tuple[tuple[int, ...], int], float] = {}
        for _ in range(max(FEWEST_ROUNDS, isqrt(holds.shape[1]) // 3)):
            in_view = rng.random((len(labels), attributes)).argsort(axis=1) < visible
            rules, covered = self._grow(holds, labels, in_view[:, columns])
            keys = list(zip(rules, labels.tolist(), strict=True))
            hits = (covered * self._truth[labels]).sum(axis=1)
            kept = hits > self._share[labels] * covered.sum(axis=1)
            kept &= [bool(rule) and permitted(rule, label) for rule, label in keys]
            weights = self.adopt(covered * kept[:, None], labels)
            for key, weight in zip(keys, weights.tolist(), strict=True):
                if weight:
                    totals[key] = totals.get(key, 0) + weight
        return [Vote(*key, weight) for key, weight in totals.items()]

    def _grow(
        self, holds: Matrix, labels: NDArray[np.intp], allowed: NDArray[np.bool_]
    ) -> tuple[list[tuple[int, ...]], Matrix]:
        """Grows a rule for each of `labels`, adding the best selector while one helps."""
        surprise, doubt = self._truth - self._belief, self._belief * (1 - self._belief)
        stakes = np.array([surprise, doubt], dtype=np.float32)
        covered = np.ones((len(labels), holds.shape[1]), dtype=np.float32)
        rules: list[list[int]] = [[] for _ in labels]
        merit = np.zeros(len(labels))
        growing = np.arange(len(labels))
        for length in range(LONGEST):
            # Before their first selector, all rules of a class cover the same cases.
            at_stake = stakes[:, labels[growing]] * covered[growing] if length else stakes
            sums = (at_stake.reshape(-1, holds.shape[1]) @ holds.T).reshape(2, -1, len(holds))
            merits = sums[0] / np.sqrt(sums[1] + CAUTION)
            merits = (merits if length else merits[labels]) * allowed[growing]
            best, best_merit = merits.argmax(axis=1), merits.max(axis=1)
            helps = best_merit > merit[growing] + MIN_GAIN
            growing, best = growing[helps], best[helps]
            merit[growing] = best_merit[helps]
            covered[growing] *= holds[best]
            for rule, selector in zip(growing.tolist(), best.tolist(), strict=True):
                rules[rule].append(selector)
            if not len(growing):
                break
        return [tuple(sorted(rule)) for rule in rules], covered
