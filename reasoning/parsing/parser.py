"""The parser: one for each course, shared by all its students and by any number of threads."""

from dataclasses import replace

from reasoning.course import Course
from reasoning.parsing.analysis import Analysis, Grammar
from reasoning.parsing.conversation.answers import read_answer
from reasoning.parsing.conversation.edits import apply_edits
from reasoning.parsing.conversation.intents import (
    is_question,
    make_guesses,
    named_attributes,
    read_definition,
    read_request,
)
from reasoning.parsing.conversation.references import read_reference
from reasoning.parsing.reading import Context, Reading
from reasoning.parsing.terms import Role
from reasoning.reasons import MAX_REASONS

MAX_LENGTH = 20_000
"""Longer text is left unread. A chat message has at most 4,096 characters."""

# What each sign of trouble leaves of a reading's confidence.
AFTER_RESPELLING = 0.9
AFTER_PARTIAL_NAME = 0.85
AFTER_UNKNOWN_WORD = 0.97
AFTER_UNUSED_WORDS = 0.7
AFTER_DOUBT = 0.5

_NO_CONTEXT = Context()


class Parser:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._grammar = Grammar(course)

    def read(self, text: str, context: Context = _NO_CONTEXT) -> Reading:
        if len(text) > MAX_LENGTH:
            return Reading("unread", confidence=0)
        columns = self._grammar.columns
        current = tuple(reason for reason in context.reasons if reason.attribute in columns)
        context = replace(context, reasons=current)
        said = self._grammar.analyse(text, context)
        return (
            read_definition(said)
            or read_answer(said, context, columns)
            or read_request(said)
            or read_reference(said, context, self._course.cases, columns)
            or self._argument(said, context)
        )

    def find_term(self, text: str) -> tuple[str, ...]:
        """The attributes that a term such as "roa" or "liabilites" may name."""
        if text.strip() in self._grammar.columns:
            return (text.strip(),)
        return named_attributes(self._grammar.analyse(text[:MAX_LENGTH], _NO_CONTEXT))

    def _argument(self, said: Analysis, context: Context) -> Reading:
        weighed = said.weighed
        distinct = {reason for argument in weighed.arguments for reason in argument}
        if len(distinct) + len(weighed.doubts) > MAX_REASONS or weighed.arguments[MAX_REASONS:]:
            return Reading("too_many_reasons", said.claim, mentions=weighed.mentions)
        reading = Reading(
            "argument",
            said.claim,
            reasons=weighed.arguments[0],
            alternatives=weighed.arguments[1:],
            against=weighed.against,
            doubts=weighed.doubts,
            unused=weighed.unused,
            mentions=weighed.mentions,
        )
        reading = apply_edits(reading, said, context, self._grammar.columns)
        if reading.doubts:
            return replace(reading, intent="clarify", confidence=_confidence(said, AFTER_DOUBT))
        if reading.reasons or reading.dropped or reading.edit == "afresh":
            return replace(reading, confidence=_confidence(said, 1))
        if is_question(said):
            return Reading("question", confidence=0.6)
        return replace(reading, intent="unread", guesses=make_guesses(said), confidence=0)


def _confidence(said: Analysis, confidence: float) -> float:
    confidence *= AFTER_UNUSED_WORDS ** bool(said.weighed.unused)
    for point in said.points[: 2 * MAX_REASONS]:
        if point.sure:
            unknown = sum(term.role is Role.UNKNOWN for term in point.finding.nearby(4))
            confidence *= AFTER_UNKNOWN_WORD**unknown
            confidence *= AFTER_RESPELLING ** any(term.guessed for term in point.terms)
            confidence *= AFTER_PARTIAL_NAME ** (point.terms[0].role is Role.PART)
    return round(confidence, 2)
