"""Fits the network to a class's log by EM, with priors centred on the defaults."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reasoning.students.expectation import Expectation, expect
from reasoning.students.log import Indices, Log, totals
from reasoning.students.outcome import Outcome
from reasoning.students.parameters import (
    LEVELS,
    NOISE_DESIGN,
    ConceptParameters,
    Floats,
    Noise,
    Parameters,
    known_beforehand,
    success_chances,
)

DEFAULTS = Parameters()
SWEEPS = 80
DAMPING = 0.5
"""Propagation around loops oscillates unless each sweep keeps some of the last."""
LARGEST_STEP = 1.0
ITEM_DIGITS = 3
"""A class may have thousands of items, and its parameters are read at every turn."""

# How far, in log-odds, each term is expected to lie from its default.
COURSE_NOISE = Noise(ease=0.5, contrast=0.5, slope=0.2)
CONCEPT_NOISE = Noise(ease=0.6, contrast=0.6, slope=0.15)
ITEM_NOISE = Noise(ease=0.8, contrast=1.0, slope=0.2)
COURSE_FAMILIARITY = 0.5
CONCEPT_FAMILIARITY = 0.8
SPREAD = 0.3
# How many observations a default rate is worth.
PRIOR_OBSERVATIONS = 30.0
PRIOR_IDLE_TIME = 2000.0


def fit(histories: Sequence[Sequence[Outcome]]) -> Parameters:
    """Parameters for a class, from each student's outcomes in order."""
    histories = [history for history in histories if history]
    if not histories:
        return DEFAULTS
    log = Log.of(histories)
    noise = _NoiseTerms(
        np.array([DEFAULTS.noise]), np.zeros((len(log.concepts), 3)), np.zeros((len(log.items), 3))
    )
    parameters = DEFAULTS
    elsewhere = np.full((len(LEVELS), len(log.uses.row)), 0.5)
    for _ in range(SWEEPS):
        expected = expect(log, parameters, noise.chances(log), elsewhere)
        elsewhere = DAMPING * elsewhere + (1 - DAMPING) * expected.elsewhere
        noise.improve(log, expected)
        parameters = _maximised(log, expected, parameters, noise)
    by_item = zip(log.items, noise.items.round(ITEM_DIGITS).tolist(), strict=True)
    items = {name: Noise(*own) for name, own in by_item}
    return parameters.model_copy(update={"items": items})


@dataclass
class _NoiseTerms:
    """A logistic regression of success on the gate and the level, with three tiers of terms."""

    course: Floats
    concepts: Floats
    items: Floats

    def chances(self, log: Log) -> Floats:
        rows, uses = log.rows, log.uses
        shared = totals(uses.row, self.concepts[uses.concept].T, len(rows.item)) / rows.width
        chances = success_chances(self.course + shared.T + self.items[rows.item])
        return np.ascontiguousarray(np.moveaxis(chances, 0, -1))

    def improve(self, log: Log, expected: Expectation) -> None:
        """A Newton step on each tier, against the residual that the tier before leaves."""
        rows, uses = log.rows, log.uses
        chances = self.chances(log)
        mass = np.array([1 - expected.opened, expected.opened])
        mass *= expected.levels[:, rows.student] * rows.weight
        earned = rows.success * chances / (chances + rows.guess * (1 - chances))
        design = NOISE_DESIGN.reshape(-1, 3).T
        slope = design @ (mass * (earned - chances)).reshape(-1, len(rows.item))
        weights = (mass * chances * (1 - chances)).reshape(-1, len(rows.item))
        curve = (design[:, None] * design) @ weights

        everyone = np.zeros_like(rows.item)
        step = _newton(self.course - DEFAULTS.noise, everyone, slope, curve, COURSE_NOISE)
        self.course += step
        slope -= np.einsum("ijr,j->ir", curve, step[0])

        share = 1 / rows.width[uses.row]
        by_use = slope[:, uses.row] * share, curve[..., uses.row] * share
        step = _newton(self.concepts, uses.concept, *by_use, CONCEPT_NOISE)
        self.concepts += step
        moved = totals(uses.row, step[uses.concept].T * share, len(rows.item))
        slope -= np.einsum("ijr,jr->ir", curve, moved)

        self.items += _newton(self.items, rows.item, slope, curve, ITEM_NOISE)


def _newton(
    offsets: Floats, groups: Indices, slope: Floats, curve: Floats, deviations: Sequence[float]
) -> Floats:
    """Each group's step towards its best offset, under a normal prior around zero."""
    precision = np.array(deviations) ** -2.0
    gradient = totals(groups, slope, len(offsets)).T - precision * offsets
    hessian = totals(groups, curve, len(offsets)).T + np.diag(precision)
    step = np.linalg.solve(hessian, gradient[..., None])[..., 0]
    return np.asarray(step / np.maximum(1, abs(step).max(axis=1, keepdims=True) / LARGEST_STEP))


def _maximised(log: Log, expected: Expectation, last: Parameters, noise: _NoiseTerms) -> Parameters:
    rows, uses = log.rows, log.uses
    level = expected.levels[:, rows.student[uses.row]]
    known = (level * expected.known).sum(axis=0)

    later = slice(uses.chains, None)
    learnt = (level[:, later] * expected.learnt).sum(axis=0)
    openings = ((1 - known) * (rows.weight * (1 - rows.guess))[uses.row])[uses.previous]
    typical_learning = _rate(learnt.sum(), openings.sum(), DEFAULTS.typical.learning)
    learnt, openings = (
        np.bincount(uses.concept[later], counts, len(log.concepts)) for counts in (learnt, openings)
    )
    forgotten = (level[:, later] * expected.forgotten).sum(axis=0)
    at_risk = (known[later] + forgotten / 2) @ uses.idle[later]

    typical, spread, familiarity = _familiarity(log, expected, level, last)
    levels = expected.levels.sum(axis=1)
    return Parameters(
        levels=[_rate(n, log.students, p) for n, p in zip(levels, DEFAULTS.levels, strict=True)],
        spread=spread,
        inhibition=_rate((level * expected.inhibited).sum(), known.sum(), DEFAULTS.inhibition),
        substitution=_rate(
            (level * expected.substituted).sum(), (1 - known).sum(), DEFAULTS.substitution
        ),
        forgetting=_rate(forgotten.sum(), at_risk, DEFAULTS.forgetting, PRIOR_IDLE_TIME),
        noise=Noise(*noise.course[0]),
        typical=ConceptParameters(familiarity=typical, learning=typical_learning),
        concepts={
            name: ConceptParameters(
                familiarity=familiarity[c],
                learning=_rate(learnt[c], openings[c], typical_learning),
                noise=Noise(*noise.concepts[c]),
            )
            for c, name in enumerate(log.concepts)
        },
    )


def _familiarity(
    log: Log, expected: Expectation, level: Floats, last: Parameters
) -> tuple[float, float, Floats]:
    """The typical familiarity, the spread and each concept's familiarity, from first uses."""
    first = slice(log.uses.chains)
    concept, level = log.uses.concept[first], level[:, first]
    own = np.array([last.concept(name).familiarity for name in log.concepts])
    chances = known_beforehand(own, last.spread)[concept].T
    residual = level * (expected.known[:, first] - chances)
    weights = level * chances * (1 - chances)

    design = np.array([np.ones_like(LEVELS), LEVELS])
    slope, curve = design @ residual, (design[:, None] * design) @ weights
    course = np.array([last.typical.familiarity, last.spread])
    offset = course - (DEFAULTS.typical.familiarity, DEFAULTS.spread)
    deviations = COURSE_FAMILIARITY, SPREAD
    step = _newton(offset[None], np.zeros_like(concept), slope, curve, deviations)[0]
    slope -= np.einsum("ijr,j->ir", curve, step)
    offsets = (own - course[0])[:, None]
    offsets += _newton(offsets, concept, slope[:1], curve[:1, :1], [CONCEPT_FAMILIARITY])
    typical, spread = course + step
    return typical, max(spread, 0.0), typical + offsets[:, 0]


def _rate(events: float, trials: float, default: float, worth: float = PRIOR_OBSERVATIONS) -> float:
    return float((events + worth * default) / (trials + worth))
