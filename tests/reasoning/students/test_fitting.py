from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.students_pgmpy import logistic
from reasoning.students import Network, Outcome, Parameters, fit
from reasoning.students.expectation import expect
from reasoning.students.log import Log
from reasoning.students.parameters import success_chances

LEARNING = {"quick": 0.4, "slow": 0.04, "plain": 0.15}


def simulated_class(size, seed):
    random = Random(seed)
    for _ in range(size):
        level = random.gauss(0, 1)
        known = {name: random.random() < logistic(level - 1) for name in LEARNING}
        history = []
        for _ in range(25):
            concepts = tuple(random.sample(list(LEARNING), random.choice([1, 1, 2])))
            item = random.choice(["fair", "fair", "tricky"])
            top = 0.95 if item == "fair" else 0.55
            chance = top if all(known[name] for name in concepts) else 0.1
            history.append(Outcome(item, concepts, random.random() < chance))
            for name in concepts:
                known[name] |= random.random() < LEARNING[name]
        yield history


@pytest.fixture(scope="module")
def fitted():
    return fit(list(simulated_class(150, seed=0)))


def test_recovers_learning_rates_and_hard_items(fitted):
    rates = {name: fitted.concept(name).learning for name in LEARNING}
    assert rates == pytest.approx(LEARNING, rel=0.3, abs=0.02)
    assert fitted.items["tricky"].ease < fitted.items["fair"].ease - 0.5


def test_predicts_new_students_better_than_the_defaults(fitted):
    def log_loss(parameters):
        return -np.mean(
            [
                np.log(chance if outcome.success else 1 - chance)
                for history in simulated_class(40, seed=1)
                for outcome, chance in zip(
                    history, Network(parameters).replay(history), strict=True
                )
            ]
        )

    assert log_loss(fitted) < log_loss(Parameters()) - 0.03


def test_parameters_survive_json(fitted):
    assert Parameters.model_validate_json(fitted.model_dump_json()) == fitted


def test_little_data_stays_near_the_defaults():
    defaults, fitted = Parameters(), fit([[Outcome("e", ("c",), False)] * 3, []])
    assert fit([]) == defaults
    assert fitted.noise == pytest.approx(defaults.noise, abs=0.2)
    assert fitted.concept("c").learning == pytest.approx(defaults.typical.learning, abs=0.03)


@pytest.mark.parametrize("success", [True, False])
@pytest.mark.parametrize("length", [1, 60])
def test_a_log_of_one_answer_still_gives_chances(success, length):
    history = [Outcome("e", ("a", "b"), success)] * length
    chances = list(Network(fit([history] * 3)).replay(history))
    assert all(0 < chance < 1 for chance in chances)


def test_the_e_step_ends_where_the_filter_does():
    parameters = Parameters(forgetting=0.02)
    history = [
        replace(o, concepts=o.concepts[:1], day=n // 5, weight=0.5 + n % 2 / 2, guess=n % 3 / 10)
        for n, o in enumerate(next(simulated_class(1, seed=2)))
    ]
    history[4] = replace(history[4], looked_up=history[4].concepts)
    history.append(Outcome("probe", ("slow",), True, weight=0))
    log = Log.of([history])
    chances = success_chances(np.array(parameters.noise))[..., None]
    expected = expect(log, parameters, chances, np.full((5, len(history)), 0.5))

    network = Network(parameters)
    belief = network.start(log.concepts)
    for outcome in history[:-1]:
        belief = network.observe(belief, outcome)
    smoothed = expected.levels[:, 0] @ expected.known[:, log.uses.row.argmax()]
    assert smoothed == pytest.approx(network.known(belief)["slow"])


def test_a_newer_format_is_refused():
    with pytest.raises(ValueError, match="newer Rebut"):
        Parameters.model_validate_json('{"format": 2}')
