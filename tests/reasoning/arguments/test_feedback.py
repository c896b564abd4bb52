from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from reasoning.arguments import Analyst
from reasoning.course import Course
from reasoning.errors import InputError
from reasoning.reasons import Reason
from tests.reasoning.rules.tables import course_of, holds

DEBT, YEARS = Reason("debt", "high"), Reason("net_debt_to_ebitda", "high")
THIN, SOLID = Reason("equity_ratio", "low"), Reason("equity_ratio", "high")


@pytest.fixture(scope="module")
def real(companies):
    return Analyst(companies)


@pytest.fixture(scope="module")
def fictional(credit):
    return Analyst(credit)


@pytest.fixture(scope="module")
def shops():
    """Shops 0 to 29 fail. Most shrink, and shop 1's growth is unknown."""
    growth = np.arange(60.0) - 45
    growth[1] = np.nan
    labels = np.where(np.arange(60) < 30, "fail", "last")
    return Analyst(course_of(labels, growth=growth, age=np.arange(60), side=["odd", "even"] * 30))


def random_arguments(analyst, count):
    rng = np.random.default_rng(0)
    for case in rng.choice(analyst.cases.ids, count).tolist():
        truths = [clause.reason for clause in analyst.evidence.truths(case)]
        yield analyst.assess(
            case, [truths[i] for i in rng.permutation(len(truths))[: rng.integers(4)]]
        )


@pytest.mark.parametrize(
    ("case", "reasons", "cuts", "p", "n", "quality", "idle"),
    [
        ("2", [SOLID], [0.405], 73, 20, 0.779, ()),
        ("2", [SOLID, Reason("current_ratio", "high")], [0.405, 1.215], 64, 12, 0.833, ()),
        (
            "120",
            [Reason("net_debt_to_ebitda", ">", 3.67), Reason("equity_ratio", "<", 0.235)],
            [3.67, 0.235],
            49,
            0,
            0.981,
            (),
        ),
        ("120", [DEBT], [1_509_606.5], 75, 41, 0.644, ()),
        ("120", [DEBT, YEARS, THIN], [1_509_606.5, 3.635, 0.405], 63, 2, 0.956, (DEBT,)),
        ("120", [YEARS, THIN], [3.635, 0.405], 81, 2, 0.965, ()),
    ],
)
def test_the_papers_arguments(real, case, reasons, cuts, p, n, quality, idle):
    found = real.assess(case, reasons)
    assert [condition.value for condition in found.conditions] == cuts
    assert (found.p, found.n, round(found.quality, 3), found.idle) == (p, n, quality, idle)
    assert found.problems == (("too_specific",) if idle else ())


def test_high_debt_points_to_the_concept_and_can_reach_the_papers_potential(real):
    found = real.assess("120", [DEBT])
    assert found.built_on == {"debt": "net_debt_to_ebitda"}
    assert found.hints[0] == YEARS
    assert round(found.potential, 2) == 0.98


def test_low_is_not_stretched_over_every_company(real):
    assert real.assess("120", [Reason("debt", "low")]).problems == ("false_reason",)


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("44", Reason("growth", "high")),
        ("45", Reason("growth", "high")),
        ("1", Reason("growth", "low")),
        ("1", Reason("growth", "!=", 3)),
        ("5", Reason("age", "<", 5)),
        ("5", Reason("age", "=", "five")),
        ("5", Reason("side", "=", "neither")),
        ("5", Reason("side", "high")),
    ],
)
def test_a_false_reason_is_named_and_not_scored(shops, case, reason):
    found = shops.assess(case, [reason])
    assert (found.false_reasons, found.problems) == ((reason,), ("false_reason",))
    assert not found.conditions + found.counter_examples + found.working


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        (("age", "high"), ("age", "low"), True),
        (("age", ">", 25), ("age", "<=", 25), True),
        (("age", ">=", 25), ("age", "<=", 25), False),
        (("age", "high"), ("age", "<", 30), False),
        (("side", "=", "odd"), ("side", "=", "even"), True),
        (("side", "=", "even"), ("side", "!=", "even"), True),
        (("side", "=", "even"), ("side", "!=", "odd"), False),
    ],
)
def test_contradictions(shops, one, other, clash):
    found = shops.assess("25", [Reason(*one), Reason(*other)])
    assert ("contradiction" in found.problems) == clash
    assert len(found.conditions) == (0 if clash else 2)


def test_the_wrong_class_and_reasons_no_better_than_chance_do_no_work(shops):
    young = [Reason("age", "low")]
    assert shops.assess("25", young, "fail").working == ("age",)
    for found, problem in (
        (shops.assess("25", young, "last"), "wrong_class"),
        (shops.assess("25", [Reason("side", "=", "even")]), "no_better_than_chance"),
        (shops.assess("25", [Reason("age", "high")]), "no_better_than_chance"),
    ):
        assert (found.problems, found.working) == ((problem,), ())
    assert found.backwards == found.reasons


def test_of_two_reasons_that_say_the_same_only_one_is_idle(shops):
    reasons = [Reason("age", "low"), Reason("age", "<", 30)]
    assert shops.assess("5", reasons).idle == (reasons[1],)


def test_counter_examples_come_nearest_first(shops):
    found = shops.assess("29", [Reason("age", "<", 36), Reason("side", "=", "even")])
    assert found.counter_examples == ("31", "33", "35")
    assert set(shops.differences("29", found.counter_examples)) == {"age", "growth"}


def test_a_value_is_ranked_among_the_known(shops):
    assert shops.value_rank("45", "age").below == 0.75
    assert shops.value_rank("45", "side").same == 0.5
    assert shops.value_rank("1", "growth").value is None


def test_counts_and_counter_examples_are_true_and_of_practice_cases_only(fictional, credit):
    cases = credit.practice
    for found in random_arguments(fictional, 15):
        covered = [case for case in cases.rows if holds(cases, case, found.conditions)]
        others = {case for case in covered if cases.label(case) != cases.label(found.case)}
        assert (found.p, found.n) == (len(covered) - len(others), len(others))
        assert others >= set(found.counter_examples)
        assert len(found.counter_examples) == (min(found.n, 30) if found.conditions else 0)
    with pytest.raises(InputError):
        fictional.assess(str(credit.exam.ids[0]), [])


def test_whatever_was_hinted_is_accepted(fictional):
    promises = [
        (f, *promise) for f in random_arguments(fictional, 60) for promise in f.promises.items()
    ]
    assert len(promises) > 150
    for before, hint, quality in promises:
        after = fictional.assess(before.case, [*before.reasons, hint])
        assert after.quality == quality
        assert hint.attribute in after.working
        assert hint not in after.idle
        assert after.contradictions == before.contradictions


@pytest.mark.parametrize("drop_first", [False, True])
def test_the_potential_is_reached_by_following_hints(fictional, drop_first):
    for first in random_arguments(fictional, 80):
        found, dropping = first, drop_first
        while found.hints or found.idle:
            if found.idle and (dropping or not found.hints):
                reasons = [reason for reason in found.reasons if reason not in found.idle]
            else:
                reasons = [*found.reasons, found.hints[0]]
            found, dropping = fictional.assess(found.case, reasons), True
        assert first.quality <= first.potential <= found.quality


def test_hints_prefer_an_unused_concept_and_skip_what_was_conceded():
    x = np.arange(60)
    analyst = Analyst(course_of(x < 30, concepts=("a", "b"), raw=x, a=x, b=x))

    def hinted(**context):
        return [hint.attribute for hint in analyst.assess("5", [], **context).hints]

    assert hinted(used=["a"]) == ["b", "a", "raw"]
    assert hinted(against=[Reason("a", "low")]) == ["b", "raw"]


def test_a_reason_that_fits_one_case_alone_is_led_to_a_general_one(shops):
    found = shops.assess("5", [Reason("growth", "=", -40)])
    assert found.hints == (Reason("age", "low"),)
    assert found.potential > 0.9


def test_shuffled_labels_seldom_get_a_hint(credit):
    rng, cases, hinted = np.random.default_rng(0), credit.cases, []
    for _ in range(10):
        analyst = Analyst(Course(credit.spec, replace(cases, labels=rng.permutation(cases.labels))))
        hinted += [bool(found.hints) for found in random_arguments(analyst, 20)]
    assert np.mean(hinted) <= 0.15


def test_threads_get_the_same_answers(credit, fictional):
    expected, shared = list(random_arguments(fictional, 40)), Analyst(credit)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda f: shared.assess(f.case, f.reasons), expected)) == expected
