"""Matches a question to earlier answers by kernel ridge regression among its nearest neighbours.

The regression is solved afresh for each question. Learning is then only adding a row, and the
cost of deciding does not depend on how many distinct answers there are.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reasoning.answers.catalog import Indices, Mask
from reasoning.answers.matcher import MAX_GUESSES, Candidate, Matcher
from reasoning.answers.twins import may_be_twins

Vector = NDArray[np.float32]
"""A sentence embedding of length 1, or all zeros for a question that must match nothing."""

NEIGHBOURS = 64
KERNEL_SHARPNESS = 2.0
RIDGE = 0.2

# An answer must lead the runner-up by BASE_LEAD, plus doubt that its demonstrations wear down.
BASE_LEAD = 0.13
INITIAL_DOUBT = 0.1
DOUBT_PER_COMPLAINT = 0.5

# A lead means little before there are rivals to lead, so at first a question must also be this
# similar to one the answer was given for. The bar falls to 0 as other answers are demonstrated.
COLD_SIMILARITY = 0.7
WARM_DEMONSTRATIONS = 200
# An answer given for this many loosely worded questions lowers the bar to just under their own
# similarity, as far as LOOSEST_SIMILARITY.
SPREAD_KNOWN_AFTER = 5
SPREAD_ALLOWANCE = 0.05
LOOSEST_SIMILARITY = 0.55

# A logistic curve from the surplus over those bars to the chance of being right.
CONFIDENCE_SLOPE = 15.0
CONFIDENCE_OFFSET = 1.0

SAME_QUESTION_SIMILARITY = 0.8


class QuestionMatcher(Matcher[Vector]):
    def _pack(self, situations: Sequence[Vector]) -> Vector:
        return np.array(situations, dtype=np.float32)

    def _rank(self, situation: Vector, active: Mask) -> list[Candidate]:
        rows = np.flatnonzero(active)
        if not len(rows) or not situation.any():
            return []
        similarity = (self._situations @ situation)[rows]
        # Among equally near rows, such as repeats of one question, the newest count.
        nearest = np.argsort(similarity, kind="stable")[-NEIGHBOURS:]
        rows, similarity = rows[nearest], similarity[nearest]
        slots, scores = self._scores(rows, similarity)

        candidates = []
        for place, slot in enumerate(slots[:MAX_GUESSES].tolist()):
            lead = scores[place] - np.delete(scores, place).max(initial=0)
            own = (self._slots[rows] == slot) & self._helped[rows]
            closest = similarity[own].max(initial=0)
            similarity_bar = self._similarity_bar(slot, self._situations[rows[own]], active)
            surplus = float(min(lead - self._lead_bar(slot), closest - similarity_bar))
            confidence = 1 / (1 + np.exp(-CONFIDENCE_SLOPE * surplus - CONFIDENCE_OFFSET))
            candidates.append(Candidate(slot, float(confidence), sure=surplus > 0))
        return candidates

    def _scores(self, rows: Indices, similarity: Vector) -> tuple[Indices, NDArray[np.float64]]:
        """The neighbours' answers, best first, and the regression's value for each."""
        vectors = self._situations[rows]
        gram = _kernel(vectors @ vectors.T) + RIDGE * np.eye(len(rows))
        influence = np.linalg.solve(gram, _kernel(similarity))
        slots, groups = np.unique(self._slots[rows], return_inverse=True)
        scores = np.bincount(groups, np.where(self._helped[rows], influence, -influence))
        order = np.argsort(-scores, kind="stable")
        return slots[order], scores[order].astype(np.float64)

    def _lead_bar(self, slot: int) -> float:
        own = self._slots == slot
        complaints = np.count_nonzero(own & ~self._helped)
        demonstrated = np.count_nonzero(own & self._helped) or 1
        return float(BASE_LEAD + (INITIAL_DOUBT + DOUBT_PER_COMPLAINT * complaints) / demonstrated)

    def _similarity_bar(self, slot: int, examples: Vector, active: Mask) -> float:
        bar = COLD_SIMILARITY
        if len(examples) >= SPREAD_KNOWN_AFTER:
            to_nearest_other = np.sort(examples @ examples.T)[:, -2]
            bar = np.clip(to_nearest_other.mean() - SPREAD_ALLOWANCE, LOOSEST_SIMILARITY, bar)
        rivals = np.count_nonzero(active & (self._slots != slot))
        return float(bar * max(1 - rivals / WARM_DEMONSTRATIONS, 0))


def _kernel(similarity: Vector) -> Vector:
    return np.asarray(np.exp(KERNEL_SHARPNESS * (similarity - 1)))


def gather(questions: Sequence[Vector], texts: Sequence[str]) -> list[list[int]]:
    """The positions of the questions, in groups that one reply could serve, oldest first.

    A question must resemble every member of a group and be no near twin of any, so a chain of
    paraphrases cannot drift, and a later question never moves an earlier one.
    """
    vectors = np.array(questions)
    groups: list[list[int]] = []
    wordings: dict[int, set[str]] = defaultdict(set)
    group_of = np.zeros(len(vectors), dtype=np.int64)
    for position, (vector, text) in enumerate(zip(vectors, texts, strict=True)):
        weakest = np.ones(len(groups))
        np.minimum.at(weakest, group_of[:position], vectors[:position] @ vector)
        fitting = [
            group
            for group in np.flatnonzero(weakest >= SAME_QUESTION_SIMILARITY).tolist()
            if not any(may_be_twins(text, other) for other in wordings[group])
        ]
        chosen = max(fitting, key=weakest.item, default=len(groups))
        if not fitting:
            groups.append([])
        group_of[position] = chosen
        groups[chosen].append(position)
        wordings[chosen].add(text)
    return groups
