from itertools import product
from math import exp, prod

import numpy as np
import pytest
from pydantic import TypeAdapter

from benchmarks.students_pgmpy import STATIC, after, exercises, logistic, peer
from reasoning.students import Network, Outcome, Parameters, Placement
from reasoning.students.belief import Belief
from reasoning.students.parameters import Noise

STORED = TypeAdapter(Belief)
network = Network()


def names(count):
    return [f"c{n}" for n in range(count)]


def test_agrees_with_pgmpy_on_figure_3_4_of_the_paper():
    targets = ["LT1", "LT2", "LT3", "LT4", "LT5"]
    outcomes = [
        Outcome("ex1", ("LT1", "LT2"), True, looked_up=("LT2",)),
        Outcome("ex2", ("LT2", "LT3"), False, looked_up=("LT2", "LT3")),
        Outcome("ex3", ("LT1", "LT4", "LT5"), True),
    ]
    parts = {"subject_rating": 4}, {"data_rating": 2}, {"real_claimed": 6, "real_denied": 2}
    marginals, _ = peer(STATIC, targets, outcomes, [Placement(**p).likelihood() for p in parts])

    static = Network(STATIC)
    placement = Placement(subject_rating=4, data_rating=2, real_claimed=6, real_denied=2)
    belief = static.place(after(static, targets, outcomes), placement.likelihood())
    assert static.known(belief) == pytest.approx(marginals(), abs=1e-12)


def enumerated(parameters, concepts, outcomes):
    """The dynamic model by brute force, forgetting at every step instead of lazily."""
    mass = {}
    for level, share in zip(range(-2, 3), parameters.levels, strict=True):
        p = logistic(parameters.typical.familiarity + parameters.spread * level)
        for state in product((0, 1), repeat=len(concepts)):
            mass[level, state] = share * prod(p if bit else 1 - p for bit in state)

    def cross(concept, source, chance):
        at = concepts.index(concept)
        for (level, state), held in list(mass.items()):
            if state[at] == source:
                mass[level, state] -= held * chance
                mass[level, (*state[:at], 1 - source, *state[at + 1 :])] += held * chance

    met, passing = set(), (parameters.substitution, 1 - parameters.inhibition)
    for o in outcomes:
        ease, contrast, slope = np.add(parameters.noise, parameters.items.get(o.item, Noise()))
        for level, state in mass:
            gate = prod(passing[state[concepts.index(name)]] for name in o.concepts)
            shut, opened = (logistic(ease + contrast * z + slope * level) for z in (-0.5, 0.5))
            p = o.guess + (1 - o.guess) * (gate * opened + (1 - gate) * shut)
            mass[level, state] *= p if o.success else 1 - p
        for name in o.concepts:
            cross(name, 0, parameters.typical.learning * (1 - o.guess))
        for name in met - set(o.concepts):
            cross(name, 1, 1 - exp(-parameters.forgetting))
        met |= set(o.concepts)
    total = sum(mass.values())
    return {c: sum(m for (_, s), m in mass.items() if s[i]) / total for i, c in enumerate(concepts)}


def test_learning_forgetting_noise_and_guessing_match_enumeration():
    parameters = Parameters(forgetting=0.05, items={"ex3": Noise(-1, 0.5, 0.3)})
    outcomes = [*exercises(names(4), 12), Outcome("quiz", ("c1",), True, guess=0.25)]
    model = Network(parameters)
    expected = enumerated(parameters, names(4), outcomes)
    assert model.known(after(model, names(4), outcomes)) == pytest.approx(expected)


def test_the_approximation_is_exact_when_exercises_have_one_concept():
    outcomes = [Outcome("e", o.concepts[:1], o.success) for o in exercises(names(5), 40)]
    exact, rough = (network.known(after(network, names(n), outcomes)) for n in (5, 200))
    assert {name: rough[name] for name in exact} == pytest.approx(exact)


def test_the_approximation_stays_close_otherwise():
    outcomes = exercises(names(9), 30)
    exact, rough = (network.known(after(network, names(n), outcomes)) for n in (9, 200))
    assert 0 < np.mean([abs(exact[name] - rough[name]) for name in exact]) < 0.04


@pytest.mark.parametrize("size", [3, 40])
class TestEitherTable:
    def test_a_prediction_is_the_odds_that_the_update_uses(self, size):
        still = Network(STATIC)
        belief = after(still, names(size), exercises(names(3), 5))
        chance = still.predict(belief, "e", ("c0", "c1"))
        won, lost = (
            still.known(still.observe(belief, Outcome("e", ("c0", "c1"), success)))["c0"]
            for success in (True, False)
        )
        assert chance * won + (1 - chance) * lost == pytest.approx(still.known(belief)["c0"])

    def test_a_look_up_counts_once_in_an_exercise_and_again_in_the_next(self, size):
        start = network.start(names(size))
        once = network.look_up(start, "c0")
        assert network.known(once)["c0"] < network.known(start)["c0"]
        assert network.look_up(once, "c0") == once
        later = network.observe(once, Outcome("e", ("c1",), True))
        assert network.known(network.look_up(later, "c0"))["c0"] < network.known(later)["c0"]

    def test_weight_and_guessing_weaken_a_success(self, size):
        def known(**weakness):
            outcome = Outcome("e", ("c0",), True, **weakness)
            return network.known(after(network, names(size), [outcome]))["c0"]

        prior = network.known(network.start(names(size)))["c0"]
        assert prior < known(weight=0.4) < known()
        assert prior < known(guess=0.5) < known()
        assert known(weight=0) == known(guess=1) == pytest.approx(prior)

    def test_only_practised_concepts_fade_with_the_days(self, size):
        belief = after(network, names(size), [Outcome("e", ("c0",), True, day=10)])
        now, later = network.known(belief), network.known(network.wait(belief, 110))
        assert later["c0"] == pytest.approx(now["c0"] * exp(-0.3))
        assert later["c1"] == now["c1"]
        assert network.wait(belief, 3) == belief


@pytest.mark.parametrize(("size", "limit"), [(9, 7500), (200, 8000)])
def test_saving_with_every_turn_neither_grows_nor_drifts(size, limit):
    kept = reloaded = network.start(names(size))
    for outcome in exercises(names(size), 1000):
        kept = network.observe(kept, outcome)
        stored = STORED.dump_json(network.observe(reloaded, outcome))
        reloaded = STORED.validate_json(stored)
    assert len(stored) < limit
    assert network.known(reloaded) == pytest.approx(network.known(kept), abs=0.002)


@pytest.mark.parametrize(("old", "new"), [(6, 7), (6, 31), (30, 7), (30, 31)])
def test_a_belief_survives_added_and_removed_concepts(old, new):
    successes = [Outcome("e", o.concepts, True) for o in exercises(names(6), 8)]
    belief = after(network, names(old), successes)
    wanted = [name for name in names(new) if name not in ("c0", "c3")][::-1]
    before, now = network.known(belief), network.known(network.adapt(belief, wanted))
    assert set(now) == set(wanted)
    assert [now[name] for name in ("c1", "c2", "c5")] == pytest.approx(
        [before[name] for name in ("c1", "c2", "c5")]
    )
    assert now[wanted[0]] > network.known(network.start(wanted))[wanted[0]] + 0.1
