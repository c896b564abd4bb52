"""Turns each finding into reasons, a doubt, or words that could not be used."""

from collections import defaultdict
from collections.abc import Sequence

from reasoning.parsing.argument.caution import is_unsafe
from reasoning.parsing.argument.implied import implied_attributes
from reasoning.parsing.argument.narrowing import Narrower
from reasoning.parsing.argument.points import Candidates, Point
from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.attributes.meaning import interpret_each
from reasoning.parsing.reasons import attributes_of
from reasoning.parsing.syntax.clauses import Clause
from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.terms import NO_SUBJECT, SIGNS, TRENDS, Role, Term, roles
from reasoning.parsing.vocabulary.lexicon import Lexicon
from reasoning.parsing.vocabulary.naming import content
from reasoning.parsing.words.splitting import stems

NEIGHBOURS = 3
"""How many findings on either side may help to tell which attribute a word means."""

_STANDSTILL = stems("flat stagnant stagnate stall")


class Resolver:
    def __init__(self, lexicon: Lexicon, columns: Columns) -> None:
        self._lexicon = lexicon
        self._columns = columns
        self._narrower = Narrower(lexicon, columns)

    def resolve(self, findings: Sequence[Finding], clauses: Sequence[Clause]) -> list[Point]:
        hinted: dict[int, set[str]] = defaultdict(set)
        for clause in clauses:  # With no name of its own, its cues are for the whole sentence.
            if not clause.has(roles("NAME ABSENT")):
                hinted[clause.sentence].update(key for term in clause.terms for key in term.cues)
        points = []
        for index, finding in enumerate(findings):
            near = [
                other
                for other in findings[max(index - NEIGHBOURS, 0) : index + NEIGHBOURS + 1]
                if other is not finding and other.clause.sentence == finding.clause.sentence
            ]
            points.append(self._point(finding, near, hinted[finding.clause.sentence]))
        return points

    def _point(self, finding: Finding, near: Sequence[Finding], hinted: set[str]) -> Point:
        subject = finding.subject or NO_SUBJECT
        if subject.role in {Role.TARGET, Role.ABSENT}:
            return Point(finding)
        if len(subject.sayings) > 1 and not subject.attributes:
            return _learned(finding, subject)
        if finding.subject:
            keys, sure = self._named(finding, subject)
        else:
            keys, sure = implied_attributes(finding, self._lexicon, self._columns)
        is_each = sure and keys == subject.changes and _is_each_cued(finding, keys, near, hinted)
        if not is_each:
            keys = self._narrower.narrowed(finding, keys, near, hinted)
        options = interpret_each(self._columns, keys, subject, finding.predicates)
        if len(keys) == 1:
            sure &= not is_unsafe(finding, self._columns[keys[0]], options)
        return Point(finding, keys, options, sure and (is_each or len(keys) == 1) and bool(options))

    def _named(self, finding: Finding, subject: Term) -> Candidates:
        if subject.changes and any(_speaks_of_change(subject, each) for each in finding.predicates):
            return Candidates(subject.changes, sure=True)
        before = finding.beside(-1 if finding.at else 0)
        if not subject.attributes or set(before.cues) & set(subject.changes):
            return Candidates(subject.changes)
        if keys := self._completed_by_cue(finding, subject):
            return Candidates(keys, sure=True)
        is_said = not finding.is_bare or self._is_asserted(finding, subject)
        return Candidates(subject.attributes, sure=is_said)

    def _completed_by_cue(self, finding: Finding, subject: Term) -> tuple[str, ...]:
        """As in "they owe a lot in the short term"."""
        if len(subject.attributes) > 1:
            return ()
        name = self._lexicon.name_words[subject.attributes[0]]
        for term in finding.clause.terms[finding.at : finding.at + 6]:
            keys = self._lexicon.bags.get(name | content(term.stems))
            if keys and term.role is Role.CUE:
                return keys
        return ()

    def _is_asserted(self, finding: Finding, subject: Term) -> bool:
        """Whether the mere mention of a yes-or-no attribute says yes: "people with asthma"."""
        key, before = subject.attributes[0], finding.before(2)
        if not subject.negation and any(term.stems[0] in {"no", "not"} for term in before):
            return False  # The denial may be meant for it.
        if subject.role is Role.NAME:
            return not (subject.definite and self._columns[key].spec.synonyms)
        share = self._lexicon.coverage(subject)
        is_had = Role.WITH in finding.clause.joints and finding.at <= 1
        is_had |= finding.beside(-1).role in roles("HAVE IS")
        is_head = stems(self._columns[key].spec.name)[-1:] == subject.stems[-1:]
        return not subject.shy and (share > 1 / 2 or is_had or (is_head and share == 1 / 2))


def _is_each_cued(
    finding: Finding, keys: Sequence[str], near: Sequence[Finding], hinted: set[str]
) -> bool:
    """As in "it fell both last year and in the long run", with nothing else that they fit."""
    own = {key for term in finding.nearby(6) for key in term.cues if term.role is not Role.NAME}
    is_alone = not any(other.subject and other.predicates for other in near)
    return is_alone and len(keys) > 1 and set(keys) <= own | hinted


def _learned(finding: Finding, subject: Term) -> Point:
    if subject.negation:
        return Point(finding)
    keys = attributes_of(subject.sayings)
    return Point(finding, keys, subject.sayings, sure=True)


def _speaks_of_change(subject: Term, predicate: Term) -> bool:
    """Sales cannot be negative or over 5%, but their growth can."""
    if predicate.role in TRENDS or predicate.stems[-1] in _STANDSTILL:
        return True
    is_percent = any(bound.quantity.percent for bound in predicate.bounds)
    return bool(subject.attributes) and (is_percent or predicate.role in SIGNS)
