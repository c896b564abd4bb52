from fractions import Fraction
from itertools import pairwise
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.answers.markov import START, MarkovModels


def models_of(*demonstrations):
    actions, paths = zip(*demonstrations, strict=True)
    return MarkovModels(paths, np.array(actions), np.ones(len(paths), dtype=bool))


def equation_5(demonstrations, action, path):
    """The paper's formulas, counted out one by one."""
    everyone = [moves for _, moves in demonstrations]
    own = [moves for shown, moves in demonstrations if shown == action]
    factors = []
    if starts := sum(moves[0] == path[0] for moves in own):
        all_starts = sum(moves[0] == path[0] for moves in everyone)
        factors.append(Fraction(starts, len(own)) * Fraction(starts, all_starts))
    own_steps = [step for moves in own for step in pairwise(moves)]
    all_steps = [step for moves in everyone for step in pairwise(moves)]
    for step in pairwise(path):
        if count := own_steps.count(step):
            leaving = sum(source == step[0] for source, _ in own_steps)
            factors.append(Fraction(count, leaving) * Fraction(count, all_steps.count(step)))
    return float(prod(factors)) if factors else 0


def test_the_papers_worked_weights():
    # Figure 4: the transition 3 => 5 occurs once in T2, twice in T3 and five times in T4.
    models = models_of((0, "12"), (1, "35"), *[(2, "135")] * 2, *[(3, "235")] * 5)
    assert models.weights(("3", "5")).tolist() == [0, 1 / 8, 2 / 8, 5 / 8]


def test_probabilities_are_shares_within_a_model_and_weights_across_models():
    models = models_of((0, "ab"), (0, "ac"), (0, "ac"), (0, "ba"), (1, "ab"))
    assert models.probabilities((START, "a")).tolist() == [3 / 4, 1]
    assert models.probabilities(("a", "b")).tolist() == [1 / 3, 1]
    assert models.weights((START, "a")).tolist() == [3 / 4, 1 / 4]


@pytest.mark.parametrize(
    ("path", "complete", "partial"),
    [
        ("abcde", True, False),
        ("a", True, False),
        ("bcde", False, True),  # every transition, but not the start
        ("abcdx", False, True),  # three transitions of four
        ("abcxy", False, False),  # exactly half is not enough
        ("x", False, False),
    ],
)
def test_complete_and_partial_representation(path, complete, partial):
    fits = models_of((0, "abcde")).classify(path)
    assert (fits.complete[0], fits.partial[0]) == (complete, partial)


paths = st.text("abc", min_size=1, max_size=6)
demonstrations = st.lists(st.tuples(st.integers(0, 2), paths), min_size=1, max_size=8)


@given(demonstrations, paths)
def test_likelihood_is_equation_5(shown, path):
    likelihood = models_of(*shown).classify(path).likelihood
    assert likelihood == pytest.approx([equation_5(shown, a, path) for a in range(len(likelihood))])


@given(demonstrations)
def test_holding_a_path_out_equals_never_having_seen_it(shown):
    models = models_of(*shown)
    for row, (action, path) in enumerate(shown):
        rest = shown[:row] + shown[row + 1 :]
        seen = models.reclassify(0, held_out=False).likelihood[row]
        unseen = models.reclassify(0, held_out=True).likelihood[row]
        at_home = models.cross_validate().likelihood[row]
        assert seen == pytest.approx(equation_5(shown, 0, path))
        assert unseen == pytest.approx(equation_5(rest, 0, path))
        assert at_home == pytest.approx(equation_5(rest, action, path))
