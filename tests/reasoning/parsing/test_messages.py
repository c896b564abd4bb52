"""Single messages, with no conversation around them."""

import json
from dataclasses import replace
from functools import cache

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from dialogue.wording import Wording
from reasoning.parsing import Parser
from reasoning.reasons import MAX_REASONS, Reason
from tests.reasoning.parsing.notation import agrees, bare_course, examples, written


def misread(parser_for, name):
    readings = ((text, parser_for(table).read(text), want) for table, text, want in examples(name))
    return [f"{text} => {written(got)}" for text, got, want in readings if not agrees(got, want)]


def test_messages_about_companies(parser):
    assert misread(lambda _: parser, "credit.txt") == []


def test_explanations_on_tables_that_have_no_dictionary():
    assert misread(cache(lambda table: Parser(bare_course(table))), "tables.txt") == []


def test_every_attribute_is_understood_by_its_name_and_by_its_id(parser, credit):
    for key, attribute in credit.spec.attributes.items():
        assert parser.find_term(attribute.name) == (key,)
        assert parser.read(f"what is {attribute.name}?").attribute == key
        if attribute.kind == "number":
            assert parser.read(f"{attribute.name} is high").reasons == (Reason(key, "high"),)
            assert parser.read(f"{key} < 0").reasons == (Reason(key, "<", 0),)


def test_every_synonym_leads_to_its_attribute(parser, credit):
    for key, attribute in credit.spec.attributes.items():
        assert [text for text in attribute.synonyms if key not in parser.find_term(text)] == []


def test_what_rebut_prints_can_be_typed_back(parser, credit):
    bare = bare_course(
        "class Yes|No; years 1 to < 4|4 to < 7|>= 7; is_foreign yes|no; aid none|bank"
    )
    for course, reader in [(credit, parser), (bare, Parser(bare))]:
        for key, categories in course.cases.categories.items():
            for op in ["=", "!="] if len(categories) > 2 else ["="]:
                for reason in (Reason(key, op, category) for category in categories):
                    assert reader.read(Wording(course).reason(reason)).reasons == (reason,)


def test_a_named_target_tells_which_outcome_is_the_yes():
    course = bare_course("class Yes|No; tenure 0..72")
    parser = Parser(replace(course, spec=course.spec.model_copy(update={"target_name": "churn"})))
    outcomes = ["are likely to churn", "will not churn", "are likely to renew"]
    claims = [parser.read(f"Those with tenure over 9 {outcome}").claim for outcome in outcomes]
    assert claims == ["Yes", "No", None]


@pytest.mark.parametrize(
    ("term", "expected"),
    [("roa", ("return_on_assets",)), ("cashflow", ("ffo", "ocf")), ("quick ratio", ()), ("", ())],
)
def test_finding_a_term(parser, term, expected):
    assert parser.find_term(term) == expected


def test_the_clear_part_is_kept_while_the_rest_is_asked_about(parser):
    reading = parser.read("debt is high and growth is poor")
    assert (reading.intent, reading.reasons) == ("clarify", (Reason("debt", "high"),))
    (doubt,) = reading.doubts
    assert (doubt.words, doubt.op) == ("growth is poor", "low")
    assert doubt.choose("long_term_sales_growth") == Reason("long_term_sales_growth", "low")


def test_one_word_may_point_different_ways_for_different_attributes(parser):
    (doubt,) = parser.read("leverage is too high").doubts
    assert doubt.choose("debt") == Reason("debt", "high")
    assert doubt.choose("equity_ratio") == Reason("equity_ratio", "low")


@pytest.mark.parametrize("rest", ["morale is low", "quick ratio is low", "suppliers hate waiting"])
def test_what_could_not_be_used_is_quoted_and_costs_confidence(parser, rest):
    reading = parser.read(f"debt is high and {rest}")
    assert reading.unused == (rest,)
    assert reading.confidence < parser.read("debt is hihg").confidence < 1


def test_an_unread_message_comes_with_guesses(parser):
    reading = parser.read("the next thing that puzzles me greatly")
    assert (reading.intent, reading.confidence) == ("unread", 0)
    assert [guess.intent for guess in reading.guesses] == ["next"]
    assert parser.read("inventors").guesses[0].attribute == "inventories"


def test_more_reasons_than_the_limit_are_refused(parser):
    names = ["debt", "cash", "equity", "assets", "ebit", "ebitda", "ffo", "ocf", "interest"]
    assert len(parser.read(", ".join(f"low {name}" for name in names[:-1])).reasons) == MAX_REASONS
    assert parser.read(", ".join(f"low {name}" for name in names)).intent == "too_many_reasons"


def test_mentions_give_the_place_and_the_quoted_figure(parser):
    text = "ROA (14%) is high. Debt is €2.1m, and sales fell by 12% last year."
    mentions = parser.read(text).mentions
    assert [(text[m.start : m.end], m.attribute, m.figure) for m in mentions] == [
        ("ROA (14%) is high", "return_on_assets", 14),
        ("Debt is €2.1m", "debt", 2_100_000),
        ("sales fell by 12%", "short_term_sales_growth", -12),
    ]


def test_the_command_prints_a_line_for_each_line():
    messages = b"bad as debt >= 2m\n\n\xff\ngrowth is low\r\ndefine roa\nshow the statement"
    result = CliRunner().invoke(app, ["parse", "credit"], input=messages)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    intents = [line["intent"] for line in lines]
    assert intents == ["argument", "other", "other", "clarify", "define", "other"]
    assert lines[0] == {
        "text": "bad as debt >= 2m",
        "intent": "argument",
        "claim": "bad",
        "reasons": [{"attribute": "debt", "op": ">=", "value": 2_000_000}],
        "confidence": 1,
    }
    assert lines[3]["candidates"] == ["long_term_sales_growth", "short_term_sales_growth"]
    assert lines[4]["attribute"] == "return_on_assets"


def test_a_judgement_of_an_attribute_is_no_claim():
    parser = Parser(bare_course("class good|bad; credit_history: delays|paid back"))
    reading = parser.read("bad credit history")
    assert (reading.intent, reading.claim) == ("clarify", None)
    assert parser.read("bad, the credit history").claim == "bad"
