"""Turns each finding into reasons, a doubt, or words that could not be used."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from reasoning.parsing.caution import is_unsafe
from reasoning.parsing.columns import Columns
from reasoning.parsing.dictionary import content
from reasoning.parsing.findings import Finding
from reasoning.parsing.lexicon import Lexicon
from reasoning.parsing.meaning import interpret
from reasoning.parsing.narrowing import Narrower
from reasoning.parsing.terms import NO_SUBJECT, SIGNS, TRENDS, Role, Term, role_at, roles
from reasoning.parsing.words import stems
from reasoning.reasons import Reason

MOST_CANDIDATES = 6
LONGEST_QUOTE = 80
FAR_OFF = 4
"""Orders of magnitude from the usual values at which a threshold has likely lost its "million"."""
NEIGHBOURS = 3
"""How many findings on either side may help to tell which attribute a word means."""

_STANDSTILL = stems("flat stagnant stagnate stall")


@dataclass(frozen=True, eq=False)
class Point:
    """One thing that the student says."""

    finding: Finding
    candidates: tuple[str, ...] = ()
    options: tuple[Reason, ...] = ()
    """The reasons that each candidate would give."""
    sure: bool = False

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return self.options if self.sure else ()

    @property
    def terms(self) -> list[Term]:
        subject = self.finding.subject
        return [*([subject] if subject else []), *self.finding.predicates]

    def quote(self, text: str) -> str:
        return excerpt(text, self.terms[:1] if self.finding.shared else self.terms)


def excerpt(text: str, terms: Sequence[Term]) -> str:
    words = text[min(term.start for term in terms) : max(term.end for term in terms)]
    return words if len(words) <= LONGEST_QUOTE else words[: LONGEST_QUOTE - 1] + "…"


class Resolver:
    def __init__(self, lexicon: Lexicon, columns: Columns) -> None:
        self._lexicon = lexicon
        self._names = lexicon.name_words
        self._columns = columns
        self._narrower = Narrower(lexicon, columns)

    def resolve(self, findings: Sequence[Finding], cues: Sequence[tuple[int, Term]]) -> list[Point]:
        """`cues` holds each cue word with the number of its sentence."""
        hinted: dict[int, set[str]] = defaultdict(set)
        for sentence, cue in cues:
            hinted[sentence].update(cue.cues)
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
            return self._learned(finding, subject)
        keys, sure = self._named(finding) if finding.subject else self._implied(finding)
        is_each = (
            sure and keys == subject.changes and self._is_each_cued(finding, keys, near, hinted)
        )
        keys = keys if is_each else self._narrower.narrowed(finding, keys, near, hinted)
        options = [
            reason
            for key in keys
            for reason in interpret(self._columns[key], subject, finding.predicates)
        ]
        if len(keys) == 1 and self._columns[keys[0]].spec.synonyms:
            # The course lists this attribute's names, so anything else is only a guess.
            is_guess = subject.role is Role.PART and not finding.shared
            distance = self._columns[keys[0]].distance
            numbers = [
                r.value for r in options if isinstance(r.value, float) and not subject.sayings
            ]
            is_far_off = any(distance(number) > FAR_OFF for number in numbers)
            sure &= not (is_unsafe(finding) or is_guess or is_far_off)
        return Point(
            finding, keys, tuple(options), sure and (is_each or len(keys) == 1) and bool(options)
        )

    def _is_each_cued(
        self, finding: Finding, keys: Sequence[str], near: Sequence[Finding], hinted: set[str]
    ) -> bool:
        """As in "it fell both last year and in the long run", with nothing else that they fit."""
        own = {key for term in finding.nearby(6) for key in term.cues if term.role is not Role.NAME}
        is_alone = not any(other.subject and other.predicates for other in near)
        return is_alone and len(keys) > 1 and set(keys) <= own | hinted

    def _learned(self, finding: Finding, subject: Term) -> Point:
        if subject.negation:
            return Point(finding)
        keys = tuple(dict.fromkeys(reason.attribute for reason in subject.sayings))
        return Point(finding, keys, subject.sayings, sure=True)

    def _named(self, finding: Finding) -> tuple[tuple[str, ...], bool]:
        subject, said = finding.subject or NO_SUBJECT, finding.predicates
        if subject.changes and any(self._speaks_of_change(subject, each) for each in said):
            return subject.changes, True
        before = finding.clause.terms[max(finding.at - 1, 0)]
        if not subject.attributes or set(before.cues) & set(subject.changes):
            return subject.changes, False
        for cue in (
            term
            for term in finding.clause.terms[finding.at : finding.at + 6]
            if term.role is Role.CUE
        ):
            name = self._names[subject.attributes[0]]  # "They owe a lot in the short term."
            if len(subject.attributes) == 1 and (
                keys := self._lexicon.bags.get(name | content(cue.stems))
            ):
                return keys, True
        if finding.is_bare:
            return subject.attributes, self._is_asserted(finding, subject)
        return subject.attributes, True

    def _speaks_of_change(self, subject: Term, predicate: Term) -> bool:
        """Sales cannot be negative or over 5%, but their growth can."""
        if predicate.role in TRENDS or predicate.stems[-1] in _STANDSTILL:
            return True
        is_percent = any(bound.quantity.percent for bound in predicate.bounds)
        return bool(subject.attributes) and (is_percent or predicate.role in SIGNS)

    def _is_asserted(self, finding: Finding, subject: Term) -> bool:
        """Whether the mere mention of a yes-or-no attribute says yes: "people with asthma"."""
        key, terms = subject.attributes[0], finding.clause.terms
        before = terms[max(finding.at - 2, 0) : finding.at]
        if not subject.negation and any(term.stems[0] in {"no", "not"} for term in before):
            return False  # The denial may be meant for it.
        if subject.role is Role.NAME:
            return not (subject.definite and self._columns[key].spec.synonyms)
        share = self._lexicon.coverage(subject)
        is_had = Role.WITH in finding.clause.joints and finding.at <= 1
        is_had |= role_at(terms, finding.at - 1) in roles("HAVE IS")
        is_head = stems(self._columns[key].spec.name)[-1:] == subject.stems[-1:]
        return not subject.shy and (share > 1 / 2 or is_had or (is_head and share == 1 / 2))

    def _implied(self, finding: Finding) -> tuple[tuple[str, ...], bool]:
        """The attributes that a predicate with no subject may be about."""
        predicate, terms = finding.predicates[0], finding.clause.terms
        keys = tuple(dict.fromkeys(value.attribute for value in predicate.values))
        if predicate.label or predicate.shy or predicate.role is Role.NUMBER:
            return (), False
        if predicate.role is Role.VALUE:
            # A course's own words for its categories have other uses: "no energy", "trade war".
            is_talk = predicate.negation is Role.NO
            is_talk |= role_at(terms, finding.at + 1) in roles("UNKNOWN ABSENT")
            return keys, not (is_talk and any(self._columns[key].spec.values for key in keys))
        if predicate.role is Role.TEST:
            if predicate.bounds[0].quantity.percent and role_at(terms, finding.at + 1) is Role.OF:
                return (), False
            before = terms[max(finding.at - 3, 0) : finding.at]
            unknown = [term for term in before if term.role is Role.UNKNOWN]
            is_of_people = len(unknown) < 2 and all(term.verbal for term in unknown)
            is_of_people &= (
                role_at(terms, finding.at + 1) is not Role.UNKNOWN or terms[finding.at + 1].verbal
            )
            return self._measured_in(predicate, is_of_people or "years" in predicate.stems)
        beside = {role_at(terms, finding.at + step) for step in (-2, -1, 1)}
        is_about_case = Role.NOUN in beside and role_at(terms, finding.at + 1) is not Role.UNKNOWN
        is_about_case |= any(map(self._describes_case, terms[finding.at + 1 : finding.at + 2]))
        is_alone = all(term is predicate or term.role in roles("IS ALSO") for term in terms)
        sizes = tuple(key for key in keys if "size" in self._names[key])
        is_yardstick = terms[max(finding.at - 1, 0)].stems == ("for",)  # "High for a small firm."
        if sizes and (is_about_case or is_alone) and not (is_yardstick and finding.at > 1):
            return sizes, True
        if predicate.role in roles("RISE FALL") and len(terms) <= 3 and Role.UNKNOWN not in beside:
            return tuple(key for key, c in self._columns.items() if c.spec.change_in), False
        return (), False

    def _describes_case(self, term: Term) -> bool:
        """Like the second word of "small private firm" and "big unprofitable firm"."""
        is_yes_or_no = term.role is Role.NAME and not self._lexicon.yes_or_no.isdisjoint(
            term.attributes
        )
        return term.role is Role.VALUE or bool(term.sayings) or is_yes_or_no

    def _measured_in(self, test: Term, may_be_age: bool) -> tuple[tuple[str, ...], bool]:
        quantity = test.bounds[0].quantity
        fitting = [column for column in self._columns.values() if column.spans_over(quantity)]
        ages = tuple(column.id for column in fitting if self._names[column.id] == {"age"})
        if ages and may_be_age and not quantity.percent:
            return ages, True  # People over 60.
        fitting.sort(key=lambda column: column.distance(column.number(quantity) or 0))
        return tuple(column.id for column in fitting[:MOST_CANDIDATES]), False
