"""The rules of `patterns` that make a test of a number: "over 2", "2 or more", "1 to 3"."""

from collections.abc import Sequence
from dataclasses import replace

from reasoning.parsing.english.units import UNITS
from reasoning.parsing.terms import DOWNWARD, MIRROR, Bound, Quantity, Role, Term, joined, roles
from reasoning.reasons import Comparison

_DOWN = DOWNWARD | roles("UNDER AT_MOST WORSE")
_KEPT = roles("NAME PART ABSENT")


def _op(terms: Sequence[Term], *, inclusive: bool) -> Comparison:
    if any(term.role in _DOWN for term in terms):
        return "<=" if inclusive else "<"
    return ">=" if inclusive else ">"


def _test(terms: Sequence[Term], *ops: Comparison) -> list[Term]:
    """The names that stood inside a comparison, then the comparison itself."""
    quantities = [term.bounds[0].quantity for term in terms if term.role is Role.NUMBER]
    if len(quantities) == 2:
        quantities = _ends(*quantities)
    bounds = tuple(map(Bound, ops, quantities))
    names = [term for term in terms if term.role in _KEPT]
    test = joined(terms, Term(Role.TEST), bounds=bounds)
    is_multiple = terms[0].bounds and quantities[0].unit in {"time", "x"}  # "3 times X or more."
    return [test, *names] if is_multiple else [*names, test]


def _ends(first: Quantity, last: Quantity) -> list[Quantity]:
    """Those of a range, the lower first. In "1 to 3 million" and "2-5 kg" the unit is said once."""
    if first.scale == 1 and first.unit not in UNITS:
        first = replace(first, percent=first.percent or last.percent)
        if first.readings[0] <= last.readings[0]:
            unit = last.unit if last.unit in UNITS else first.unit
            first = replace(first, scale=last.scale, unit=unit)
    is_alike = (first.scale, UNITS.get(first.unit)) == (last.scale, UNITS.get(last.unit))
    return [last, first] if is_alike and first.readings[0] > last.readings[0] else [first, last]


def strict(terms: Sequence[Term]) -> list[Term]:
    return _test(terms, _op(terms, inclusive=False))


def inclusive(terms: Sequence[Term]) -> list[Term]:
    return _test(terms, _op(terms, inclusive=True))


def between(terms: Sequence[Term]) -> list[Term]:
    return _test(terms, ">=", "<=")


def equal(terms: Sequence[Term]) -> list[Term]:
    if terms[-1].values:
        return [terms[-1]]
    return _test(terms, "=")


def mirrored(terms: Sequence[Term]) -> list[Term]:
    """In "1 < x" the sign points the other way."""
    if terms[1].stems[0].isalpha():
        return list(terms)
    op = _op(terms, inclusive=terms[1].role in {Role.AT_LEAST, Role.AT_MOST})
    return [*_test(terms[:2], MIRROR[op]), terms[2]]


def not_even(terms: Sequence[Term]) -> list[Term]:
    """ "Not even 2" is under 2."""
    return _test(terms, "<") if terms[0].holds("even, close, near") else list(terms)


def short_of(terms: Sequence[Term]) -> list[Term]:
    return strict(terms) if terms[0].spells("short of") else list(terms)


def judged(terms: Sequence[Term]) -> list[Term]:
    """Reads "better than 2" as "over 2". The attribute may turn that round later."""
    if not any(term.spells("better, worse") for term in terms):
        return list(terms)
    return _test(terms, _op(terms, inclusive=terms[0].role is Role.NUMBER))


def to_one(terms: Sequence[Term]) -> list[Term]:
    """As in "above 2:1"."""
    return list(terms[:2] if terms[-1].spells("1, one") else terms)


def plus(terms: Sequence[Term]) -> list[Term]:
    """As in "2 plus"."""
    is_plus = terms[1].spells("plus, +")
    return [*inclusive(terms[:2]), terms[2]] if is_plus else list(terms)


def onwards(terms: Sequence[Term]) -> list[Term]:
    """As in "4 and up", but not "4 and rising"."""
    if not terms[-2].spells("up, upward, down"):
        return list(terms)
    return [*_test(terms[:-1], ">=" if terms[-2].role is Role.RISE else "<="), terms[-1]]
