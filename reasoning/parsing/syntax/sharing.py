"""Spreads a predicate over a list: "low cash and equity", "cash and equity are low"."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.attributes.meaning import interpret_each
from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.syntax.linking import fits
from reasoning.parsing.terms import LISTING, Role, roles
from reasoning.parsing.words.splitting import stems

_ECHOES = stems("so as same ditto likewise")
_CONTENT = roles("UNKNOWN CLASS LIKELY UNLIKELY")


def share_predicates(findings: Sequence[Finding], columns: Columns) -> None:
    for pair in pairwise(findings):
        _share_denial(*pair)
    start = 0
    for is_listed, group in groupby(findings, key=lambda finding: _is_listed(finding, columns)):
        run = list(group)
        before = findings[start - 1] if start else None
        start += len(run)
        after = findings[start] if start < len(findings) else None
        if is_listed:
            _share(run, before, after, columns)


def _share_denial(before: Finding, finding: Finding) -> None:
    """ "It does not have high sales or much cash" denies both."""
    is_listed = before.leads and finding.leads and finding.joints == {Role.OR}
    if not is_listed or finding.predicates[0] is not finding.clause.terms[0]:
        return
    if denial := before.predicates[0].negation:
        finding.predicates[0] = finding.predicates[0].but(negation=denial)
        finding.joints = frozenset({Role.AND})


def _is_listed(finding: Finding, columns: Columns) -> bool:
    subject = finding.subject
    if subject is None or subject.sayings or subject.role is Role.TARGET:
        return False
    if finding.predicates:  # A figure beside a name is a quotation, where it is no reason itself.
        is_quoted = all(predicate.role is Role.NUMBER for predicate in finding.predicates)
        said = finding.predicates
        return is_quoted and not interpret_each(columns, subject.attributes, subject, said)
    return not any(columns[key].yes is not None for key in subject.attributes)


def _share(
    run: list[Finding], before: Finding | None, after: Finding | None, columns: Columns
) -> None:
    if after and after.subject and not after.leads and _heads_list(run, before, after):
        joints = after.joints
        while run and joints & LISTING and not joints - LISTING and _ends_clause(run[-1], after):
            joints = run[-1].joints
            _copy(after, run.pop(), columns)
    if before is None or before.subject is None:
        return
    is_list = len(run) > 1 or any(finding.joints & roles("AND OR") for finding in run)
    for finding in run:
        if _echoes(finding):
            _copy(before, finding, columns, echo=True)
        elif before.leads and is_list and _continues_list(finding):
            _copy(before, finding, columns)
        else:
            break


def _heads_list(run: Sequence[Finding], before: Finding | None, after: Finding) -> bool:
    following = after.clause.terms[after.at + 1 : after.at + 3]
    is_plural = any(term.spells("are") for term in following)
    if before and before.subject and before.leads and Role.AND in run[0].joints and not is_plural:
        return False
    is_list = is_plural or bool(after.joints & roles("AND OR")) or (len(run) > 1 and not before)
    return is_list and not _echoes(run[-1])


def _ends_clause(finding: Finding, source: Finding) -> bool:
    """ "They have cash and debt is high" is two statements, not a list."""
    terms = finding.clause.terms
    has_verbs = finding.beside(-1).role is Role.HAVE and source.beside(1).role is Role.IS
    return finding.at >= len(terms) - 1 - len(finding.predicates) and not has_verbs


def _continues_list(finding: Finding) -> bool:
    subject = finding.subject
    opens = finding.at == 0 or finding.beside(-1).role in {Role.OF, Role.CUE}
    is_listed = bool(finding.joints) and finding.joints <= LISTING
    return opens and is_listed and subject is not None and not subject.definite


def _echoes(finding: Finding) -> bool:
    """As in "so is equity", "equity too", "nor is equity" and "equity is not"."""
    terms = finding.clause.terms
    if len(terms) > 5 or finding.clause.has(_CONTENT) or finding.subject is None:
        return False
    is_denied = terms[-1].role is Role.NOT or (
        finding.subject.negation and terms[0].role is Role.IS and Role.AND in finding.joints
    )
    return bool(is_denied) or any(
        term.role is Role.ALSO and (at > finding.at or term.stems[0] in _ECHOES)
        for at, term in enumerate(terms)
    )


def _copy(source: Finding, target: Finding, columns: Columns, *, echo: bool = False) -> None:
    if target.subject is None or source.subject is None:
        return
    said = [predicate for predicate in source.predicates if predicate.role is not Role.NUMBER]
    said = said or source.predicates
    if source.subject.sayings or not all(fits(target.subject, each, columns) for each in said):
        return
    target.predicates, target.leads, target.shared = [*said, *target.predicates], source.leads, True
    if echo:
        is_denied = target.clause.terms[-1].role is Role.NOT
        target.subject = target.subject.but(negation=Role.NOT if is_denied else None)
    if any(each.negation or each.role in {Role.NO, Role.LITTLE} for each in said):
        target.joints -= {Role.OR}  # "Not much cash or equity" denies both.
        if target.subject.negation and target.leads:
            target.subject = target.subject.but(negation=None)
