import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import StratifiedKFold, cross_val_score, cross_validate
from sklearn.utils.estimator_checks import check_estimator

from reasoning.errors import InputError
from reasoning.reasons import Reason
from reasoning.rules import cross_validated_errors, learn
from reasoning.rules.classifier import ABCN2Classifier, Argument
from tests.reasoning.rules.tables import AWKWARD, awkward, course_of, holds
from tests.shared import shared_file

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)


@pytest.fixture
def loans():
    """Repaid by owners who earn enough. Savings follow income, and age means nothing."""
    rng = np.random.default_rng(0)
    income, home = rng.normal(size=300), rng.choice(["own", "rent", None], 300, p=[0.7, 0.2, 0.1])
    savings = income + rng.normal(0, 0.3, 300)
    X = pd.DataFrame({"income": income, "savings": savings, "age": rng.random(300), "home": home})
    X.loc[::9, "savings"] = np.nan
    return X, np.where((income > 0) & (home == "own"), "repaid", "lost")


def test_it_is_a_scikit_learn_estimator():
    check_estimator(ABCN2Classifier(), on_skip=None)


def test_the_chat_does_not_pay_for_importing_scikit_learn():
    check = "import sys, reasoning.arguments; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize("dtype", ["category", "str", object])
def test_frames_may_hold_categories_and_gaps(loans, dtype):
    X, y = loans
    X = X.astype({"home": dtype, "savings": "Float64"})
    assert cross_val_score(ABCN2Classifier(), X, y, cv=3).mean() > 0.93
    unheard_of = X.head(3).assign(home="boat")
    assert ABCN2Classifier().fit(X, y).predict_proba(unheard_of).sum() == pytest.approx(3)


def test_three_classes_are_learnt():
    assert cross_val_score(ABCN2Classifier(), *load_wine(return_X_y=True), cv=FOLDS).mean() > 0.93


@pytest.mark.parametrize(
    ("table", "target", "brier", "auc"),
    [("companies", "credit_score", 0.12, 0.975), ("loans", "risk", 0.34, 0.775)],
)
def test_real_tables_are_predicted_well(table, target, brier, auc):
    X = pd.read_csv(shared_file(f"data/{table}.csv"))
    y = X.pop(target) == "good"
    scores = cross_validate(
        ABCN2Classifier(), X, y, cv=FOLDS, scoring=["neg_brier_score", "roc_auc"]
    )
    assert -2 * scores["test_neg_brier_score"].mean() < brier
    assert scores["test_roc_auc"].mean() > auc


def test_an_argued_case_is_covered_by_a_rule_with_its_reasons_and_not_its_concessions(loans):
    X, y = loans
    row = int(X[y == "repaid"].savings.idxmax())

    def rules_for_the_row(arguments):
        model = ABCN2Classifier().fit(X, y, arguments=arguments)
        cases = course_of(y, **X.fillna({"home": "?"}).to_dict("list")).cases
        rules = [rule for rule in model.rules_ if rule.label == "repaid"]
        return [rule for rule in rules if holds(cases, str(row), rule.conditions)]

    def uses_income(rule):
        return any((c.attribute, c.op) == ("income", ">") for c in rule.conditions)

    assert any(map(uses_income, rules_for_the_row([])))
    rules = rules_for_the_row(
        [Argument(row, [Reason("savings", "high")], [Reason("income", "high")])]
    )
    assert [condition.attribute for condition in rules[0].conditions] == ["savings", "home"]
    assert not any(map(uses_income, rules))


def test_an_argument_decides_between_columns_that_the_data_cannot_tell_apart():
    cause = np.arange(40.0)
    X, y = pd.DataFrame({"twin": cause, "cause": cause}), cause >= 20
    parted = pd.DataFrame({"twin": [0.0], "cause": [39.0]})
    arguments = [Argument(39, [Reason("cause", "high")]), Argument(0, [Reason("cause", "low")])]
    plain, argued = (
        ABCN2Classifier().fit(X, y, given).predict_proba(parted) for given in ([], arguments)
    )
    assert plain[0, 1] < 0.5 < argued[0, 1]


def test_a_false_argument_is_refused(loans):
    X, y = loans
    with pytest.raises(InputError, match="false of row"):
        ABCN2Classifier().fit(X, y, [Argument(int(X.income.idxmin()), [Reason("income", "high")])])


def test_rules_state_their_true_counts(credit):
    cases = credit.practice
    for rule in learn(cases).rules[::8]:
        labels = [cases.label(case) for case in cases.rows if holds(cases, case, rule.conditions)]
        assert (rule.p, rule.p + rule.n) == (labels.count(rule.label), len(labels))


def test_a_rare_class_survives_the_sampling_of_a_big_table():
    rng = np.random.default_rng(0)
    x = rng.random(40_000)
    cases = course_of(x > 0.998, x=x, y=rng.random(40_000)).cases
    rare = learn(cases).probabilities(cases)[:, 1]
    assert rare[x > 0.998].mean() > 0.5
    assert rare.mean() < 0.01


def test_a_mislabelled_case_is_the_most_critical_and_no_case_predicts_itself():
    x = np.arange(80.0)
    errors = cross_validated_errors(course_of((x >= 40) | (x == 5), x=x).cases, repeats=1)
    assert errors.argmax() == 5
    named = course_of(x % 2, name=x.astype(str))
    assert cross_validated_errors(named.cases, repeats=1).mean() >= 0.5


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_tables_give_probabilities(kind):
    cases = awkward(kind).cases
    assert learn(cases).probabilities(cases).sum(axis=1) == pytest.approx(1)
