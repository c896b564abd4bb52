"""Signs that a finding may not mean what it seems to, so that it is better asked about."""

from collections.abc import Sequence
from itertools import pairwise

from reasoning.parsing.attributes.columns import Column
from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.terms import DEGREES, JUDGEMENTS, NO_SUBJECT, Role, Term, roles
from reasoning.parsing.words.splitting import stems
from reasoning.reasons import Reason

REACH = 8
"""How many terms after a name a figure may still be its threshold."""
FAR_OFF = 4
"""Orders of magnitude from the usual values at which a threshold has likely lost its "million"."""

_OWNING = "have, has, had, got"
_UNDOING = set(stems("lose cut slash shed repay repaid rid burn burnt waste erase eliminate"))


def is_unsafe(finding: Finding, column: Column, reasons: Sequence[Reason]) -> bool:
    """Only where the course lists the attribute's names is anything else known to be a guess."""
    if not column.spec.synonyms:
        return False
    subject = finding.subject or NO_SUBJECT
    is_cut_short = subject.role is Role.PART and not finding.shared
    numbers = [reason.value for reason in reasons if isinstance(reason.value, float)]
    is_far_off = not subject.sayings and any(column.distance(n) > FAR_OFF for n in numbers)
    return is_cut_short or is_far_off or _is_oddly_worded(finding)


def _is_oddly_worded(finding: Finding) -> bool:
    subject = finding.subject
    if subject is None or finding.beside(0).role is not Role.NAME:
        return False
    signs = [_is_anothers, _is_baseline]
    if not subject.sayings:
        signs += [_is_modified, _is_modifier, _is_restricted, _is_not_so, _has_unread_comparison]
    return any(sign(finding) for sign in signs) or _has_doubtful_denial(finding)


def _is_strange(term: Term) -> bool:
    return term.role is Role.UNKNOWN and term.nominal


def _is_modified(finding: Finding) -> bool:
    """As in "online sales are high", "high export sales" and "the quality of sales is low"."""
    name, before = finding.beside(0), finding.beside(-1)
    if before.role is Role.OF:
        owner = finding.beside(-2)
        is_subject = finding.beside(1).role is Role.IS and not finding.leads
        return is_subject and _is_strange(owner) and owner.definite
    if not _is_strange(before) or name.start - before.end > 1:
        return False
    if finding.leads:
        return not before.verbal and finding.beside(-2).role in roles("HIGH LOW")
    return finding.at == 1 or not before.verbal


def _is_modifier(finding: Finding) -> bool:
    """Neither "the sales team is weak" nor "poor sales strategy" is about sales."""
    after, next_but_one = finding.beside(1), finding.beside(2)
    if after.role is not Role.UNKNOWN:
        return False
    if not finding.predicates:  # Nor does "public opinion" say that the case is public.
        return after.nominal and not after.verbal and after.start - finding.beside(0).end == 1
    if finding.leads:
        return not after.verbal and any(term.role in JUDGEMENTS for term in finding.predicates)
    if next_but_one.role is Role.IS:
        return True
    is_noun = after.nominal and not after.verbal and next_but_one.role is not Role.TEST
    return is_noun and next_but_one in finding.predicates


def _is_restricted(finding: Finding) -> bool:
    """As in "sales in Germany are low", "stock days are high" and "debt to GDP is high"."""
    if finding.beside(1).role is Role.UNIT and finding.beside(1).spells("day"):
        return True
    following = [finding.beside(step).role for step in (1, 2, 3)]
    is_narrowed = following[0] in roles("IN OF TO RELATIVE") and following[1] is Role.UNKNOWN
    return is_narrowed and following[2] is Role.IS and not finding.leads


def _is_anothers(finding: Finding) -> bool:
    """As in "their customers have little cash"."""
    terms = finding.clause.terms
    if finding.at not in {2, 3} or terms[finding.at].stems[1:] or not terms[1].spells(_OWNING):
        return False
    return _is_strange(terms[0]) and terms[1].start - terms[0].end == 1


def _is_baseline(finding: Finding) -> bool:
    """Neither "more of this than debt" nor "X/debt is high" says anything of debt."""
    before = finding.beside(-1)
    if finding.leads:
        return before.role is Role.THAN
    is_quotient = before.role is Role.TO and _is_strange(finding.beside(-2)) and finding.at == 2
    return before.spells("/") or (is_quotient and not finding.beside(-2).verbal)


def _is_not_so(finding: Finding) -> bool:
    """What should be, used to be or has been undone is not so: "they shed a lot of debt"."""
    end = max(term.start for term in [finding.beside(0), *finding.predicates])
    before = [term for term in finding.nearby(4) if term.start < end]
    last = [term.role for term in before if term.role in roles("SHOULD THAT UNKNOWN")][-1:]
    if last == [Role.SHOULD]:
        return finding.is_bare or any(term.role in DEGREES for term in finding.predicates)
    verbs = {term.stems[0] for term in before if term.role is Role.UNKNOWN}
    is_amount = any(term.role is Role.MUCH for term in finding.predicates)
    return is_amount and not _UNDOING.isdisjoint(verbs)


def _has_unread_comparison(finding: Finding) -> bool:
    """A figure may be a threshold ("debt trumps 2m easily"), or the rest of the one before it."""
    before_figures = [
        word
        for word, figure in pairwise(finding.clause.terms[finding.at : finding.at + REACH])
        if figure.role is Role.NUMBER and not figure.shy
    ]
    if tests := [term for term in finding.predicates if term.role is Role.TEST]:
        return any(word in tests for word in before_figures)
    return any(
        w.role in roles("THAN BETWEEN MUCH LITTLE") or _is_strange(w) for w in before_figures
    )


def _has_doubtful_denial(finding: Finding) -> bool:
    """The "not" of "can't hide the debt is high" or "high sales won't sway me" may undo it."""
    after = [finding.beside(step).role for step in (1, 2, 3)]
    if finding.leads and (Role.NOT, Role.UNKNOWN) in pairwise(after):
        return True
    is_denied = (finding.subject or NO_SUBJECT).negation is Role.NOT
    has_verbs = finding.beside(-1).role in roles("IS HAVE UNKNOWN")
    has_verbs &= finding.beside(1).role is Role.IS
    return is_denied and has_verbs and finding.beside(0).negation is Role.NOT
