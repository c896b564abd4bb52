"""Finds a subject for a predicate that has none in its own clause."""

from collections.abc import Sequence

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.syntax.findings import Finding, is_loose
from reasoning.parsing.syntax.linking import fits
from reasoning.parsing.terms import ADJECTIVES, DEGREES, LISTING, Role, Term, roles

MOST_PREDICATES = 12


def adopt_predicates(findings: Sequence[Finding], columns: Columns) -> list[Finding]:
    """Gives a predicate in a clause of its own to a neighbour: "debt is 4m, far too high"."""
    kept: list[Finding] = []
    for index, finding in enumerate(findings):
        host = None
        if finding.subject is None and is_loose(finding):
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
    is_stated = bool(predicate.values) and finding.beside(-1).role is Role.IS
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


def _is_value(finding: Finding, host: Finding) -> bool:
    """The next in a list, unlike the quoted figure of "cash is low, 20k"."""
    is_quoted = any(term.role in ADJECTIVES for term in host.predicates)
    wanted = roles("VALUE" if is_quoted else "VALUE NUMBER")
    return finding.predicates[0].role in wanted and bool(finding.joints & LISTING)


def _sides(predicates: Sequence[Term]) -> set[str]:
    tests = [term for term in predicates if term.role is Role.TEST and not term.negation]
    return {bound.op[0] for test in tests for bound in test.bounds} - {"="}


def _is_complete(finding: Finding, *, is_stated: bool) -> bool:
    """Whether it has no use for the size of "high sales and it is big" or "broke and small"."""
    if finding.subject is None or finding.subject.sayings:
        return finding.subject is not None
    is_measured = any(predicate.role is not Role.NUMBER for predicate in finding.predicates)
    return is_measured and (is_stated or finding.leads)
