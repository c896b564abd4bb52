"""Findings: each subject with all that is said about it, across the clauses of a message."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reasoning.parsing.clauses import Clause
from reasoning.parsing.columns import Columns
from reasoning.parsing.linking import describes_next_word, fits, link
from reasoning.parsing.terms import (
    ADJECTIVES,
    CORRECTIONS,
    DEGREES,
    LISTING,
    PREDICATES,
    SUBJECTS,
    Bound,
    Role,
    Term,
    role_at,
    roles,
)

MOST_PREDICATES = 12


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

    @property
    def is_bare(self) -> bool:
        """A subject of which nothing is said."""
        return self.subject is not None and not self.predicates and not self.subject.sayings

    def nearby(self, reach: int) -> list[Term]:
        return self.clause.terms[max(self.at - reach, 0) : self.at + reach + 1]


def find(clauses: Sequence[Clause], columns: Columns) -> list[Finding]:
    findings: list[Finding] = []
    joints: set[Role] = set()
    for clause in clauses:
        joints |= clause.joints
        if found := _within(clause, columns):
            found[0].joints = frozenset(joints)
            findings += found
            joints = set()
    return _adopt_predicates(_corrected(findings), columns)


def _within(clause: Clause, columns: Columns) -> list[Finding]:
    terms = clause.terms
    links = link(terms, columns)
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
    if subject.role is Role.PART and role_at(finding.clause.terms, finding.at + 1) is Role.UNKNOWN:
        return  # "No heart disease" is not a low heart rate.
    if finding.is_bare and not (subject.definite and finding.at == 0):  # Not "without the debt".
        finding.predicates.append(Term(Role.NO, ("no",), subject.start, subject.end))
        finding.subject, finding.leads = subject.but(negation=None), True
    elif finding.at == 0 and Role.STOP in finding.clause.joints and _is_stated(finding):
        finding.subject = subject.but(negation=None)  # "No the debt is high" only disagrees.


def _is_stated(finding: Finding) -> bool:
    has_verb = role_at(finding.clause.terms, finding.at + 1) is Role.IS
    return has_verb and bool(finding.predicates) and not finding.leads


def _corrected(findings: Sequence[Finding]) -> list[Finding]:
    """Applies second thoughts: "cash is high, sorry, I mean low", "high EBIT, oops, EBITDA"."""
    kept: list[Finding] = []
    for finding in findings:
        slip = kept[-1] if kept and finding.joints & CORRECTIONS else None
        if slip and slip.subject and slip.subject.role is not Role.TARGET:
            is_same = finding.subject and finding.subject.attributes == slip.subject.attributes
            if finding.subject is None and not finding.predicates[0].label and _is_loose(finding):
                finding.subject = slip.subject
                finding.predicates = _refigured(slip.predicates, finding.predicates)
            elif finding.is_bare:
                finding.predicates = slip.predicates
            elif not (finding.subject and (is_same or Role.RETRACT in finding.joints)):
                slip = None
            if slip:
                finding.joints = kept.pop().joints
        kept.append(finding)
    return kept


def _refigured(old: Sequence[Term], new: list[Term]) -> list[Term]:
    """In "over 1m, no, make that 2m", the comparison stays."""
    tests = [term for term in old if term.role is Role.TEST and len(term.bounds) == 1]
    if not tests or [term.role for term in new] != [Role.NUMBER]:
        return new
    bound = Bound(tests[0].bounds[0].op, new[0].bounds[0].quantity)
    return [new[0].but(role=Role.TEST, bounds=(bound,), negation=tests[0].negation)]


def _adopt_predicates(findings: Sequence[Finding], columns: Columns) -> list[Finding]:
    """Gives a predicate in a clause of its own to a neighbour: "debt is 4m, far too high"."""
    kept: list[Finding] = []
    for index, finding in enumerate(findings):
        host = None
        if finding.subject is None and _is_loose(finding):
            after = findings[index + 1] if index + 1 < len(findings) else None
            host = _host(finding, kept[-1] if kept else None, after, columns)
        if host is None:
            kept.append(finding)
        elif not host.is_bare and (
            Role.OR in finding.joints | host.joints or _is_value(finding, host)
        ):
            finding.subject, finding.leads = host.subject, host.leads
            kept.append(finding)
        elif len(host.predicates) < MOST_PREDICATES:
            host.predicates += finding.predicates
            host.joints = host.joints if kept and host is kept[-1] else finding.joints
    return kept


def _is_value(finding: Finding, host: Finding) -> bool:
    """The next in a list, unlike the quoted figure of "cash is low, 20k"."""
    is_quoted = any(term.role in ADJECTIVES for term in host.predicates)
    wanted = roles("VALUE" if is_quoted else "VALUE NUMBER")
    return finding.predicates[0].role in wanted and bool(finding.joints & LISTING)


def _is_loose(finding: Finding) -> bool:
    """Whether a predicate has nothing in its own clause to describe, known or unknown."""
    terms, predicate = finding.clause.terms, finding.predicates[0]
    if predicate.role is Role.VALUE and not predicate.shy:
        return True
    before = {term.role for term in terms[max(finding.at - 4, 0) : finding.at]}
    is_taken = before & (SUBJECTS | roles("UNKNOWN NOUN LIKELY UNLIKELY"))
    is_compared = role_at(terms, finding.at + 1) is Role.THAN
    is_compared &= role_at(terms, finding.at + 2) in SUBJECTS
    return not is_taken and not is_compared and not describes_next_word(terms, finding.at)


def _sides(predicates: Sequence[Term]) -> set[str]:
    tests = [term for term in predicates if term.role is Role.TEST and not term.negation]
    return {bound.op[0] for test in tests for bound in test.bounds} - {"="}


def _is_complete(finding: Finding, *, is_stated: bool) -> bool:
    """Whether it has no use for the size of "high sales and it is big" or "broke and small"."""
    if finding.subject is None or finding.subject.sayings:
        return finding.subject is not None
    is_measured = any(predicate.role is not Role.NUMBER for predicate in finding.predicates)
    return is_measured and (is_stated or finding.leads)


def _host(
    finding: Finding, before: Finding | None, after: Finding | None, columns: Columns
) -> Finding | None:
    predicate = finding.predicates[0]

    def suits(host: Finding | None) -> bool:
        if host is None or host.subject is None:
            return False
        is_target = host.subject.role is Role.TARGET
        if _sides(host.predicates) & _sides([predicate]) and Role.OR not in finding.joints:
            return False  # "Under 4 doors and under 100 whatever" has two subjects.
        return (host.is_bare or not is_target) and fits(host.subject, predicate, columns)

    is_conclusion = finding.joints & roles("SO THEN")
    if predicate.label:
        is_pair = before and before.is_bare and finding.joints <= {Role.DASH} and suits(before)
        return before if is_pair else None
    if before and before.is_bare and suits(before):
        return before
    follows = before and suits(before) and not before.leads and finding.joints & LISTING
    is_stated = bool(predicate.values) and role_at(finding.clause.terms, finding.at - 1) is Role.IS
    is_listed = after and after.leads and after.joints & roles("AND OR")
    if is_listed and suits(after) and not follows and not is_stated:
        return after  # "A red or blue cap."
    is_added = predicate.role in DEGREES and predicate.values and finding.joints == {Role.AND}
    if is_added and before and _is_complete(before, is_stated=is_stated):
        return None
    if before and suits(before) and not (is_conclusion and predicate.role is Role.NUMBER):
        return before
    is_open = after and after.is_bare and after.subject and not after.subject.negation
    is_excepted = after and Role.BUT in after.joints  # "All is bad except the cash."
    return after if is_open and not is_excepted and suits(after) else None
