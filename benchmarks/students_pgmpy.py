"""The paper's network built in pgmpy: an oracle for the tests, and a peer for speed."""

from dataclasses import replace
from itertools import product
from math import exp, prod
from random import Random
from timeit import repeat

import numpy as np
from pgmpy.factors.discrete import TabularCPD
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork

from reasoning.students import Network, Outcome, Parameters
from reasoning.students.parameters import ConceptParameters, Noise

LEVELS = range(-2, 3)
STATIC = Parameters(
    forgetting=0, typical=ConceptParameters(learning=0), noise=Noise(ease=0.3, contrast=5)
)
"""No learning, no forgetting and no edge from the level to an exercise, as in the paper."""
LOOK_UP_IF_UNKNOWN = 0.3


def logistic(x):
    return 1 / (1 + exp(-x))


def binary(name, chances, parents, sizes):
    return TabularCPD(name, 2, [[1 - p for p in chances], chances], parents, sizes)


def peer(parameters, concepts, outcomes, level_evidence=()):
    """A function that computes each concept's marginal, with every outcome observed."""
    tables = [TabularCPD("level", 5, [[p] for p in parameters.levels])]
    evidence = {}
    for name in concepts:
        familiarity = parameters.concept(name).familiarity
        chances = [logistic(familiarity + parameters.spread * level) for level in LEVELS]
        tables.append(binary(name, chances, ["level"], [5]))
    for number, chances in enumerate(level_evidence):
        tables.append(binary(f"placement {number}", list(chances), ["level"], [5]))
        evidence[f"placement {number}"] = 1
    ease, contrast, _ = parameters.noise
    guess, top = logistic(ease - contrast / 2), logistic(ease + contrast / 2)
    passing = parameters.substitution, 1 - parameters.inhibition
    for outcome in outcomes:
        width = len(outcome.concepts)
        chances = [guess + (top - guess) * prod(gates) for gates in product(passing, repeat=width)]
        tables.append(binary(outcome.item, chances, list(outcome.concepts), [2] * width))
        evidence[outcome.item] = int(outcome.success)
        for name in outcome.looked_up:
            chances = [LOOK_UP_IF_UNKNOWN, LOOK_UP_IF_UNKNOWN * parameters.look_up_odds]
            tables.append(binary(f"{name} {outcome.item} look-up", chances, [name], [2]))
            evidence[f"{name} {outcome.item} look-up"] = 1
    model = DiscreteBayesianNetwork([(p, t.variable) for t in tables for p in t.variables[1:]])
    model.add_cpds(*tables)
    inference = VariableElimination(model)

    def marginals():
        factors = inference.query(list(concepts), evidence, joint=False, show_progress=False)
        return {name: factors[name].values[1] for name in concepts}

    def marginals_one_by_one():
        return {c: inference.query([c], evidence, show_progress=False).values[1] for c in concepts}

    return marginals, marginals_one_by_one


def exercises(concepts, count, seed=0):
    random = Random(seed)
    return [
        Outcome(
            f"ex{n}", tuple(random.sample(concepts, random.randint(1, 3))), random.random() < 0.6
        )
        for n in range(count)
    ]


def after(network, concepts, outcomes):
    belief = network.start(concepts)
    for outcome in outcomes:
        belief = network.observe(belief, outcome)
    return belief


def milliseconds(function, number):
    return min(repeat(function, number=number, repeat=5)) / number * 1000


def update_time(network, concepts, outcomes):
    belief = after(network, concepts, outcomes[:-1])
    last = replace(outcomes[-1], concepts=tuple(concepts[2:5]))
    return milliseconds(lambda: network.known(network.observe(belief, last)), 200)


def main():
    concepts = [f"c{n}" for n in range(9)]
    outcomes = exercises(concepts, 30)
    together, one_by_one = peer(STATIC, concepts, outcomes)
    static, full = Network(STATIC), Network()
    ours, theirs = static.known(after(static, concepts, outcomes)), together()
    gap = max(abs(ours[name] - theirs[name]) for name in concepts)
    print(f"9 concepts, 30 exercises; largest difference from pgmpy {gap:.0e}")
    times = {
        "pgmpy, a query per concept": milliseconds(one_by_one, 1),
        "pgmpy, one query for all": milliseconds(together, 1),
        "Rebut, the 30th exercise": update_time(static, concepts, outcomes),
        "  with learning and forgetting": update_time(full, concepts, outcomes),
        "Rebut, all 30 afresh": milliseconds(
            lambda: static.known(after(static, concepts, outcomes)), 20
        ),
    }
    slow, fast, *_ = times.values()
    print(f"{'':32}{'ms':>8}{'x per concept':>15}{'x one query':>13}")
    for name, time in times.items():
        print(f"{name:32}{time:8.3f}{slow / time:15.1f}{fast / time:13.1f}")

    print("\nAn update and all marginals, ms\nconcepts  after 10  after 1,000")
    for size in (9, 200):
        concepts = [f"c{n}" for n in range(size)]
        early, late = (update_time(full, concepts, exercises(concepts, n)) for n in (10, 1000))
        print(f"{size:8}{early:10.3f}{late:13.3f}")

    concepts, errors = concepts[:9], []
    padded = [*concepts, "unused"]
    for seed in range(50):
        history = exercises(concepts, 30, seed)
        exact, rough = (full.known(after(full, names, history)) for names in (concepts, padded))
        errors += [abs(exact[name] - rough[name]) for name in concepts]
    mean, tail = np.mean(errors), np.quantile(errors, 0.95)
    print(f"\nApproximation's error in a marginal: mean {mean:.3f}, 95th percentile {tail:.3f}")


if __name__ == "__main__":
    main()
