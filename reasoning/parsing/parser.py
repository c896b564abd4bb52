"""The parser: one for each course, shared by all its students and by any number of threads."""

from dataclasses import replace

from reasoning.course import Course
from reasoning.parsing import conversation, requests
from reasoning.parsing.analysis import Analysis, Grammar
from reasoning.parsing.argument import quote
from reasoning.parsing.reading import Context, Doubt, Guess, Reading
from reasoning.parsing.terms import CORRECTIONS, Role, roles
from reasoning.reasons import MAX_REASONS

MAX_LENGTH = 20_000
"""Longer text is left unread. A chat message has at most 4,096 characters."""
MOST_GUESSES = 3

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
        self.read("what is this?")  # The request phrases compile on first use.

    def read(self, text: str, context: Context = _NO_CONTEXT) -> Reading:
        if len(text) > MAX_LENGTH:
            return Reading("unread", confidence=0)
        columns = self._grammar.columns
        context = replace(
            context, reasons=tuple(r for r in context.reasons if r.attribute in columns)
        )
        said = self._grammar.analyse(text, context)
        reading = (
            self._definition(said)
            or conversation.answer(said, context, columns)
            or self._request(said)
            or conversation.refer(said, context, self._course.cases, columns)
            or self._argument(said, context)
        )
        return reading

    def find_term(self, text: str) -> tuple[str, ...]:
        """The attributes that a term such as "roa" or "liabilites" may name."""
        if text.strip() in self._grammar.columns:
            return (text.strip(),)
        return _named(self._grammar.analyse(text[:MAX_LENGTH], _NO_CONTEXT))

    def _definition(self, said: Analysis) -> Reading | None:
        subjects = [point for point in said.points if point.finding.subject and point.candidates]
        stems = [word.stem for word in said.words]
        asks_how = stems[:1] == ["how"] and "work" in stems[-2:]
        if not subjects or not (asks_how or requests.mentions(requests.DEFINING, said.words)):
            return None
        is_corrected = any(term.role in CORRECTIONS and "i" in term.stems for term in said.terms)
        asks_meaning = stems[0] == "what" and "mean" in stems[-3:] and len(subjects) == 1
        says_more = said.claim or any(p.finding.predicates and p.options for p in said.points)
        is_about_course = requests.mentions(requests.COURSE_MATTERS, said.words[2:])
        if (says_more and not asks_meaning) or is_corrected or is_about_course:
            return None
        if "differenc" in stems or stems[0] == "why":
            return Reading("question", confidence=0.8)
        keys = _named(said)
        if len(keys) == 1:
            return Reading("define", attribute=keys[0], confidence=_confidence(said))
        doubt = Doubt(quote(said.text, subjects[0]), keys, about="define")
        return Reading("clarify", doubts=(doubt,), confidence=AFTER_DOUBT) if keys else None

    def _request(self, said: Analysis) -> Reading | None:
        if case := self._case_asked_for(said):
            return Reading("next", case=case)
        best = next(iter(requests.guess_requests(said.words)), Guess("unread", 0))
        if best.confidence == 1 and not any(said.weighed.arguments):
            return Reading(best.intent)
        gives_reason = any(point.options for point in said.points if point.finding.subject)
        gives_reason |= any(said.weighed.arguments)
        if _asks_instructor(said, gives_reason):
            return Reading("question", confidence=0.85)
        is_soft = best.intent in {"dont_know", "yes", "no", "small_talk", "more_examples"}
        is_naming = said.weighed.doubts or said.weighed.withdrawn
        if not gives_reason and best.confidence >= requests.SURE and not (is_soft and is_naming):
            return Reading(best.intent, confidence=best.confidence)
        if not gives_reason and requests.is_open_question(said.words):
            return Reading("question", confidence=0.7)
        return None

    def _case_asked_for(self, said: Analysis) -> str | None:
        """As in "case 12" and "show me company 12"."""
        texts = [word.text for word in said.words if word.text not in _ASKING]
        is_case = len(texts) == 2 and texts[0] in {"case", self._course.spec.noun}
        return texts[1] if is_case and texts[1].isdigit() else None

    def _argument(self, said: Analysis, context: Context) -> Reading:
        weighed = said.weighed
        reading = Reading(
            "argument",
            said.claim,
            weighed.arguments[0],
            weighed.arguments[1:],
            weighed.against,
            weighed.doubts,
            weighed.unused,
            mentions=weighed.mentions,
        )
        distinct = {reason for argument in weighed.arguments for reason in argument}
        if len(distinct) + len(weighed.doubts) > MAX_REASONS or weighed.arguments[MAX_REASONS:]:
            return Reading("too_many_reasons", said.claim, mentions=weighed.mentions)
        reading = conversation.apply_edits(reading, said, context, self._grammar.columns)
        confidence = _confidence(said)
        if reading.doubts:
            return replace(reading, intent="clarify", confidence=round(confidence * AFTER_DOUBT, 2))
        if reading.reasons or reading.dropped or reading.edit == "afresh":
            return replace(reading, confidence=confidence)
        return _unread(reading, said)


_ASKING = frozenset("show me give go to open please pls let do try i want see can we . ! ?".split())


def _asks_instructor(said: Analysis, gives_reason: bool) -> bool:
    words = said.words
    is_open = requests.is_open_question(words)
    is_closed = bool(words) and words[0].text in requests.AUXILIARIES
    if requests.mentions(requests.COURSE_MATTERS, words):
        return not gives_reason or is_open or is_closed
    if not gives_reason:
        return False
    answers_itself = any(term.role is Role.BECAUSE for term in said.terms) or any(
        Role.STOP in clause.joints and clause.terms for clause in said.clauses[1:]
    )
    # "Is high debt always bad?" asks about the subject; "is it the high debt?" tries an answer.
    is_general = requests.mentions(requests.GENERALITIES, words)
    is_general |= bool(said.claim) and not requests.mentions(requests.THIS_CASE, words)
    return (is_open and not answers_itself) or (is_closed and words[-1].text == "?" and is_general)


def _named(said: Analysis) -> tuple[str, ...]:
    if any(term.role is Role.ABSENT for clause in said.clauses for term in clause.terms):
        return ()
    subjects = [(p.finding.subject, p.candidates) for p in said.points if p.finding.subject]
    subjects.sort(key=lambda pair: (pair[0].role is not Role.NAME, not pair[1]))
    return subjects[0][1] if subjects else ()


def _confidence(said: Analysis) -> float:
    confidence = AFTER_UNUSED_WORDS if said.weighed.unused else 1.0
    for point in said.points[: 2 * MAX_REASONS]:
        if point.sure:
            nearby = point.finding.clause.terms[max(point.finding.at - 4, 0) : point.finding.at + 5]
            confidence *= AFTER_UNKNOWN_WORD ** sum(term.role is Role.UNKNOWN for term in nearby)
            confidence *= AFTER_RESPELLING ** any(term.guessed for term in point.terms)
            confidence *= AFTER_PARTIAL_NAME ** (point.terms[0].role is Role.PART)
    return round(confidence, 2)


def _unread(reading: Reading, said: Analysis) -> Reading:
    guesses = requests.guess_requests(said.words)
    texts = [word.text for word in said.words]
    if texts and (texts[-1] == "?" or texts[0] in requests.AUXILIARIES):
        if len(texts) > 3 and not reading.claim:
            return Reading("question", confidence=0.6)
        guesses.append(Guess("question", 0.4))
    for point in said.points:
        guesses += [Guess("argument", 0.3, reason.attribute, reason) for reason in point.options]
        if point.finding.is_bare and point.finding.clause.has(roles("NAME PART")):
            guesses += [Guess("define", 0.2, key) for key in point.candidates]
    best = sorted(dict.fromkeys(guesses), key=lambda guess: -guess.confidence)[:MOST_GUESSES]
    return replace(reading, intent="unread", guesses=tuple(best), confidence=0)
