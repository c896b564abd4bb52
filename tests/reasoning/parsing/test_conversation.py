"""Messages that need what was said before."""

from dataclasses import replace

import numpy as np
import pytest

from reasoning.parsing import Context
from reasoning.reasons import Reason
from tests.reasoning.parsing.notation import agrees, listed, written

SO_FAR = (
    Reason("debt", "high"),
    Reason("net_debt_to_ebitda", "high"),
    Reason("equity_ratio", "low"),
)


@pytest.mark.parametrize(
    ("text", "edit", "added", "dropped"),
    [
        ("cash is low", "unspecified", "cash low", ""),
        ("sorry for the delay, cash is low", "unspecified", "cash low", ""),
        ("also cash is low", "add", "cash low", ""),
        ("and low cash", "add", "cash low", ""),
        ("cash is low too", "add", "cash low", ""),
        ("drop debt", "drop", "", "debt high"),
        ("I want to drop high debt", "drop", "", "debt high"),
        ("take debt out", "drop", "", "debt high"),
        ("without the debt", "drop", "", "debt high"),
        ("debt doesn't matter", "drop", "", "debt high"),
        ("remove the equity one", "drop", "", "equity_ratio low"),
        ("drop the second one", "drop", "", "net_debt_to_ebitda high"),
        ("scratch that", "drop", "", "equity_ratio low"),
        ("keep only the equity ratio", "drop", "", "debt high, net_debt_to_ebitda high"),
        ("drop debt and add low cash", "replace", "cash low", "debt high"),
        ("swap debt for low cash", "replace", "cash low", "debt high"),
        ("low cash instead of debt", "replace", "cash low", "debt high"),
        ("change debt to over 2m", "replace", "debt > 2000000", "debt high"),
        ("make it over 2m", "replace", "debt > 2000000", "debt high"),
        ("no, I meant equity", "replace", "equity low", "equity_ratio low"),
        ("no, I meant high", "replace", "equity_ratio high", "equity_ratio low"),
        ("set the debt threshold to 2m", "replace", "debt > 2000000", "debt high"),
        ("change equity ratio to 0.3", "replace", "equity_ratio < 0.3", "equity_ratio low"),
        ("no, make that 0.2", "replace", "equity_ratio < 0.2", "equity_ratio low"),
        ("Try it without high debt.", "drop", "", "debt high"),
        ("ok drop that", "drop", "", "equity_ratio low"),
        ("start over: low cash", "afresh", "cash low", ""),
    ],
)
def test_edits(parser, text, edit, added, dropped):
    reading = parser.read(text, Context(SO_FAR))
    assert reading.intent == "argument"
    assert (reading.edit, listed(reading.reasons), listed(reading.dropped)) == (
        edit,
        added,
        dropped,
    )


def test_a_drop_that_fits_two_reasons_is_asked_about(parser):
    (doubt,) = parser.read("drop the debt one", Context(SO_FAR)).doubts
    assert (doubt.about, doubt.candidates) == ("drop", ("debt", "net_debt_to_ebitda"))
    assert parser.read("debt", Context(SO_FAR, doubt)).dropped == SO_FAR[:1]
    assert parser.read("the ebitda one", Context(SO_FAR, doubt)).dropped == SO_FAR[1:2]


def test_a_figure_about_something_else_moves_no_threshold(parser):
    assert parser.read("set a timer for ten minutes", Context(SO_FAR)).intent == "unread"


def test_a_drop_is_no_answer_to_an_open_question(parser):
    (doubt,) = parser.read("leverage").doubts
    assert parser.read("drop the equity one", Context(SO_FAR, doubt)).dropped == SO_FAR[2:]


def test_a_correction_does_not_hand_on_a_direction_that_would_mean_the_opposite(parser):
    reading = parser.read("no, I meant equity", Context(SO_FAR[:1]))
    assert (written(reading), reading.dropped) == ("clarify equity", SO_FAR[:1])


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("growth is low", "long term", "long_term_sales_growth low"),
        ("growth is low", "last year", "short_term_sales_growth low"),
        ("growth is low", "the second one", "short_term_sales_growth low"),
        ("growth is low", "not the long one", "short_term_sales_growth low"),
        ("growth is low", "both", "long_term_sales_growth low, short_term_sales_growth low"),
        ("growth is low", "roa", "return_on_assets low"),
        ("growth is low", "cash is high", "cash high"),
        ("growth is low", "neither", "skip_part"),
        ("growth is low", "never mind", "skip_part"),
        ("growth is low", "skip that part", "skip_part"),
        ("growth is low", "hint", "hint"),
        ("leverage is high", "equity", "equity_ratio low"),
        ("leverage is high", "the ebitda one", "net_debt_to_ebitda high"),
        ("equity ratio", "it's too low", "equity_ratio low"),
        ("equity ratio", "under 30%", "equity_ratio < 0.3"),
        ("equity ratio", "at this firm I'd say it's pretty low", "equity_ratio low"),
        ("equity ratio", "my battery is low", "unread"),
        ("equity ratio", "they export a lot", "unread"),
        ("equity ratio", "the firm is huge", "size = large"),
        ("equity ratio", "please guide me a little", "hint"),
        ("equity ratio", "0.3", "clarify equity_ratio"),
        ("the sector", "C", "activity = C"),
        ("the sales team is weak", "yes", "net_sales low"),
        ("liabilities", "long term", "clarify long_term_liabilities"),
        ("liabilities", "long term, high", "long_term_liabilities high"),
        ("high liabilities", "short term operating ones", "short_term_operating_liabilities high"),
        ("what is cash flow", "ocf", "define ocf"),
    ],
)
def test_answers(parser, first, then, expected):
    (doubt,) = parser.read(first).doubts
    reading = parser.read(then, Context(doubt=doubt))
    assert agrees(reading, expected), written(reading)


@pytest.fixture
def beside(credit):
    """A case with a lower equity ratio and less cash than the counter-example on show."""
    cases = credit.cases
    ratio, cash = cases.column("equity_ratio"), cases.column("cash")
    other = int(np.argmax(cash))
    own = int(np.flatnonzero(ratio < ratio[other])[0])
    return Context(SO_FAR[2:], case=str(cases.ids[own]), counter_example=str(cases.ids[other]))


@pytest.mark.parametrize("text", ["it's lower here", "it is higher there", "theirs is higher"])
def test_comparing_with_the_counter_example_tightens_a_reason(parser, credit, beside, text):
    reading = parser.read(text, beside)
    limit = credit.cases.value(beside.counter_example, "equity_ratio")
    assert (reading.reasons, reading.dropped) == ((Reason("equity_ratio", "<", limit),), SO_FAR[2:])


def test_a_comparison_that_the_figures_deny_is_asked_about(parser, beside):
    assert written(parser.read("it's higher here", beside)) == "clarify equity_ratio"
    assert written(parser.read("its cash is higher", beside)) == "clarify cash"


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("growth is high", "clarify equity_ratio"),
        ("cash", "clarify cash equity_ratio"),
    ],
)
def test_a_comparison_is_not_taken_for_the_answer_to_an_open_question(
    parser, beside, first, expected
):
    (doubt,) = parser.read(first).doubts
    assert written(parser.read("it's lower here", replace(beside, doubt=doubt))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "cash is lower here",
        "the other one has more cash",
        "that company has more cash",
        "company {} has lots of cash",
        "cash is lower than in {}",
        "{} has high cash but this one has low cash",
    ],
)
def test_what_is_said_of_the_counter_example_is_reversed(parser, beside, text):
    assert written(parser.read(text.format(beside.counter_example), beside)) == "cash low"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("they are skint and have high debt", "cash low, debt high"),
        ("not skint", "cash high"),
        ("a house of cards, low roa", "debt high, net_debt_to_ebitda high, return_on_assets low"),
        ("not a house of cards", "unread"),
        ("an old phrase", "unread"),
    ],
)
def test_phrases_that_the_instructor_has_taught(parser, text, expected):
    learned = {
        "skint": (Reason("cash", "low"),),
        "House of cards!": SO_FAR[:2],
        "old phrase": (Reason("removed_column", "low"),),
    }
    assert written(parser.read(text, Context(learned=learned))) == expected


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("I accept", "accept"),
        ("this one is an exception", "exception"),
        ("more examples please", "more_examples"),
        ("show me the balance sheet", "statement"),
        ("how am I doing?", "progress"),
        ("start the exam", "exam"),
        ("I want to write a memo", "write"),
        ("my rules", "rules"),
        ("open the dictionary", "dictionary"),
        ("how does this work?", "help"),
        ("that's not what I meant", "undo"),
        ("I'm happy with my argument", "accept"),
        ("let me pick from a list", "build"),
        ("where were we?", "resume"),
        ("Never mind.", "skip_part"),
        ("forget it", "skip_part"),
        ("yep", "yes"),
        ("nope", "no"),
    ],
)
def test_requests(parser, text, intent):
    assert parser.read(text, Context(SO_FAR)).intent == intent


def test_a_case_can_be_asked_for_by_its_id(parser):
    assert parser.read("show me company 12").case == "12"
