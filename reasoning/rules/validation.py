"""How badly each case is predicted by rules that were learnt without it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from reasoning.course import Cases
from reasoning.rules.coverage import Mask
from reasoning.rules.covering import Covering
from reasoning.rules.induction import own_generator, search_sample
from reasoning.rules.model import log_priors, softmax
from reasoning.rules.selectors import Selectors

FOLDS = 10
REPEATS = 4


def cross_validated_errors(
    cases: Cases, repeats: int = REPEATS, seed: int = 0, on_fit: Callable[[], object] = lambda: None
) -> NDArray[np.float64]:
    """Each case's Brier error, from 0 to 2, averaged over repeats of stratified 10-fold CV."""
    rng = own_generator(seed)
    errors = np.zeros(len(cases))
    for _ in range(repeats):
        folds = stratified_folds(cases.labels, FOLDS, rng)
        for fold in range(FOLDS):
            held_out = folds == fold
            errors[held_out] += _held_out_errors(cases, held_out, rng)
            on_fit()
    return errors / repeats


def _held_out_errors(cases: Cases, held_out: Mask, rng: np.random.Generator) -> NDArray[np.float64]:
    training, tested = np.flatnonzero(~held_out), cases.take(held_out)
    searched = cases.take(training[search_sample(cases.labels[training], rng)])
    selectors, covering = Selectors(searched), Covering(searched.labels, len(cases.classes))
    priors = log_priors(cases.labels[training], len(cases.classes))
    totals = np.tile(priors[:, None], len(tested))
    for vote in covering.induce(selectors.matrix(searched.values), selectors.columns, rng):
        totals[vote.label] += vote.weight * selectors.cover(vote.selectors, tested.values)
    misses = softmax(totals)
    misses[tested.labels, np.arange(len(tested))] -= 1
    return np.asarray((misses**2).sum(axis=0))


def stratified_folds(
    labels: NDArray[np.intp], count: int, rng: np.random.Generator
) -> NDArray[np.intp]:
    folds = np.empty_like(labels)
    folds[np.lexsort((rng.random(len(labels)), labels))] = np.arange(len(labels)) % count
    return folds
