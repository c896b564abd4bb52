"""Learns a rule set: first a rule for each argued case, then rules for whatever is left."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import and_

import numpy as np
from numpy.typing import NDArray

from reasoning.course import Cases
from reasoning.reasons import Condition
from reasoning.rules.coverage import covers, leans_alike, satisfies, to_bits
from reasoning.rules.covering import Covering
from reasoning.rules.evidence import Evidence
from reasoning.rules.model import Argued, Rule, RuleSet, log_priors
from reasoning.rules.quality import m_estimate
from reasoning.rules.refinement import argued_rule
from reasoning.rules.selectors import Selectors

SEARCHED_ROWS = 4000
SEARCHED_PER_CLASS = 50
ARGUED_STEPS = 20


def learn(cases: Cases, arguments: Sequence[Argued] = (), seed: int = 0) -> RuleSet:
    rng = own_generator(seed)
    sample = cases.take(search_sample(cases.labels, rng))
    covering = Covering(sample.labels, len(cases.classes))
    rules: list[Rule] = []
    weights: list[float] = []
    if because := [argued for argued in arguments if argued.conditions]:
        evidence = Evidence(cases)
        rules += [argued_rule(evidence, argued) for argued in because]
        covered = np.array([covers(sample, rule.conditions) for rule in rules], dtype=np.float32)
        labels = np.array([cases.classes.index(rule.label) for rule in rules])
        # They get their full weight first, so that later rules only explain what they leave.
        steps = [covering.adopt(covered, labels) for _ in range(ARGUED_STEPS)]
        weights += np.sum(steps, axis=0).tolist()

    selectors = Selectors(sample)
    conceded = [
        (argued.against, cases.take(np.array([cases.rows[argued.case]])))
        for argued in arguments
        if argued.against
    ]

    def permitted(chosen: tuple[int, ...], label: int) -> bool:
        return not any(
            case.labels[0] == label and _relies_on([selectors[i] for i in chosen], against, case)
            for against, case in conceded
        )

    votes = covering.induce(selectors.matrix(sample.values), selectors.columns, rng, permitted)
    counter = _Counter(cases)
    rules += [
        counter.rule(tuple(selectors[i] for i in vote.selectors), vote.label) for vote in votes
    ]
    weights += [vote.weight for vote in votes]
    # Sampling by class shifts only the priors, so they come from the whole table.
    priors = log_priors(cases.labels, len(cases.classes))
    return RuleSet(cases.classes, priors, tuple(rules), tuple(weights))


def own_generator(seed: int) -> np.random.Generator:
    """Unlike `default_rng(seed)`, it cannot repeat the numbers that a table was simulated from."""
    return np.random.default_rng([seed, *b"ABCN2"])


def search_sample(labels: NDArray[np.intp], rng: np.random.Generator) -> NDArray[np.intp]:
    """The rows to search for rules: all of a small table; of a big one, some of every class."""
    if len(labels) <= SEARCHED_ROWS:
        return np.arange(len(labels))
    sizes = np.bincount(labels)
    wanted = np.maximum(sizes * SEARCHED_ROWS / len(labels), SEARCHED_PER_CLASS)
    return np.flatnonzero(rng.random(len(labels)) * sizes[labels] < wanted[labels])


def _relies_on(rule: Sequence[Condition], against: Sequence[Condition], case: Cases) -> bool:
    """Whether the rule would explain the case by something that was said to speak against it."""
    conceded = any(leans_alike(condition, other) for condition in rule for other in against)
    return conceded and bool(covers(case, rule)[0])


class _Counter:
    """Counts rules on the whole table, testing each condition once."""

    def __init__(self, cases: Cases) -> None:
        self._cases = cases
        self._members = [to_bits(cases.labels == label) for label in range(len(cases.classes))]
        self._rows = cache(lambda condition: to_bits(satisfies(cases, condition)))

    def rule(self, conditions: tuple[Condition, ...], label: int) -> Rule:
        rows, members = reduce(and_, map(self._rows, conditions)), self._members[label]
        p = (rows & members).bit_count()
        n = rows.bit_count() - p
        quality = m_estimate(p, n, members.bit_count() / len(self._cases))
        return Rule(conditions, self._cases.classes[label], p, n, quality)
