"""Everything that Rebut can say about one paragraph."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from reasoning.writing import advice
from reasoning.writing.advice import Change, Strength
from reasoning.writing.explanations import Shapley, matching_rule, phrase_weights, shapley
from reasoning.writing.features import Floats, Measured
from reasoning.writing.grading import Estimate, Withheld, estimate
from reasoning.writing.model import Rule, WritingModel
from reasoning.writing.prose import Prose

MARKS = 3
"""The most phrases that are marked as helping, and as hurting."""
MIN_MARK = 0.01


@dataclass(frozen=True)
class Mark:
    """A stretch of the student's text, and what the local surrogate says it adds to the score."""

    start: int
    end: int
    weight: float


@dataclass(frozen=True)
class Explanation:
    strength: Strength | None
    changes: tuple[Change, ...]
    marks: tuple[Mark, ...]
    """In the order of the text."""
    shapley: Shapley
    rule: Rule | None


@dataclass(frozen=True)
class Feedback:
    text: Measured
    estimate: Estimate
    explanation: Explanation | None
    """None when the text is so unlike a paragraph of English that advice would be noise."""


def review(model: WritingModel, prose: Prose, untrue: Collection[int] = ()) -> Feedback:
    """`untrue` sentences count toward the score, which knows no facts, but are never praised."""
    measured = Measured(prose)
    graded = estimate(model, measured)
    if graded.withheld in {Withheld.TOO_LONG, Withheld.NOT_ENGLISH} or not prose.words:
        return Feedback(measured, graded, None)
    phrases = phrase_weights(model, measured)
    false = [phrase.sentence in untrue for phrase in prose.phrases]
    phrases = np.where(false, phrases.clip(max=0), phrases)
    aspects = shapley(model, measured.counts)
    explanation = Explanation(
        strength=advice.strength(measured, phrases, aspects, untrue),
        changes=tuple(advice.changes(model, measured)),
        marks=_marks(prose, phrases),
        shapley=aspects,
        rule=None if graded.withheld else matching_rule(model, measured.counts, graded.overall),
    )
    return Feedback(measured, graded, explanation)


def _marks(prose: Prose, weights: Floats) -> tuple[Mark, ...]:
    order = np.argsort(weights)
    # Marking most of a short text would single nothing out.
    most = min(MARKS, max(1, len(order) // 3))
    hurting = [index for index in order[:MARKS] if weights[index] < -MIN_MARK]
    helping = [index for index in order[-most:] if weights[index] > MIN_MARK]
    return tuple(
        Mark(prose.phrases[index].start, prose.phrases[index].end, float(weights[index]))
        for index in sorted(hurting + helping)
    )
