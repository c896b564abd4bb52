"""Two attributes set against each other name their ratio, or something that the table lacks."""

from collections.abc import Sequence
from dataclasses import dataclass

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.terms import (
    ADJECTIVES,
    DOWNWARD,
    PREDICATES,
    Bound,
    Quantity,
    Role,
    Term,
    joined,
    preceding,
    role_at,
    roles,
)
from reasoning.parsing.words.splitting import stems
from reasoning.reasons import Reason

FURTHEST_OPERAND = 7

_COVERING = roles("COVER UNCOVER")
_COMPARING = roles("OVER UNDER THAN")
_LINKS = _COVERING | _COMPARING | roles("RELATIVE SHARE OF TO IN")
_MULTIPLES = "times, x, ×, twice, double, triple"
_YIELDING = set(stems("generate produce yield make bring"))
_CONSUMING = set(stems("eat swallow consume absorb"))
_PARITY = Quantity((100,), percent=True)


@dataclass(frozen=True)
class _Ratio:
    attribute: str
    inverse: bool = False
    exact: bool = False
    """Whether it is the plain quotient, so that "A exceeds B" puts it above one."""


def read_ratios(terms: Sequence[Term], columns: Columns) -> list[Term]:
    read: list[Term] = []
    first: int | None = None
    has_predicate = any(term.role in PREDICATES for term in terms)
    for term in terms:
        is_operand = term.role in {Role.NAME, Role.ABSENT} and not term.sayings
        if is_operand and first is not None and len(read) - first <= FURTHEST_OPERAND:
            start = first - (role_at(read, first - 1) in {Role.MORE, Role.LESS})
            pair = [*read[start:], term]
            if related := _related(pair, first - start, columns, has_predicate):
                read[start:] = related
                first = None
                continue
        first = len(read) if is_operand else first
        read.append(term)
    return _counted_covers(_lone_covers(read, columns))


def _related(
    terms: list[Term], at: int, columns: Columns, has_predicate: bool
) -> list[Term] | None:
    """What stands for `terms`, which run from one operand, at `at`, to the other."""
    first, between, second = terms[at], terms[at + 1 : -1], terms[-1]
    if not between:
        return None
    link, ratio = between[-1], _find(first, second, columns)
    said = [t for t in [*terms[:at], *between] if t.role not in _LINKS | roles("UNKNOWN ROWS")]
    is_division = link.spells("over") and len(between) == 1 and has_predicate
    is_comparison = link.role in _COMPARING and not is_division
    cover = next((term for term in between if term.role in _COVERING), None)
    if ratio and (told := _told_by_verb(terms, at, ratio, said)):
        return told
    if not (cover or is_comparison or is_division or _divides(between, ratio is not None)):
        return None
    if second.attributes and not columns[second.attributes[0]].is_numeric:
        return [*terms[:at], first, *said[at:]]  # "High compared to the sector" is just high.
    if ratio is None or (ratio.inverse and not cover and any(term.bounds for term in said)):
        return [joined(terms, Term(Role.ABSENT))]
    is_vague = len(first.attributes) > 2  # Plain "liabilities" may not be the ratio's numerator.
    role = Role.PART if is_vague else Role.NAME
    name = joined(terms, first, role=role, attributes=(ratio.attribute,), changes=())
    if cover:
        return [_covered(name, cover, ratio.inverse and link.role is not Role.IN), *said]
    if is_comparison:
        return _compared(name, ratio, [*terms[:at], *between])
    if ratio.inverse:
        name = name.negated()
    return [*terms[:at], name, *said[at:]]


def _told_by_verb(terms: list[Term], at: int, ratio: _Ratio, said: list[Term]) -> list[Term] | None:
    """Assets "are" financed by equity or "make" a profit, and interest "eats" that profit."""
    between, second = terms[at + 1 : -1], terms[-1]
    verbs = {term.stems[0] for term in between}
    name = joined(terms, second, attributes=(ratio.attribute,))
    if second.attributes == name.attributes and [term.role for term in between] == [Role.IS]:
        return [*terms[:at], name]
    if ratio.inverse and verbs & _YIELDING:
        return [*said, name]
    is_measured = second.negation or any(term.role in PREDICATES for term in between)
    if verbs & _CONSUMING and not is_measured:
        return [name, joined([name], Term(Role.LOW if ratio.inverse else Role.HIGH))]
    return None


def _divides(between: Sequence[Term], is_known: bool) -> bool:
    link = between[-1]
    if link.role in {Role.RELATIVE, Role.SHARE} or link.holds(_MULTIPLES):
        return True
    is_likened = (
        link.spells("as") and between[-2:-1] and between[-2].role in ADJECTIVES | {Role.ALSO}
    )
    if is_likened or (
        link.role is Role.TO and role_at(between, len(between) - 2) in roles("STOP EQUAL")
    ):
        return True
    amounts = [term for term in between if term.bounds]
    is_share = link.role is Role.OF and any(term.bounds[0].quantity.percent for term in amounts)
    is_linked = link.role in _LINKS | {Role.MUCH, Role.TEST} or link.spells("out of")
    return is_share or (is_known and is_linked)


def _find(first: Term, second: Term, columns: Columns) -> _Ratio | None:
    for inverse, (top, bottom) in enumerate([(first, second), (second, first)]):
        for key, column in columns.items():
            for numerator, denominator in column.spec.ratio_of:
                is_top = numerator in top.attributes or top.attributes == (key,)
                if is_top and denominator in bottom.attributes:
                    exact = column.spec.formula.endswith(f"{numerator} / {denominator}")
                    return _Ratio(key, bool(inverse), exact)
    return None


def _compared(name: Term, ratio: _Ratio, words: Sequence[Term]) -> list[Term]:
    is_less = any(term.role in DOWNWARD | {Role.UNDER} for term in words[-2:]) or (
        words[0].role is Role.LESS
    )
    is_less ^= ratio.inverse ^ any(term.negation for term in words)
    if ratio.exact:
        said = Term(Role.TEST, bounds=(Bound("<" if is_less else ">", _PARITY),))
    else:
        said = Term(Role.LOW if is_less else Role.HIGH)
    return [name, joined([name], said)]


def _covered(name: Term, cover: Term, inverse: bool) -> Term:
    fails = (cover.role is Role.UNCOVER) ^ bool(cover.negation) ^ inverse
    return name.but(sayings=(Reason(name.attributes[0], "low" if fails else "high"),))


def _counted_covers(terms: list[Term]) -> list[Term]:
    """To cover something "only 1.8 times" is no praise: the figure speaks, and not the verb."""
    read = list(terms)
    for at, term in enumerate(terms):
        figure = next((i for i in (at + 1, at + 2) if role_at(terms, i) is Role.NUMBER), None)
        if figure is None or "cover" not in term.stems or not term.sayings:
            continue
        if term.sayings[0].op == "high":
            read[at] = term.but(sayings=())
        elif terms[figure].spells("once, twice"):  # "It is not even covered once."
            short = Bound("<", terms[figure].bounds[0].quantity)
            read[figure] = terms[figure].but(role=Role.TEST, bounds=(short,), shy=False)
    return read


def _better_way(name: Term, columns: Columns) -> str | None:
    """The healthy direction of the ratio that a name stands for, if it stands for one."""
    specs = [columns[key].spec for key in name.attributes]
    return specs[0].better if len(specs) == 1 and specs[0].ratio_of else None


def _lone_covers(terms: list[Term], columns: Columns) -> list[Term]:
    """In "they cannot cover the interest", the ratio is the one that divides by interest."""
    cover = next((term for term in terms if term.role in _COVERING), None)
    if cover is None:
        return terms
    at = terms.index(cover)
    is_passive = Role.IS in {role_at(terms, at - 1), role_at(terms, at - 2)}
    nearby = [*terms[at + 1 : at + 3], *reversed(preceding(terms, at, 3 if is_passive else 0))]
    burden = next((term for term in nearby if term.role is Role.NAME), None)
    if burden is None:
        return terms
    fitting = [
        key
        for key, column in columns.items()
        if any(burden.attributes == (denominator,) for _, denominator in column.spec.ratio_of)
    ]
    place = sorted([cover, burden], key=lambda term: term.start)
    if better := _better_way(burden, columns):  # "They cannot pay the interest from earnings."
        name = _covered(joined(place, burden, negation=None), cover, inverse=better == "low")
    elif len(fitting) == 1:
        name = _covered(joined(place, burden, attributes=tuple(fitting)), cover, inverse=False)
    else:
        name = joined(place, Term(Role.ABSENT))
    return [name if term is burden else term for term in terms if term is not cover]
