from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter

from reasoning.arguments import Analyst, Argued, Casebook, Survey, survey, surveying
from reasoning.course import Course
from reasoning.errors import InputError
from reasoning.reasons import Condition
from tests.reasoning.rules.tables import AWKWARD, awkward, course_of, holds


@pytest.fixture(scope="module")
def casebook(credit):
    return Casebook(Analyst(credit), survey(credit))


def test_best_arguments_are_accepted_as_they_stand(casebook):
    for case, best in list(casebook.survey.best.items())[::5]:
        found = casebook.analyst.assess(case, best.reasons)
        assert (found.quality, found.problems) == (best.quality, ())
        assert set(found.working) & set(casebook.survey.concepts) <= set(best.teaches)


def test_an_accepted_argument_settles_the_cases_it_covers(casebook, credit):
    before = {critical.case: critical.error for critical in casebook.critical()}
    assert list(before.values()) == sorted(before.values(), reverse=True)
    assert not before.keys() & credit.exam.rows.keys()
    first, second, *_ = before
    argued = Argued(first, casebook.best(first).conditions)
    after = {critical.case: critical.error for critical in casebook.critical([argued], [second])}
    assert before.keys() - after.keys() == {first, second}

    (rule,) = casebook.rules([argued, argued])
    assert rule.conditions[: len(argued.conditions)] == argued.conditions
    changed = [case for case, error in after.items() if error != pytest.approx(before[case])]
    assert changed
    for case in changed:
        assert holds(credit.practice, case, rule.conditions)
        assert (after[case] < before[case]) == (credit.practice.label(case) == rule.label)
    assert casebook.critical()[0].case == first


def test_arguments_survive_storage_and_edits_to_the_course(casebook):
    case = casebook.critical()[0].case
    gone = (Condition("gone", "=", "1"),)
    accepted = [Argued(case, casebook.best(case).conditions + gone), Argued("gone", gone)]
    stored = TypeAdapter(list[Argued])
    assert stored.validate_json(stored.dump_json(accepted)) == accepted
    assert len(casebook.rules(accepted)) == 1


def test_nearly_all_mislabelled_cases_are_passed_over(casebook, credit):
    """The few that get through have a wide, clean argument for their wrong class."""
    cases, spec = credit.practice, credit.spec.model_copy(update={"exam_share": 0})
    offered = []
    for first in (0, 10, 20):
        flipped = np.argsort(casebook.survey.errors)[first:240:30]
        labels = cases.labels.copy()
        labels[flipped] ^= 1
        surveyed = survey(Course(spec, replace(cases, labels=labels)))
        assert surveyed.errors[flipped].min() > 1
        assert not surveyed.teaches[~surveyed.explainable].any()
        assert surveyed.explainable.mean() > 0.85
        offered += surveyed.explainable[flipped].tolist()
    assert np.mean(offered) <= 1 / 8


def test_categories_that_matter_only_together_explain_their_cases():
    a, b = np.arange(80) % 2, np.arange(80) // 40
    surveyed = survey(course_of(a == b, a=a.astype(str), b=b.astype(str)))
    assert [len(best.reasons) for best in surveyed.best.values()] == [2] * 80


def test_a_big_table_is_sampled_but_any_case_can_be_explained(monkeypatch):
    monkeypatch.setattr(surveying, "MOST_CANDIDATES", 20)
    course = course_of(np.arange(100) < 50, x=np.arange(100))
    casebook = Casebook(Analyst(course), survey(course))
    assert len(casebook.critical()) == 20
    assert all(casebook.best(case).n == 0 for case in course.cases.rows)


def test_a_survey_is_stored_and_a_newer_or_damaged_one_refused(casebook, monkeypatch):
    original = casebook.survey
    copy = Survey.from_bytes(original.to_bytes())
    assert (copy.best, copy.concepts) == (original.best, original.concepts)
    for field in ("ids", "errors", "teaches"):
        assert np.array_equal(getattr(copy, field), getattr(original, field))
    with pytest.raises(InputError, match="damaged"):
        Survey.from_bytes(original.to_bytes()[:100])
    with monkeypatch.context() as later:
        later.setattr(surveying, "FORMAT", surveying.FORMAT + 1)
        newer = original.to_bytes()
    with pytest.raises(InputError, match="newer"):
        Survey.from_bytes(newer)


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_tables_are_surveyed(kind):
    course, shares = awkward(kind), []
    casebook = Casebook(
        Analyst(course), Survey.from_bytes(survey(course, 0, shares.append).to_bytes())
    )
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert np.isfinite(casebook.survey.errors).all()
    assert bool(casebook.critical()) == (kind not in ("two rows", "nothing varies"))
    fresh = casebook.analyst.assess("0", [])
    assert fresh.chance <= fresh.potential < 1
