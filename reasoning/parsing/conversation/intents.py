"""Tells a request, a question or a wish for a definition from an argument."""

from collections.abc import Sequence

from reasoning.parsing.analysis import Analysis
from reasoning.parsing.argument.points import Point
from reasoning.parsing.conversation.ranking import SURE, rank_requests
from reasoning.parsing.english.requests import (
    AUXILIARIES,
    COURSE_MATTERS,
    DEFINING,
    GENERALITIES,
    NEVER_MIND,
    QUESTION_WORDS,
    THIS_CASE,
)
from reasoning.parsing.reading import Doubt, Guess, Reading
from reasoning.parsing.terms import CORRECTIONS, Role, roles
from reasoning.parsing.words.phrases import word_list
from reasoning.parsing.words.splitting import Word, stem

MOST_GUESSES = 3

_ASKING = frozenset(
    word_list("show me give go to open please pls let do try i want see can we . ! ?")
)
_TITLES = frozenset({"professor", "prof", "teacher", "sir"})
_BEFORE_A_QUESTION = _TITLES | set(word_list("hi hey hello wait but and so ok okay um hmm sorry"))
_MATTERING = frozenset(word_list("matters counts helps hurts decides"))
_GIVING_WAY = {"dont_know", "yes", "no", "small_talk", "more_examples"}
"""Requests that give way to an attribute named beside them: "not sure, maybe the debt"."""


def named_attributes(said: Analysis) -> tuple[str, ...]:
    """The attributes that the first name in a message may stand for."""
    if any(clause.has(roles("ABSENT")) for clause in said.clauses):
        return ()
    points = sorted(_naming(said), key=lambda point: point.terms[0].role is not Role.NAME)
    return points[0].candidates if points else ()


def read_definition(said: Analysis) -> Reading | None:
    stems = [word.stem for word in said.words]
    asks_how = stems[:1] == ["how"] and "work" in stems[-2:]
    subjects = _naming(said)
    asks_what = stems[:1] == ["what"] and _is_open_question(said.words) and _is_one_name(subjects)
    asks_what &= not any(guess.intent == "hint" for guess in rank_requests(said.words))
    if not subjects or not (asks_how or asks_what or DEFINING.occurs_in(said.words)):
        return None
    asks_meaning = stems[0] == "what" and "mean" in stems[-3:] and len(subjects) == 1
    argues = said.claim or any(point.finding.predicates and point.options for point in said.points)
    corrects = any(term.role in CORRECTIONS and "i" in term.stems for term in said.terms)
    if (argues and not asks_meaning) or corrects:
        return None
    if COURSE_MATTERS.occurs_in(said.words[2:]) or {stem("difference"), "why"} & set(stems):
        return Reading("question", confidence=0.8)
    keys = named_attributes(said)
    if len(keys) == 1:
        return Reading("define", attribute=keys[0])
    doubt = Doubt(subjects[0].quote(said.text), keys, about="define")
    return Reading("clarify", doubts=(doubt,), confidence=0.5) if keys else None


def _naming(said: Analysis) -> list[Point]:
    return [point for point in said.points if point.finding.subject and point.candidates]


def _is_one_name(points: Sequence[Point]) -> bool:
    return len(points) == 1 and points[0].finding.is_bare and points[0].terms[0].role is Role.NAME


def read_request(said: Analysis) -> Reading | None:
    if NEVER_MIND.is_all_of(said.words):
        return Reading("skip_part")
    # Whatever the course calls a case, a request calls it that: "show me penguin 12".
    nouns = {term.start for term in said.terms if term.role is Role.NOUN}
    words = [word.respelled("case")[0] if word.start in nouns else word for word in said.words]
    texts = [word.text for word in words if word.text not in _ASKING]
    if len(texts) == 2 and texts[0] == "case" and texts[1].isdigit():
        return Reading("next", case=texts[1])
    best = next(iter(rank_requests(words)), Guess("unread", 0))
    is_argued = any(said.weighed.arguments)
    if best.confidence == 1 and not is_argued:
        return Reading(best.intent)
    is_argued |= any(point.options for point in said.points if point.finding.subject)
    is_addressed = bool(words) and words[0].text in _TITLES and best.confidence >= SURE
    if _asks_instructor(said, said.words[is_addressed:], is_argued=is_argued):
        return Reading("question", confidence=0.85)
    if is_argued:
        return None
    is_naming = said.weighed.doubts or said.weighed.withdrawn
    is_outweighed = (is_naming and best.intent in _GIVING_WAY) or (
        best.intent == "next" and _is_open_question(said.words)
    )
    if best.confidence >= SURE and not is_outweighed:
        return Reading(best.intent, confidence=best.confidence)
    return Reading("question", confidence=0.7) if _is_open_question(said.words) else None


def _asks_instructor(said: Analysis, words: Sequence[Word], *, is_argued: bool) -> bool:
    is_open = _is_open_question(words)
    is_closed = bool(words) and words[0].text in AUXILIARIES
    if COURSE_MATTERS.occurs_in(words):
        return not is_argued or is_open or is_closed
    if not is_argued:  # "Is the ROA talk being filmed?", but not "is it the ROA?"
        unknown = sum(term.role is Role.UNKNOWN for term in said.terms)
        is_asked = is_closed and words[-1].text == "?" and not THIS_CASE.occurs_in(words)
        return is_asked and bool(said.weighed.doubts) and unknown > 1
    answers_itself = said.has(roles("BECAUSE")) or any(
        Role.STOP in clause.joints and clause.terms for clause in said.clauses[1:]
    )
    # "Is high debt always bad?" asks about the subject; "is it the high debt?" tries an answer.
    is_general = GENERALITIES.occurs_in(words)
    is_general |= bool(said.claim) and not THIS_CASE.occurs_in(words)
    return (is_open and not answers_itself) or (is_closed and words[-1].text == "?" and is_general)


def _is_open_question(words: Sequence[Word]) -> bool:
    """Unlike "what about cash?", "when debt is high ..." and "what is striking is the debt"."""
    texts = [w.text for w in words if w.text not in _BEFORE_A_QUESTION and w.text.isalnum()]
    if len(texts) < 2 or texts[0] not in QUESTION_WORDS or texts[1] in {"about", "if"}:
        return False
    is_inverted = not AUXILIARIES.isdisjoint(texts[1 : 2 if texts[0] == "when" else 3])
    is_cleft = texts.count("is") > 1 or (texts[2:3] == ["is"] and texts[1] in _MATTERING)
    return (is_inverted and not is_cleft) or words[-1].text == "?" or texts[0] in {"how", "who"}


def is_question(said: Analysis) -> bool:
    """For a message in which nothing else was found."""
    texts = [word.text for word in said.words]
    return len(texts) > 3 and (texts[-1] == "?" or texts[0] in AUXILIARIES) and not said.claim


def make_guesses(said: Analysis) -> tuple[Guess, ...]:
    """What an unread message may have meant."""
    found = rank_requests(said.words)
    if any(word.text == "?" for word in said.words[-1:]):
        found.append(Guess("question", 0.4))
    for point in said.points:
        found += [Guess("argument", 0.3, reason.attribute, reason) for reason in point.options]
        found += [Guess("define", 0.2, key) for key in point.candidates if not point.options]
    for term in said.terms:
        if term.role is Role.UNKNOWN and len(found) < MOST_GUESSES and len(said.terms) < 20:
            near = said.lexicon.resembling(term.stems[0])
            found += [Guess("clarify", 0.25, key) for key in near]
    return tuple(sorted(dict.fromkeys(found), key=lambda guess: -guess.confidence)[:MOST_GUESSES])
