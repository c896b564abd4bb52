"""Three views of one score: phrases by a local surrogate, aspects by Shapley values, and a rule."""

from dataclasses import dataclass
from math import comb

import numpy as np

from reasoning.writing.features import FEATURES, Aspect, Floats, Measured
from reasoning.writing.model import Grade, Rule, WritingModel

SAMPLES = 600
KEEP_CHANCE = 0.75
KERNEL_WIDTH = 0.5
"""On the share of phrases removed: a variant with half of them gone weighs 1/e."""
RIDGE = 0.01


@dataclass(frozen=True)
class Shapley:
    typical: float
    """The mean score of the model's background texts. With `values` it sums to the text's score."""
    values: dict[Aspect, float]


def phrase_weights(model: WritingModel, text: Measured, seed: int = 0) -> Floats:
    """What each phrase adds to the score, as in LIME (Ribeiro et al. 2016).

    Scores variants of the text with phrases removed at random, and fits a line to them on which
    the variants nearest the text weigh most.
    """
    size = len(text.prose.phrases)
    if not size:
        return np.zeros(0)
    kept = np.random.default_rng(seed).random((SAMPLES, size)) < KEEP_CHANCE
    kept[0] = True
    scores = model.score(text.counts_with(kept))
    nearness = np.exp(-(((1 - kept.mean(axis=1)) / KERNEL_WIDTH) ** 2))
    centred = kept - np.average(kept, axis=0, weights=nearness)
    weighted = centred.T * nearness
    return np.linalg.solve(weighted @ centred + RIDGE * np.eye(size), weighted @ scores)


def shapley(model: WritingModel, counts: Floats) -> Shapley:
    """Exact: every coalition of aspects is scored, with the rest taken from background texts."""
    aspects = list(Aspect)
    coalitions = np.arange(2 ** len(aspects))
    members = (coalitions[:, None] >> np.arange(len(aspects)) & 1).astype(bool)
    own = members[:, [aspects.index(feature.aspect) for feature in FEATURES]]
    mixed = np.where(own[:, None, :], counts, model.typical)
    worth = model.score(mixed.reshape(-1, len(FEATURES))).reshape(len(coalitions), -1).mean(axis=1)

    by_size = np.array(
        [1 / (len(aspects) * comb(len(aspects) - 1, k)) for k in range(len(aspects))]
    )
    values = {}
    for bit, aspect in enumerate(aspects):
        without = coalitions[~members[:, bit]]
        gains = worth[without | 1 << bit] - worth[without]
        values[aspect] = float(by_size[members[without].sum(axis=1)] @ gains)
    return Shapley(float(worth[0]), values)


def matching_rule(model: WritingModel, counts: Floats, grade: Grade) -> Rule | None:
    """The tree's rule for this text, unless the tree would give it another grade."""
    rules = (rule for rule in model.rules if rule.bounds and rule.grade == grade)
    return next((rule for rule in rules if all(bound.holds(counts) for bound in rule.bounds)), None)
