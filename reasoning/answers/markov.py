"""Weighted Markov models, one per tutorial action (Alvarez-Xochihua et al. 2011, section 4).

A path's first move is treated as a step out of START. Equations 1 and 3, on initial states, are
then equations 2 and 4, on transitions.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from reasoning.answers.catalog import Indices, Mask

Moves = Sequence[str]
Step = tuple[str | None, str]
Floats = NDArray[np.float64]

START = None
MIN_SUPPORT = 0.5


@dataclass(frozen=True)
class Fits:
    """How well models represent paths, with an element for each pairing of the two."""

    likelihood: Floats
    """Equation 5, over the steps that the model can generate."""
    score: Floats
    """Equation 5 per step, times the share of steps generated: comparable across lengths."""
    complete: Mask
    partial: Mask
    """Not complete, but the model can generate more than half of the transitions."""

    @property
    def merit(self) -> Floats:
        """Orders fits: complete before partial before the rest, and then by score."""
        return np.asarray(self.score + 4 * self.complete + 2 * self.partial)


class MarkovModels:
    """The models of demonstrated paths. Actions are numbered from 0."""

    def __init__(self, paths: Sequence[Moves], actions: Indices, counted: Mask) -> None:
        """Paths that are not `counted` teach nothing, but can be reclassified like the rest."""
        ids: dict[Step, int] = {}
        steps = [ids.setdefault(step, len(ids)) for path in paths for step in _steps(path)]
        states: dict[str | None, int] = {START: 0}
        sources = [states.setdefault(source, len(states)) for source, _ in ids]
        self._step_ids = ids
        self._paths = len(paths)
        self._actions = int(actions.max(initial=-1)) + 1

        # Each of these has an entry for every step of every path.
        self._path = np.repeat(np.arange(len(paths)), [len(path) for path in paths])
        self._step = np.array(steps, dtype=np.int64)
        self._source = np.array(sources, dtype=np.int64)[self._step]
        self._action = actions[self._path]
        self._counted = counted[self._path]
        self._step_in_path = self._tally(self._path, self._step)
        self._source_in_path = self._tally(self._path, self._source)
        self._step_in_model = self._tally(self._action, self._step)
        self._source_in_model = self._tally(self._action, self._source)
        self._totals = self._count_steps(self._counted)

    def among(self, paths: Mask) -> Self:
        """The models as if only these paths, which must make up whole actions, were known."""
        subset = copy(self)
        subset._counted = self._counted & paths[self._path]
        subset._totals = self._count_steps(subset._counted)
        return subset

    def probabilities(self, step: Step) -> Floats:
        """Equations 1 and 2: for each model, the chance of this step out of its source."""
        taken = self._taken(step)
        leaving = np.zeros(self._actions)
        leaving[self._action[taken]] = self._source_in_model[taken]
        return _share(np.bincount(self._action[taken], minlength=self._actions), leaving)

    def weights(self, step: Step) -> Floats:
        """Equations 3 and 4: each model's share of all occurrences of this step."""
        counts = np.bincount(self._action[self._taken(step)], minlength=self._actions)
        return _share(counts, counts.sum())

    def classify(self, moves: Moves) -> Fits:
        """A new path of at least one move under every model, by action."""
        factors = np.concatenate([self.probabilities(s) * self.weights(s) for s in _steps(moves)])
        position, action = np.divmod(np.arange(len(factors)), self._actions)
        return _fits(factors, position == 0, action, self._actions)

    def reclassify(self, action: int, *, held_out: bool) -> Fits:
        """Every known path under one model; if `held_out`, each as though it had not been seen."""
        own = self._counted & (self._action == action)
        steps = self._count_steps(own)[self._step]
        leaving = np.bincount(self._source[own], minlength=len(self._step_ids) + 1)[self._source]
        return self._refit(steps, leaving, own & held_out, self._counted & held_out)

    def cross_validate(self) -> Fits:
        """Every known path under its own action's model, as though it had not been seen."""
        return self._refit(self._step_in_model, self._source_in_model, self._counted, self._counted)

    def _refit(
        self, steps: Indices, leaving: Indices, out_of_model: Mask, out_of_totals: Mask
    ) -> Fits:
        steps = steps - out_of_model * self._step_in_path
        leaving = leaving - out_of_model * self._source_in_path
        totals = self._totals[self._step] - out_of_totals * self._step_in_path
        factors = _share(steps, leaving) * _share(steps, totals)
        return _fits(factors, self._source == 0, self._path, self._paths)

    def _taken(self, step: Step) -> Indices:
        return np.flatnonzero((self._step == self._step_ids.get(step, -1)) & self._counted)

    def _count_steps(self, entries: Mask) -> Indices:
        return np.bincount(self._step[entries], minlength=len(self._step_ids))

    def _tally(self, first: Indices, second: Indices) -> Indices:
        """For each entry, how many counted entries have the same pair of values."""
        _, pairs = np.unique(first * (second.max(initial=0) + 1) + second, return_inverse=True)
        return np.bincount(pairs[self._counted], minlength=len(pairs))[pairs]


def _steps(moves: Moves) -> list[Step]:
    return list(zip((START, *moves), moves, strict=False))


def _share(part: Indices, whole: Indices | Floats) -> Floats:
    return part / np.maximum(whole, 1)


def _fits(factors: Floats, initial: Mask, pairing: Indices, size: int) -> Fits:
    """Combines each step's probability times weight into the fit of the pairing it is part of."""
    known = factors > 0
    steps = np.bincount(pairing, minlength=size)
    generated = np.bincount(pairing[known], minlength=size)
    transitions = np.bincount(pairing[known & ~initial], minlength=size)
    logarithm = np.bincount(pairing[known], np.log(factors[known]), minlength=size)
    coverage = _share(generated, steps)
    complete = coverage == 1
    return Fits(
        likelihood=np.exp(logarithm) * (generated > 0),
        score=np.exp(logarithm / np.maximum(generated, 1)) * coverage,
        complete=complete,
        partial=~complete & (_share(transitions, steps - 1) > MIN_SUPPORT),
    )
