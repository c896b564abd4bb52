"""Second thoughts within one message."""

from collections.abc import Sequence

from reasoning.parsing.syntax.findings import Finding, is_loose
from reasoning.parsing.terms import CORRECTIONS, Bound, Role, Term


def apply_corrections(findings: Sequence[Finding]) -> list[Finding]:
    """Applies second thoughts: "cash is high, sorry, I mean low", "high EBIT, oops, EBITDA"."""
    kept: list[Finding] = []
    for finding in findings:
        slip = kept[-1] if kept and finding.joints & CORRECTIONS else None
        if slip and slip.subject and slip.subject.role is not Role.TARGET:
            is_same = finding.subject and finding.subject.attributes == slip.subject.attributes
            if finding.subject is None and not finding.predicates[0].label and is_loose(finding):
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
