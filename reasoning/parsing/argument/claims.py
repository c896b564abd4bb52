"""Finds the class that a message argues for."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.distance import OSA

from reasoning.course import CourseSpec
from reasoning.parsing.argument.points import Point
from reasoning.parsing.attributes.bands import span_of
from reasoning.parsing.english.grammar import NO_WORDS, YES_WORDS, role_of
from reasoning.parsing.syntax.clauses import Clause
from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.terms import ADJECTIVES, CORRECTIONS, DOWNWARD, UPWARD, Role, Term, roles
from reasoning.parsing.words.splitting import split, stems

_DENIALS = roles("NOT NO UNLIKELY")
_PRAISE = roles("GOOD BETTER")
_BLAME = roles("BAD WORSE")
OUTCOME_WORDS = 2
"""Unknown words that it takes to describe an outcome: "... will buy insurance"."""
SAME_ROOT = 5
"""Opening letters that tell a word of the target's name: "survi" in "survived" and "survival"."""

_NAMELESS = frozenset({"target", "response", "status", "flag", "decision", "diagnosis"})
_NO_EVENT = stems("""
    stay remain keep kept retain loyal healthy safe fine normal avoid refuse decline reject deny
    fail die
""")


class _Mention(NamedTuple):
    label: str
    clause: Clause
    is_denied: bool
    names_target: bool = False
    """ "Bad score" counts for more than "bad"."""


def _may_name_outcome(point: Point) -> bool:
    """A word of the outcome may occur in a name too: "donate" in "total blood donated"."""
    return not point.sure and point.finding.subject is not None and not point.finding.predicates


def _judges(point: Point, after: Point | None) -> bool:
    """The "bad" of "bad credit history" is said of the history, whatever it may mean there."""
    if after is None or after.sure or not after.finding.is_bare or point.finding.subject:
        return False
    word, name = point.terms[0], after.terms[0]
    return word.role in ADJECTIVES and name.role is Role.NAME and name.start - word.end == 1


class Claims:
    def __init__(self, spec: CourseSpec) -> None:
        self._classes = tuple(spec.classes)
        self._has_dictionary = spec.has_synonyms
        self.is_good: Mapping[str, bool] = {
            key: role is Role.GOOD
            for key, label in spec.classes.items()
            if (role := role_of(label.name or key)) in {Role.GOOD, Role.BAD}
        }
        """Whether a class is the desirable one, where its name tells."""
        spans = {key: span for key in self._classes if (span := span_of(key))}
        self._spans = {
            key: span for key, span in spans.items() if math.isinf(span.least + span.most)
        }
        yes = [key for key in self._classes if key.lower() in YES_WORDS | {"positive"}]
        no = [key for key in self._classes if key.lower() in NO_WORDS | {"negative"}]
        self._yes = yes[0] if yes and no and len(self._classes) == 2 else None
        target = split(spec.target_name or spec.target)
        self._outcome = {
            word.stem[:SAME_ROOT]
            for word in target
            if word.text[2:] and role_of(word.text) is Role.UNKNOWN and word.text not in _NAMELESS
        }
        """What the yes is a yes to, where the target's name tells."""

    def marked(self, term: Term) -> Term:
        """Lets "more than 50k" stand for a class such as ">50K"."""
        if term.role is not Role.TEST or len(term.bounds) > 1:
            return term
        (bound,) = term.bounds
        typed = bound.quantity.readings[0]
        for key, (least, most, scale) in self._spans.items():
            edge, is_above = (least, True) if most == math.inf else (most, False)
            if is_above == (">" in bound.op) and round(edge, 6) in {typed, typed * scale}:
                return term.but(label=key)
        return term

    def find(self, clauses: Sequence[Clause], points: Sequence[Point]) -> str | None:
        findings = [
            p.finding for p, after in zip_longest(points, points[1:]) if not _judges(p, after)
        ]
        said = [m for m in self._said(clauses, findings) if Role.UNLIKE not in m.clause.joints]
        said.sort(key=lambda mention: not mention.names_target)
        corrected = [mention for mention in said if mention.clause.joints & CORRECTIONS]
        for label, clause, is_denied, _ in corrected[-1:] or said:
            if Role.DESPITE not in clause.joints or len(said) == 1:
                denials = sum(term.role in _DENIALS for term in clause.terms)
                return self.other(label) if (denials + is_denied) % 2 else label
        return self._mistyped(clauses) or self._implied(clauses, points)

    def _mistyped(self, clauses: Sequence[Clause]) -> str | None:
        """A real word is not mended, but "goof, because ..." can only mean one thing."""
        for clause in clauses:
            terms = [term for term in clause.terms if term.role is not Role.IS]
            if [term.role for term in terms] == [Role.UNKNOWN]:
                typed = terms[0].stems[0]
                near = [key for key in self._classes if OSA.distance(typed, key.lower()) == 1]
                if len(near) == 1 and not self._yes:
                    return near[0]
        return None

    def _said(self, clauses: Sequence[Clause], findings: Sequence[Finding]) -> Iterator[_Mention]:
        for clause in clauses:
            for term in clause.terms:
                if term.role is Role.CLASS and term.label:
                    yield _Mention(term.label, clause, bool(term.negation))
        for finding in findings:
            subject = finding.subject
            if subject and subject.role is not Role.TARGET:
                continue
            for term in finding.predicates:
                label = self._of_target(term) if subject else self._alone(finding)
                is_denied = bool(term.negation) ^ bool(subject and subject.negation)
                if label:
                    yield _Mention(label, finding.clause, is_denied, names_target=bool(subject))

    def _of_target(self, term: Term) -> str | None:
        if term.bounds and not term.label:
            return self._numbered(term)
        return term.label or self._judged(term, _PRAISE | UPWARD, _BLAME | DOWNWARD)

    def _alone(self, finding: Finding) -> str | None:
        term = finding.predicates[0]
        following = finding.beside(1).role
        if term.role is Role.NUMBER:
            concludes = finding.joints & roles("SO THEN") or finding.beside(-1).role is Role.IS
            return self._numbered(term) if concludes else None
        if term.role in ADJECTIVES and following is Role.UNKNOWN and self._has_dictionary:
            return term.label if finding.beside(1).verbal else None
        beside = {following, finding.beside(-1).role, finding.beside(-2).role}
        return term.label or (self._judged(term, _PRAISE, _BLAME) if Role.NOUN in beside else None)

    def _numbered(self, term: Term) -> str | None:
        number = f"{term.bounds[0].quantity.readings[0]:g}"
        is_exact = term.bounds[0].op == "="
        return next((k for k in self._classes if is_exact and k in {number, f"{number}.0"}), None)

    def _judged(self, term: Term, praise: frozenset[Role], blame: frozenset[Role]) -> str | None:
        if term.role not in praise | blame:
            return None
        fitting = [key for key, is_good in self.is_good.items() if is_good == (term.role in praise)]
        return fitting[0] if len(fitting) == 1 and len(self._classes) == 2 else None

    def other(self, label: str) -> str | None:
        others = [key for key in self._classes if key != label]
        return others[0] if len(others) == 1 else None

    def _implied(self, clauses: Sequence[Clause], points: Sequence[Point]) -> str | None:
        """With classes yes and no, the outcome described is the yes, if it can be that."""
        if self._yes is None or not points:
            return None
        sentence = points[0].finding.clause.sentence
        terms = [term for clause in clauses if clause.sentence == sentence for term in clause.terms]
        if not self._may_be_the_yes(terms):
            return None
        said = [term.role for term in terms]
        denials = sum(role in _DENIALS for role in said)
        denials += sum(
            bool(point.terms[0].negation) for point in points if _may_name_outcome(point)
        )
        concludes = any(Role.SO in clause.joints for clause in clauses[1:])
        is_described = (
            concludes or said.count(Role.UNKNOWN) + said.count(Role.NOUN) >= OUTCOME_WORDS
        )
        if not (denials or is_described or {Role.LIKELY, Role.TARGET} & set(said)):
            return None
        return self.other(self._yes) if denials % 2 else self._yes

    def _may_be_the_yes(self, terms: Sequence[Term]) -> bool:
        """A target called "churn" has to be named. One called "class" is some event or other."""
        words = {stem for term in terms if not term.attributes + term.values for stem in term.stems}
        if self._outcome:
            return any(stem[:SAME_ROOT] in self._outcome for term in terms for stem in term.stems)
        return words.isdisjoint(_NO_EVENT)
