"""Whatever arrives, the parser answers, stays the same size, and works in proportion."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from reasoning.parsing import Context, Doubt, Parser, Reading
from reasoning.parsing.english.grammar import ROLES
from reasoning.parsing.words import splitting
from reasoning.parsing.words.phrases import expand
from reasoning.reasons import MAX_REASONS, Reason
from tests.reasoning.parsing.notation import bare_course, examples

READING = TypeAdapter(Reading)
MESSAGES = [text for _, text, _ in examples("credit.txt")]


def check(reading, course):
    assert READING.validate_json(READING.dump_json(reading)) == reading
    assert 0 <= reading.confidence <= 1
    assert len(reading.reasons) <= MAX_REASONS
    assert (reading.intent == "clarify") == bool(reading.doubts)
    options = [reason for doubt in reading.doubts for reason in doubt.options]
    for reason in [*reading.reasons, *reading.against, *options]:
        if categories := course.cases.categories.get(reason.attribute):
            assert reason.op in {"=", "!="}
            assert reason.value in categories
        else:
            assert reason.attribute in course.spec.attributes
            assert isinstance(reason.value, float) != (reason.op in {"high", "low"})


@given(st.text())
def test_any_text_gets_a_reading(parser, credit, text):
    check(parser.read(text), credit)


@pytest.mark.parametrize(
    "text", ["\ud800 debt", "debt > " + "9" * 400, "debt > ٣", "\0", "´", "x" * 30_000]
)
def test_odd_characters_and_sizes(parser, text):
    assert parser.read(text).intent in {"unread", "clarify"}


def salad(lots, pieces):
    return " ".join(lots.choices(pieces, k=lots.randint(1, 12)))


def test_shuffled_words_in_any_conversation(parser, credit):
    lots, pieces = random.Random(0), " ".join(MESSAGES).split()
    reasons = (Reason("debt", "high"), Reason("size", "=", "small"), Reason("cash", "<", 5.0))
    doubts = [None, Doubt("x", ("cash", "public")), Doubt("x", ("debt", "cash"), about="drop")]
    for _ in range(1500):
        context = Context(reasons[: lots.randint(0, 3)], lots.choice(doubts), "1", "2")
        check(parser.read(salad(lots, pieces), context), credit)


def test_shuffled_words_on_bare_tables():
    lots, rows = random.Random(0), list(examples("tables.txt"))
    for table in list(dict.fromkeys(table for table, _, _ in rows))[:4]:
        course = bare_course(table)
        parser = Parser(course)
        pieces = " ".join(text for own, text, _ in rows if own == table).split()
        for _ in range(200):
            check(parser.read(salad(lots, pieces)), course)


def lines_run(parser, text):
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        parser.read(text, Context((Reason("debt", "high"),), None, "1", "2"))
    finally:
        sys.settrace(earlier)
    return count


@pytest.mark.parametrize(
    "unit",
    [
        "debt ",
        "high ",
        "low cash ",
        "cash and ",
        "not ",
        "1 ",
        "or tie > 1 ",
        "not zzz ",
        "long ",
        ", ",
    ],
)
def test_work_grows_in_step_with_length(parser, unit):
    short, long = (lines_run(parser, f"debt {unit * count} high") for count in (40, 160))
    assert long < 4.5 * short


def test_new_words_are_not_kept(parser, monkeypatch):
    monkeypatch.setattr(splitting, "MAX_REMEMBERED_WORDS", 100)
    for start in range(0, 1000, 50):
        parser.read(" ".join(str(number) for number in range(start, start + 50)))
    assert len(splitting._scanner.tokenizer.vocab) <= 151


def test_threads_share_one_parser(parser):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.read, MESSAGES)) == [parser.read(text) for text in MESSAGES]


def test_no_phrase_has_two_roles():
    seen = {}
    for role, templates in ROLES.items():
        for phrase in expand(templates):
            assert seen.setdefault(splitting.stems(phrase), role) is role, phrase
