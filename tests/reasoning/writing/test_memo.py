"""Company 120 of the paper: BAD, with an equity ratio of 0.18 and a current ratio of 2.08."""

import pytest

from reasoning.arguments import survey
from reasoning.reasons import Reason
from reasoning.subject import Subject
from reasoning.writing.memo import check_memo
from reasoning.writing.prose import read
from storage.courses.folder import load_course


@pytest.fixture(scope="module")
def check(companies):
    subject = Subject(companies, survey(companies))
    return lambda text: check_memo(subject, "120", read(text))


@pytest.mark.parametrize(
    ("text", "attribute", "truth"),
    [
        ("Its debt is low.", "debt", 12_552_277),
        ("Its debt is 3 million euros.", "debt", 12_552_277),
        ("The equity ratio is 5%.", "equity_ratio", 0.18),
        ("The equity ratio of 0.1 is far too low.", "equity_ratio", 0.18),
        ("Net debt to EBITDA is over 10.", "net_debt_to_ebitda", 6.27),
        ("Compared to good companies, its equity ratio is high.", "equity_ratio", 0.18),
        ("We should not lend because ROA is 40%.", "return_on_assets", 4.7),
        ("Some may argue that its current ratio is low.", "current_ratio", 2.08),
        ("Although sales are high, the company loses money.", "net_income", 470_819),
    ],
)
def test_a_false_statement_is_named_with_the_true_figure(check, text, attribute, truth):
    (false,) = check(f"This is my view. {text}").false
    assert (false.sentence, false.attribute, false.truth) == (1, attribute, truth)


@pytest.mark.parametrize(
    "text",
    [
        "The equity ratio is 18%.",
        "The equity ratio is about 0.2.",
        "Its debt is €12.5m.",
        "Its debt is 13 million euros.",
        "Net debt to EBITDA is high at 6.3.",
        "Good companies usually have a high equity ratio.",
        "If debt were low, we could lend.",
        "Unlike healthy firms with high equity ratios, it relies on borrowed money.",
        "A high equity ratio protects lenders, and this company lacks one.",
        "Company 3 has low debt.",
        "Lenders want low debt.",
        "It needs to achieve a higher equity ratio.",
    ],
)
def test_roundings_suppositions_and_other_cases_are_not_called_false(check, text):
    assert not check(text).untrue


def test_the_wrong_verdict_is_caught(check):
    assert check("Debt is high. Company 120 is a good credit risk.").wrong_verdict == 1
    assert (
        check("It looks good at first. But it is bad because debt is high.").wrong_verdict is None
    )


def test_a_missed_reason_and_an_objection_are_named_until_they_are_taken_up(check, companies):
    first = check("It is bad because its equity ratio is low.")
    assert first.true == (Reason("equity_ratio", "low"),)
    assert first.missed.own > first.missed.others
    assert first.unanswered.own < first.unanswered.others

    missed, objection = first.missed.reason, first.unanswered.reason
    names = companies.spec.attributes
    second = check(
        f"It is bad because its equity ratio is low and {names[missed.attribute].name} is "
        f"{missed.op}. Admittedly, {names[objection.attribute].name} is {objection.op}."
    )
    assert (second.unanswered, second.false) == (None, ())
    assert second.missed is None or second.missed.reason != missed
    assert check("Net debt to EBITDA is high and the equity ratio is low.").missed is None


def test_a_figure_set_off_by_a_comma_is_checked_too():
    penguins = load_course("penguins")
    subject, cases = Subject(penguins, survey(penguins)), penguins.practice
    case = next(c for c in cases.rows if 45 < (cases.value(c, "bill_length_mm") or 0) < 47)
    (false,) = check_memo(subject, case, read("Its bill is very long, at 60 mm.")).false
    assert (false.attribute, false.said) == ("bill_length_mm", 60)
    assert not check_memo(subject, case, read("Its bill is very long, at 46 mm.")).false
