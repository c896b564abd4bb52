"""Decides which subject each predicate of a clause is about.

"High cash low debt" and "cash high debt low" differ only as wholes, so no local rule will do. Each
link has a cost, as has whatever is left without one, and the cheapest pairing of the clause wins.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.attributes.meaning import can_describe
from reasoning.parsing.terms import ADJECTIVES, PREDICATES, SUBJECTS, Role, Term, role_at, roles

FURTHEST_LINK = 8
MOST_UNKNOWN_WORDS = 3

# The costs, in units of one unknown word between a subject and its predicate.
PER_WORD = 0.1
BEFORE_SUBJECT = 0.3
WITHOUT_VERB = 0.4
PARTIAL_NAME = 0.5
AGAINST_GRAMMAR = 2.5
SECOND_ADJECTIVE = 1.5
SECOND_NUMBER = 0.5
LEFT_OVER = 3.5
STANDS_ALONE = 1.2

_VERBS = roles("IS EQUAL OF")
_NOUNS = roles("UNKNOWN NOUN")


@dataclass(frozen=True)
class _Links:
    """A linked list, so that extending a pairing does not copy it."""

    predicate: int
    subject: int
    earlier: "_Links | None"


class _Taken(NamedTuple):
    left: bool
    right: bool


class _Pairing(NamedTuple):
    cost: float
    links: _Links | None


def link_predicates(terms: Sequence[Term], columns: Columns) -> dict[int, int]:
    """The position of each predicate's subject, for the predicates that have one."""
    subjects = [index for index, term in enumerate(terms) if term.role in SUBJECTS]
    if not subjects:
        return {}
    best = {_Taken(False, False): _Pairing(0, None)}
    for left, right in zip([-1, *subjects], [*subjects, len(terms)], strict=True):
        for index in range(left + 1, right):
            if terms[index].role in PREDICATES:
                best = _cheapest(_place(best, terms, index, left, right, columns))
        lonely = _cost_of_no_predicate(terms[left], columns) if left >= 0 else 0
        best = _cheapest(
            (_Taken(taken.right, False), _Pairing(cost + (0 if taken.left else lonely), links))
            for taken, (cost, links) in best.items()
        )
    found = {}
    links = min(best.values(), key=lambda pairing: pairing.cost).links
    while links:
        found[links.predicate] = links.subject
        links = links.earlier
    # In "bad ebitda below 0" the threshold says it all, so "bad" is the claim.
    settled = {
        s for p, s in found.items() if not terms[p].label and terms[p].role is not Role.NUMBER
    }
    return {
        predicate: subject
        for predicate, subject in sorted(found.items())
        if not (terms[predicate].label and subject in settled and terms[subject].role is Role.NAME)
    }


def fits(subject: Term, predicate: Term, columns: Columns) -> bool:
    if subject.role is Role.TARGET:
        return bool(predicate.label) or predicate.role is not Role.VALUE
    if subject.role is Role.ABSENT:
        return predicate.role is not Role.VALUE
    keys = subject.attributes + subject.changes
    return any(can_describe(columns[key], predicate) for key in keys)


def _cheapest(options: Iterator[tuple[_Taken, _Pairing]]) -> dict[_Taken, _Pairing]:
    best: dict[_Taken, _Pairing] = {}
    for taken, pairing in options:
        if taken not in best or pairing.cost < best[taken].cost:
            best[taken] = pairing
    return best


def _place(
    best: dict[_Taken, _Pairing],
    terms: Sequence[Term],
    index: int,
    left: int,
    right: int,
    columns: Columns,
) -> Iterator[tuple[_Taken, _Pairing]]:
    to_left, to_right = (_cost(terms, index, subject, columns) for subject in (left, right))
    alone = _cost_of_no_subject(terms, index)
    second = SECOND_NUMBER if terms[index].bounds else SECOND_ADJECTIVE
    # A quoted figure leaves its subject still wanting a direction.
    takes = terms[index].role is not Role.NUMBER or not (
        left >= 0 and any(columns[key].spec.better for key in terms[left].attributes)
    )
    for taken, (cost, links) in best.items():
        if to_left is not None:
            total = cost + to_left + second * taken.left
            yield (
                _Taken(takes or taken.left, taken.right),
                _Pairing(total, _Links(index, left, links)),
            )
        if to_right is not None:
            total = cost + to_right + second * taken.right
            yield (
                _Taken(taken.left, takes or taken.right),
                _Pairing(total, _Links(index, right, links)),
            )
        yield taken, _Pairing(cost + alone, links)


def _cost(terms: Sequence[Term], at: int, subject: int, columns: Columns) -> float | None:
    if not 0 <= subject < len(terms) or abs(at - subject) > FURTHEST_LINK:
        return None
    predicate = terms[at]
    gap = [term.role for term in terms[min(at, subject) + 1 : max(at, subject)]]
    unknown = gap.count(Role.UNKNOWN)
    if unknown > MOST_UNKNOWN_WORDS or not fits(terms[subject], predicate, columns):
        return None
    is_timid = predicate.shy or predicate.role is Role.NUMBER
    if is_timid and (len(gap) > 2 + 2 * (Role.IS in gap) or (unknown and predicate.shy)):
        return None
    if subject > at and terms[subject].negation is Role.NOT and predicate.role is Role.VALUE:
        return None  # "Private, not public", with the comma left out.
    is_adjective = terms[subject].sayings and role_at(terms, subject + 1) is Role.NOUN
    if is_adjective and subject == at + 1 and predicate.values:
        return None  # "A small unprofitable firm."
    is_share = gap[:1] == [Role.OF] and any(bound.quantity.percent for bound in predicate.bounds)
    if is_share and subject > at and (gap[1:] or terms[subject].role is not Role.NAME):
        return None  # "Over 80% of high earners" counts cases.
    cost = unknown + PER_WORD * len(gap) + PARTIAL_NAME * (terms[subject].role is not Role.NAME)
    cost += AGAINST_GRAMMAR * (subject == at + 1 and terms[subject].definite)
    is_parted = not gap and subject > at and terms[subject].start - predicate.end > 1
    may_be_claim = predicate.label and predicate.role in ADJECTIVES
    is_apart = (is_parted and not predicate.negation) or terms[subject].sayings
    if may_be_claim and is_apart and terms[subject].role is Role.NAME:
        return None  # "Good, they have cash", with the comma left out.
    side = _after_subject(terms, at, gap) if subject < at else _before_subject(predicate, gap)
    return None if side is None else cost + side


def _after_subject(terms: Sequence[Term], at: int, gap: Sequence[Role]) -> float | None:
    if terms[at].label and set(gap) & roles("LIKELY UNLIKELY NOUN"):
        return None
    following = role_at(terms, at + 1)
    is_attributive = terms[at].role in ADJECTIVES and following in SUBJECTS
    if is_attributive and (terms[at].definite or (following is Role.TARGET and terms[at].label)):
        return None  # "The high equity ratio", "bad score".
    if terms[at].label and terms[at].role in ADJECTIVES and following is Role.NOUN:
        return None  # "With that debt it is a bad company."
    if _VERBS.intersection(gap):
        return 0
    if describes_next_word(terms, at):
        return None if gap else AGAINST_GRAMMAR
    return WITHOUT_VERB + (Role.HAVE in gap) + (role_at(terms, at + 1) is Role.OF)


def _before_subject(predicate: Term, gap: Sequence[Role]) -> float | None:
    may_be_claim = predicate.label and predicate.role in ADJECTIVES
    if Role.THAN in gap or (may_be_claim and not set(gap) <= ADJECTIVES | {Role.CUE}):
        return None
    has_verb = set(gap) & roles("IS HAVE LIKELY UNLIKELY")
    return BEFORE_SUBJECT + AGAINST_GRAMMAR * bool(has_verb) + PER_WORD * bool(predicate.bounds)


def describes_next_word(terms: Sequence[Term], at: int) -> bool:
    return terms[at].role in ADJECTIVES and role_at(terms, at + 1) in _NOUNS


def _cost_of_no_subject(terms: Sequence[Term], at: int) -> float:
    predicate = terms[at]
    is_value = predicate.role is Role.VALUE and not predicate.shy
    is_about_case = predicate.role in ADJECTIVES and role_at(terms, at + 1) is Role.NOUN
    return STANDS_ALONE if predicate.label or is_value or is_about_case else LEFT_OVER


def _cost_of_no_predicate(subject: Term, columns: Columns) -> float:
    is_yes_or_no = any(columns[key].yes is not None for key in subject.attributes)
    if subject.sayings or subject.negation or is_yes_or_no:
        return 0
    return LEFT_OVER if subject.role in {Role.NAME, Role.ABSENT} else 2 * PARTIAL_NAME
