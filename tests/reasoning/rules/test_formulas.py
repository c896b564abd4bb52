from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency, entropy

from reasoning.rules.cuts import Cuts
from reasoning.rules.quality import m_estimate, significance


def test_the_m_estimate_matches_the_papers_examples():
    assert m_estimate(51, 14, 180 / 325) == pytest.approx(0.77, abs=0.01)
    assert m_estimate(49, 0, 145 / 325) == pytest.approx(0.98, abs=0.005)


@given(st.lists(st.integers(1, 500), min_size=4, max_size=4))
def test_significance_is_the_signed_root_of_the_g_test(counts):
    p, n, other_p, other_n = counts
    g = chi2_contingency([[p, n], [other_p, other_n]], False, "log-likelihood").statistic
    z = significance(p, n, p + other_p, n + other_n)
    assert z**2 == pytest.approx(g, abs=1e-6)
    assert z * (p / n - other_p / other_n) >= -1e-9


@given(
    st.lists(st.tuples(st.integers(-4, 9) | st.none(), st.integers(0, 2)), min_size=1, max_size=16)
)
def test_a_word_gets_the_fitting_cut_of_least_entropy(rows):
    column, labels = np.array([r[0] for r in rows], float), np.array([r[1] for r in rows])
    cuts = Cuts(column, labels)
    values, labels = column[~np.isnan(column)], labels[~np.isnan(column)]

    def disorder(side):
        return sum(part.sum() * entropy(np.bincount(labels[part])) for part in (side, ~side))

    midpoints = [(a + b) / 2 for a, b in pairwise(np.unique(values))]
    for value in np.unique(values):
        for cut, beyond in ((cuts.high(value), np.greater), (cuts.low(value), np.less)):
            sides = [beyond(values, m) for m in midpoints if beyond(value, m)]
            sides = [side for side in sides if 3 * side.sum() <= 2 * len(values)]
            if beyond is np.greater and values.max() > 0:
                sides = [side for side in sides if values[side].min() > 0]
            assert (cut is None) == (not sides)
            if sides:
                chosen = beyond(values, cut)
                assert any((chosen == side).all() for side in sides)
                assert disorder(chosen) == pytest.approx(min(map(disorder, sides)))
