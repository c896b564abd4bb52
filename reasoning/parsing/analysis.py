"""The grammar's stages, from a message's words to its weighed points."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from reasoning.course import Course
from reasoning.parsing import requests
from reasoning.parsing.argument import Weighed, weigh
from reasoning.parsing.claims import Claims
from reasoning.parsing.clauses import Clause, apply_negation, split_clauses, without_rhetoric
from reasoning.parsing.columns import describe
from reasoning.parsing.comparisons import read_comparisons
from reasoning.parsing.contrast import reverse_the_imagined, reverse_the_other
from reasoning.parsing.findings import find
from reasoning.parsing.homonyms import read_commands, settle_roles
from reasoning.parsing.lexicon import Lexicon
from reasoning.parsing.names import join_names
from reasoning.parsing.namesakes import read_initials, settle_names
from reasoning.parsing.numbers import read_numbers
from reasoning.parsing.phrases import Found, Phrase
from reasoning.parsing.ratios import read_ratios
from reasoning.parsing.reading import Context
from reasoning.parsing.resolving import Point, Resolver
from reasoning.parsing.sharing import share_predicates
from reasoning.parsing.stances import take_stances
from reasoning.parsing.terms import Role, Term, roles
from reasoning.parsing.words import Word, stems
from reasoning.reasons import Reason

MAX_LEARNED_PHRASES = 4096
"""How many learned phrases are kept ready, over all classes."""

_OVER_TIME = frozenset(stems("before earlier getting becoming"))


@dataclass(frozen=True)
class Analysis:
    text: str
    words: Sequence[Word]
    terms: Sequence[Term]
    clauses: Sequence[Clause]
    points: Sequence[Point]
    claim: str | None
    weighed: Weighed
    lexicon: Lexicon

    def word_after(self, term: Term) -> str:
        index = bisect_left(self.words, term.end, key=lambda word: word.start)
        return self.words[index].stem if index < len(self.words) else ""


class Grammar:
    def __init__(self, course: Course) -> None:
        self.columns = describe(course)
        self._cases = course.cases
        self._lexicon = Lexicon(course, self.columns, requests.vocabulary())
        self._resolver = Resolver(self._lexicon, self.columns)
        self._claims = Claims(course.spec)
        requests.prepare()
        self._phrase = lru_cache(maxsize=MAX_LEARNED_PHRASES)(self._stems)

    def analyse(self, text: str, context: Context) -> Analysis:
        words = without_rhetoric(self._lexicon.words(text))
        terms = self._lexicon.tag(words, self._learned(words, context.learned))
        terms = read_numbers(read_commands(join_names(terms, self._lexicon)))
        terms = settle_roles(settle_names(terms, self._lexicon))
        terms = read_comparisons([Term(Role.STOP), *terms, Term(Role.STOP, start=len(text))])
        clauses = split_clauses([self._claims.marked(term) for term in terms])
        cues = [(c.sentence, term) for c in clauses for term in self._settle(c)]
        findings = find(clauses, self.columns)
        share_predicates(findings, self.columns)
        reverse_the_other(findings, words, context)
        is_imagined = reverse_the_imagined(findings, words)
        points = self._resolver.resolve(findings, cues)
        claim = self._claims.find(clauses, points)
        claim = self._claims.other(claim) if claim and is_imagined else claim
        shown = self._cases.label(context.case) if context.case in self._cases.rows else None
        is_good = self._claims.is_good.get(claim or shown or "")
        weighed = weigh(text, clauses, take_stances(points, self.columns, is_good), self.columns)
        return Analysis(text, words, terms, clauses, points, claim, weighed, self._lexicon)

    def _settle(self, clause: Clause) -> list[Term]:
        """Applies a clause's negations and ratios, and returns its cues for other clauses."""
        clause.terms = read_ratios(apply_negation(clause.terms, self.columns), self.columns)
        has_name = clause.has(roles("NAME ABSENT"))
        is_over_time = any(
            term.cues or _OVER_TIME.intersection(term.stems) for term in clause.terms
        )
        has_trend = is_over_time and any(term.changes for term in clause.terms)
        clause.terms = [_in_context(term, has_name, has_trend) for term in clause.terms]
        clause.terms = read_initials(clause.terms, self.columns)
        return [] if has_name else [term for term in clause.terms if term.cues]

    def _stems(self, phrase: str) -> Phrase:
        stems = [word.stem for word in self._lexicon.words(phrase)]
        while stems and not stems[-1][-1].isalnum() and stems[-1] != "%":
            stems.pop()
        return tuple(stems)

    def _learned(
        self, words: Sequence[Word], learned: Mapping[str, tuple[Reason, ...]]
    ) -> list[Found[Term]]:
        """These differ from class to class and day to day, so they are looked up, not compiled."""
        phrases = {
            self._phrase(text): reasons
            for text, reasons in learned.items()
            if reasons and all(reason.attribute in self.columns for reason in reasons)
        }
        lengths: dict[str, set[int]] = {}
        for phrase in filter(None, phrases):
            lengths.setdefault(phrase[0], set()).add(len(phrase))
        stems = tuple(word.stem for word in words)
        found: list[Found[Term]] = []
        for start, stem in enumerate(stems):
            sizes = [n for n in lengths.get(stem, ()) if stems[start : start + n] in phrases]
            if sizes and (not found or found[-1].end <= start):
                end = min(start + max(sizes), len(stems))
                reasons = phrases[stems[start:end]]
                keys = (reasons[0].attribute,) if len(reasons) == 1 else ()
                found.append(Found(start, end, Term(Role.NAME, attributes=keys, sayings=reasons)))
        return found


def _in_context(term: Term, has_name: bool, has_trend: bool) -> Term:
    if has_trend and term.role in {Role.MORE, Role.LESS}:  # "Sales are lower than last year."
        return term.but(role=Role.RISE if term.role is Role.MORE else Role.FALL)
    if term.role is Role.VERY:
        return term.but(role=Role.MUCH)
    if term.role is Role.CUE and not has_name:
        return term.but(role=Role.PART, attributes=term.cues)
    return term
