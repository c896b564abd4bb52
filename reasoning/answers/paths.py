"""Matches a stuck student's path to earlier answers, with thresholds that follow the evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reasoning.answers.catalog import Answer, Indices, Mask
from reasoning.answers.markov import Floats, MarkovModels, Moves
from reasoning.answers.matcher import MAX_GUESSES, Candidate, Demonstration, Matcher

MAX_MOVES = 16

# The record, on held-out demonstrations, that a threshold must keep.
COMPLETE_PRECISION = 0.98
PARTIAL_PRECISION = 0.9
# Partial matches start with imagined mistakes against them, and so have to earn trust.
PARTIAL_HANDICAP = 0.5

# Equal scores reached by different sums must compare as equal.
TOLERANCE = 1e-9


@dataclass(frozen=True)
class Record:
    """The scores of held-out paths that a model would have claimed, rightly and wrongly."""

    right: Floats
    wrong: Floats

    def precision(self, thresholds: Floats, handicap: float = 0) -> Floats:
        right, wrong = _reaching(self.right, thresholds), _reaching(self.wrong, thresholds)
        return right / np.maximum(right + wrong + handicap, 1)

    def confidence(self, threshold: float) -> float:
        """The precision at a threshold, by Laplace's rule of succession."""
        right, wrong = _reaching(self.right, threshold), _reaching(self.wrong, threshold)
        return float((right + 1) / (right + wrong + 2))


class PathMatcher(Matcher[Moves]):
    """Situations are a student's moves on one case, of which the last MAX_MOVES count."""

    def _absorb(
        self, answers: Iterable[Answer], demonstrations: Iterable[Demonstration[Moves]]
    ) -> None:
        super()._absorb(answers, demonstrations)
        self._models = MarkovModels(self._situations.tolist(), self._slots, self._helped)

    def _pack(self, situations: Sequence[Moves]) -> NDArray[np.object_]:
        return np.fromiter((tuple(moves[-MAX_MOVES:]) for moves in situations), dtype=object)

    def _rank(self, situation: Moves, active: Mask) -> list[Candidate]:
        if not situation or not active.any():
            return []
        models = self._models.among(active)
        fits = models.classify(situation[-MAX_MOVES:])
        merit = fits.merit
        ranked = [s for s in np.argsort(-merit, kind="stable")[:MAX_GUESSES].tolist() if merit[s]]
        represented = fits.score * (fits.complete | fits.partial)
        if not represented.any():
            return [Candidate(slot, confidence=0, sure=False) for slot in ranked]

        leader, *others = ranked
        complete, score = bool(fits.complete[leader]), float(fits.score[leader])
        record = self._record(models, leader, complete, active)
        threshold = self._threshold(models, leader, complete, record)
        unrivalled = np.count_nonzero(merit >= merit[leader] - TOLERANCE) == 1
        confidence = record.confidence(min(score, threshold))
        # The runners-up divide the doubt that the leader leaves.
        shares = min(1 - confidence, confidence) * represented / represented.sum()
        return [
            Candidate(leader, confidence, sure=unrivalled and score >= threshold - TOLERANCE),
            *(Candidate(slot, float(shares[slot]), sure=False) for slot in others),
        ]

    def _record(self, models: MarkovModels, slot: int, complete: bool, active: Mask) -> Record:
        fits = models.reclassify(slot, held_out=True)
        claimed = (fits.complete if complete else fits.partial) & active & self._helped
        own = self._slots == slot
        taken_from_another = ~own & (fits.merit >= models.cross_validate().merit)
        return Record(fits.score[claimed & own], fits.score[claimed & taken_from_another])

    def _threshold(self, models: MarkovModels, slot: int, complete: bool, record: Record) -> float:
        """The lowest score at which this model has been right often enough."""
        scores = models.reclassify(slot, held_out=False).score
        own = self._slots == slot
        if complete:
            # The paper's threshold, the lowest of the model's own paths, is the first to try.
            tried = scores[own & self._helped]
            unopposed = _reaching(record.wrong, tried) == 0
            good = unopposed | (record.precision(tried) >= COMPLETE_PRECISION)
        else:
            tried = record.right
            good = record.precision(tried, PARTIAL_HANDICAP) >= PARTIAL_PRECISION
        lowest = tried[good].min(initial=np.inf)
        return float(max(lowest, _above_complaints(scores[own], self._helped[own])))


def _above_complaints(scores: Floats, helped: Mask) -> float:
    """A bar above each complaint, until an instructor gives the answer on as weak a match."""
    weakest_since = np.minimum.accumulate(np.where(helped, scores, np.inf)[::-1])[::-1]
    standing = ~helped & (weakest_since > scores + TOLERANCE)
    return float(scores[standing].max(initial=0)) + 2 * TOLERANCE


def _reaching(scores: Floats, thresholds: Floats | float) -> Indices:
    """How many of the scores reach each threshold."""
    return np.asarray(len(scores) - np.searchsorted(np.sort(scores), thresholds - TOLERANCE))
