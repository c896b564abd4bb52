"""Findings: each subject of a clause with all that is said about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.syntax.clauses import Clause
from reasoning.parsing.syntax.linking import describes_next_word, link_predicates
from reasoning.parsing.terms import PREDICATES, SUBJECTS, Role, Term, preceding, roles, term_at


@dataclass(eq=False)
class Finding:
    clause: Clause
    at: int
    """The position in its clause."""
    subject: Term | None
    predicates: list[Term] = field(default_factory=list)
    leads: bool = False
    """Whether a predicate comes before the subject: "high debt"."""
    joints: frozenset[Role] = frozenset()
    """What joins it to the finding before."""
    shared: bool = False
    """Whether its predicates are a neighbour's: the equity of "low cash and equity"."""

    @property
    def is_bare(self) -> bool:
        """A subject of which nothing is said."""
        return self.subject is not None and not self.predicates and not self.subject.sayings

    def beside(self, step: int) -> Term:
        """The term of its clause that lies so many places on."""
        return term_at(self.clause.terms, self.at + step)

    def before(self, reach: int) -> Sequence[Term]:
        return preceding(self.clause.terms, self.at, reach)

    def nearby(self, reach: int) -> list[Term]:
        return self.clause.terms[max(self.at - reach, 0) : self.at + reach + 1]


def gather_findings(clauses: Sequence[Clause], columns: Columns) -> list[Finding]:
    findings: list[Finding] = []
    joints: set[Role] = set()
    for clause in clauses:
        joints |= clause.joints
        if found := _within(clause, columns):
            found[0].joints = frozenset(joints)
            findings += found
            joints = set()
    return findings


def is_loose(finding: Finding) -> bool:
    """Whether a predicate has nothing in its own clause to describe, known or unknown."""
    terms, predicate = finding.clause.terms, finding.predicates[0]
    if predicate.role is Role.VALUE and not predicate.shy:
        return True
    before = {term.role for term in finding.before(4)}
    is_taken = before & (SUBJECTS | roles("UNKNOWN NOUN LIKELY UNLIKELY"))
    is_compared = finding.beside(1).role is Role.THAN
    is_compared &= finding.beside(2).role in SUBJECTS
    return not is_taken and not is_compared and not describes_next_word(terms, finding.at)


def _within(clause: Clause, columns: Columns) -> list[Finding]:
    terms = clause.terms
    links = link_predicates(terms, columns)
    found = {
        at: Finding(clause, at, term)
        if term.role in SUBJECTS
        else Finding(clause, at, None, [term])
        for at, term in enumerate(terms)
        if term.role in SUBJECTS or (at not in links and _stands_alone(term, clause))
    }
    for predicate, subject in links.items():
        found[subject].predicates.append(terms[predicate])
        found[subject].leads |= predicate < subject
    for finding in found.values():
        _read_lack(finding, columns)
    # In "the age is 30 years old", the second mention adds nothing.
    described = {f.subject.attributes for f in found.values() if f.subject and f.predicates}
    return [
        finding
        for finding in found.values()
        if not (finding.is_bare and finding.subject and _repeats(finding.subject, described))
    ]


def _repeats(subject: Term, described: set[tuple[str, ...]]) -> bool:
    return any(set(keys) <= set(subject.attributes) and len(keys) == 1 for keys in described)


def _stands_alone(term: Term, clause: Clause) -> bool:
    """A shy word such as "I" counts only as an item of a list: "sector C or I"."""
    if term.role not in PREDICATES or not term.shy or term.label:
        return term.role in PREDICATES
    opens = term is clause.terms[0] and Role.WITH in clause.joints
    return opens or (len(clause.terms) <= 2 and not clause.has(SUBJECTS))


def _read_lack(finding: Finding, columns: Columns) -> None:
    subject = finding.subject
    if subject is None or subject.negation is not Role.NO or subject.role is Role.TARGET:
        return
    if subject.role is Role.PART and finding.beside(1).role is Role.UNKNOWN:
        return  # "No heart disease" is not a low heart rate.
    if finding.is_bare and not (subject.definite and finding.at == 0):  # Not "without the debt".
        finding.predicates.append(Term(Role.NO, ("no",), subject.start, subject.end))
        finding.subject, finding.leads = subject.but(negation=None), True
    elif finding.at == 0 and Role.STOP in finding.clause.joints and _is_stated(finding):
        finding.subject = subject.but(negation=None)  # "No the debt is high" only disagrees.


def _is_stated(finding: Finding) -> bool:
    has_verb = finding.beside(1).role is Role.IS
    return has_verb and bool(finding.predicates) and not finding.leads
