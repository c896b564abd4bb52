from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from reasoning.arguments import survey
from reasoning.authoring import editing
from reasoning.authoring.comparison import compare
from reasoning.authoring.plan import Choices
from reasoning.authoring.proposal import make_course, propose
from reasoning.authoring.review import Learnability, review
from reasoning.course import Course
from reasoning.reasons import Condition
from reasoning.rules import Argued


def make_loans(seed):
    """The class depends on a ratio that the table lacks."""
    rng = np.random.default_rng(seed)
    debt, income, noise = rng.lognormal(0, 2, (3, 300))
    risk = np.where(debt > income, "high", "low")
    table = pd.DataFrame({"debt": debt, "income": income, "noise": noise, "risk": risk}).astype(str)
    return make_course(table, propose(table, Choices(concepts=["debt", "income"])))


@pytest.fixture(scope="module")
def loans():
    return make_loans(0)


def test_the_missing_concept_helps_every_learner(loans):
    before = compare(loans)
    after = compare(editing.add_concept(loans, "burden = debt / income"))
    assert list(after.accuracy) == ["ABCN2", "naive Bayes", "decision tree", "CN2"]
    for learner, accuracy in before.accuracy.items():
        assert before.guessing + 0.15 < accuracy < after.accuracy[learner]


def test_arguments_change_only_abcn2(loans):
    course = editing.add_concept(loans, "burden = debt / income")
    cases = course.practice
    sides = {"high": Condition("burden", ">", 1), "low": Condition("burden", "<=", 1)}
    arguments = [Argued(case, (sides[cases.label(case)],)) for case in cases.ids[:8].tolist()]
    plain, argued = compare(course).accuracy, compare(course, arguments).accuracy
    assert argued.pop("ABCN2") > plain.pop("ABCN2")
    assert argued == plain


@pytest.mark.parametrize("seed", range(8))
def test_a_review_names_the_concept_that_cases_do_not_need(seed):
    course = editing.set_concepts(make_loans(seed), ["debt", "noise"])
    found = review(course, survey(course))
    assert found.learnability == Learnability.CLEAR
    assert (*found.unneeded, *found.seldom_needed) == ("noise",)
    assert found.problems == ("Students will find no definition of “debt” or “noise”.",)


def test_shuffled_classes_are_hardly_learnable(loans):
    labels = np.random.default_rng(0).permutation(loans.cases.labels)
    course = Course(loans.spec, replace(loans.cases, labels=labels))
    assert review(course, survey(course)).learnability == Learnability.HOPELESS


def test_with_nothing_to_go_on_every_learner_guesses(loans):
    blank = replace(loans.cases, values=np.full_like(loans.cases.values, np.nan))
    comparison = compare(Course(loans.spec, blank))
    assert list(comparison.accuracy.values()) == pytest.approx([comparison.guessing] * 4)
