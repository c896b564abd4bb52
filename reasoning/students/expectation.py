"""The E-step: what a whole log says, in hindsight, about each student's hidden states.

Given the level, each concept is a two-state Markov chain, tied to others only by exercises that
need several. Belief propagation across those ties takes time linear in the log, and is exact
where exercises have one concept. Arrays have a row for each level.
"""

from dataclasses import dataclass

import numpy as np

from reasoning.students.log import Log, totals
from reasoning.students.parameters import Floats, Parameters, known_beforehand, outcome_likelihood

CERTAINTY = 1 - 1e-9


@dataclass(frozen=True)
class Expectation:
    """Each chance but `levels` is conditional on the level."""

    levels: Floats
    """By student."""
    opened: Floats
    """By row: that the AND gate opened."""
    known: Floats
    """By use."""
    elsewhere: Floats
    """By use: `known`, from everything but the use's own row. The next sweep starts from it."""
    inhibited: Floats
    substituted: Floats
    learnt: Floats
    """By use after a chain's first: that the previous use taught the concept."""
    forgotten: Floats
    """Likewise: that it was lost in between."""


def expect(log: Log, parameters: Parameters, chances: Floats, elsewhere: Floats) -> Expectation:
    """One sweep. `chances` are each row's chances of success, by gate and level."""
    rows, uses = log.rows, log.uses
    shut, opened = outcome_likelihood(chances, rows.success, rows.guess, rows.weight)
    substitution, passes = parameters.substitution, 1 - parameters.inhibition
    passing = substitution + (passes - substitution) * elsewhere
    opening = np.exp(totals(uses.row, np.log(passing), len(rows.item)))
    evidence = shut + (opened - shut) * opening

    if_blocked = shut[:, uses.row]
    gain = ((opened - shut) * opening)[:, uses.row] / passing
    if_unknown, if_known = if_blocked + gain * substitution, if_blocked + gain * passes
    odds = if_known / if_unknown * np.where(uses.looked_up, parameters.look_up_odds, 1)

    concepts = [parameters.concept(name) for name in log.concepts]
    familiarity = np.array([concept.familiarity for concept in concepts])
    first = known_beforehand(familiarity, parameters.spread)[uses.concept[: uses.chains]]
    practice = (rows.weight * (1 - rows.guess))[uses.row]
    learning = np.array([concept.learning for concept in concepts])[uses.concept] * practice
    retention = np.exp(-parameters.forgetting * uses.idle)
    before, after, future = _smoothed(log, first, odds, learning, retention)
    known = _updated(after, future)

    # Bethe's estimate: the chains count a row once for each of its concepts.
    by_use = np.log(if_unknown * (1 + before * (odds - 1)))
    fit = totals(rows.student[uses.row], by_use, log.students)
    fit -= totals(rows.student, (rows.width - 1) * np.log(evidence), log.students)
    levels = np.exp(fit - fit.max(axis=0)) * np.array(parameters.levels)[:, None]

    later, previous = slice(uses.chains, None), uses.previous
    was, taught, kept = after[:, previous], learning[previous], retention[later]
    held = was + (1 - was) * taught
    ahead = (odds * future)[:, later]
    total = 1 + held * kept * (ahead - 1)
    return Expectation(
        levels=levels / levels.sum(axis=0),
        opened=opened * opening / evidence,
        known=known,
        elsewhere=_updated(known, if_unknown / if_known),
        inhibited=known * parameters.inhibition * if_blocked / if_known,
        substituted=(1 - known) * substitution * (if_blocked + gain) / if_unknown,
        learnt=(1 - was) * taught * (1 + kept * (ahead - 1)) / total,
        forgotten=held * (1 - kept) / total,
    )


def _smoothed(
    log: Log, first: Floats, odds: Floats, learning: Floats, retention: Floats
) -> tuple[Floats, Floats, Floats]:
    """Forward-backward: the chance before and after each use, and the odds from later uses."""
    before, after, future = np.empty_like(odds), np.empty_like(odds), np.ones_like(odds)
    starts = slice(log.uses.chains)
    before[:, starts] = first.T
    after[:, starts] = _updated(first.T, odds[:, starts])
    for last, now in log.uses.steps:
        was = after[:, last]
        before[:, now] = (was + (1 - was) * learning[last]) * retention[now]
        after[:, now] = _updated(before[:, now], odds[:, now])
    for last, now in reversed(log.uses.steps):
        surplus = retention[now] * (odds[:, now] * future[:, now] - 1)
        future[:, last] = (1 + surplus) / (1 + learning[last] * surplus)
    return before, after, future


def _updated(chance: Floats, odds: Floats) -> Floats:
    weighted = chance * odds
    return np.minimum(weighted / (weighted + 1 - chance), CERTAINTY)
