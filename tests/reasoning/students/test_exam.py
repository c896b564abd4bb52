from dataclasses import replace

import numpy as np
import pytest

from reasoning.students import Gain, Score, draw_final, draw_pretest, learning_gain, mark


def test_each_student_gets_their_own_kept_back_cases(credit):
    pretest = draw_pretest(credit.exam, seed=1)
    final, retake = (draw_final(credit.exam, seed, pretest) for seed in (1, 2))
    assert (len(set(pretest)), len(set(final))) == (10, 30)
    assert {*pretest, *final} <= set(credit.exam.ids)
    assert set(pretest).isdisjoint(final + retake)
    assert final == draw_final(credit.exam, 1, pretest) != retake
    assert set(pretest) != set(draw_pretest(credit.exam, seed=2))


def test_classes_keep_their_shares(credit):
    share = np.mean(credit.exam.labels == 0)
    for seed in range(20):
        labels = [credit.cases.label(case) for case in draw_final(credit.exam, seed, ())]
        assert abs(labels.count(credit.cases.classes[0]) - 30 * share) <= 1


@pytest.mark.parametrize(("rows", "has_pretest"), [(60, True), (20, False), (1, False)])
def test_a_small_table_gives_a_shorter_exam(credit, rows, has_pretest):
    small = replace(credit, cases=credit.cases.take(np.arange(rows)))
    pretest = draw_pretest(small.exam, seed=0)
    assert bool(pretest) == has_pretest
    assert sorted(pretest + draw_final(small.exam, 0, pretest)) == sorted(small.exam.ids)


def test_wrong_and_missing_answers_are_for_review(credit):
    right, wrong, blank = cases = draw_final(credit.exam, 0, ())[:3]
    answers = {right: credit.cases.label(right), wrong: "neither"}
    assert mark(credit, cases, answers) == Score(1, 3, (wrong, blank))


@pytest.mark.parametrize(
    ("before", "after", "gain"),
    [(2, 3, Gain(0.25, 0.5)), (2, 1, Gain(-0.25, -0.5)), (4, 4, Gain(0, None)), (0, 0, Gain(0, 0))],
)
def test_learning_gain(before, after, gain):
    assert learning_gain(Score(before, 4), Score(after, 4)) == gain


def test_a_retake_repeats_cases_only_to_make_up_the_number(credit):
    pool = credit.exam.take(np.arange(50))
    first = draw_final(pool, 1, ())
    retake = draw_final(pool, 2, (), met=first)
    assert (len(set(retake)), len(set(retake) & set(first))) == (30, 10)
