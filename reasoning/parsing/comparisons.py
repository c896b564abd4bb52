"""The grammar of short, fixed constructions, written as patterns over roles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from reasoning.parsing.phrases import PhraseBook, expand
from reasoning.parsing.terms import (
    DOWNWARD,
    MIRROR,
    Bound,
    Role,
    Term,
    joined,
    roles,
)
from reasoning.parsing.words import stems
from reasoning.reasons import Comparison

Rule = Callable[[Sequence[Term]], list[Term]]

_DOWN = DOWNWARD | roles("UNDER AT_MOST WORSE")
_STRESSING = {(word,) for word in stems("much more crazy insane mad awful mega ridiculous")}
_KEPT = roles("NAME PART ABSENT")


def _op(terms: Sequence[Term], *, inclusive: bool) -> Comparison:
    if any(term.role in _DOWN for term in terms):
        return "<=" if inclusive else "<"
    return ">=" if inclusive else ">"


def _test(terms: Sequence[Term], *ops: Comparison) -> list[Term]:
    """The names that stood inside a comparison, then the comparison itself."""
    quantities = [term.bounds[0].quantity for term in terms if term.role is Role.NUMBER]
    # In "1 to 3 million" and "2-5%" the unit is said once.
    if quantities[1:] and quantities[0].scale == 1:
        first, last = quantities
        scale = last.scale if first.readings[0] <= last.readings[0] else 1
        quantities[0] = replace(first, scale=scale, percent=first.percent or last.percent)
        quantities.sort(key=lambda quantity: quantity.readings[0] * quantity.scale)
    bounds = tuple(map(Bound, ops, quantities))
    names = [term for term in terms if term.role in _KEPT]
    test = joined(terms, Term(Role.TEST), bounds=bounds)
    is_multiple = terms[0].bounds and quantities[0].unit in {"time", "x"}  # "3 times X or more."
    return [test, *names] if is_multiple else [*names, test]


def _strict(terms: Sequence[Term]) -> list[Term]:
    return _test(terms, _op(terms, inclusive=False))


def _inclusive(terms: Sequence[Term]) -> list[Term]:
    return _test(terms, _op(terms, inclusive=True))


def _range(terms: Sequence[Term]) -> list[Term]:
    return _test(terms, ">=", "<=")


def _equal(terms: Sequence[Term]) -> list[Term]:
    if terms[-1].values:
        return [terms[-1]]
    return _test(terms, "=")


def _mirrored(terms: Sequence[Term]) -> list[Term]:
    """In "1 < x" the sign points the other way."""
    if terms[1].stems[0].isalpha():
        return list(terms)
    op = _op(terms, inclusive=terms[1].role in {Role.AT_LEAST, Role.AT_MOST})
    return [*_test(terms[:2], MIRROR[op]), terms[2]]


def _last(terms: Sequence[Term]) -> list[Term]:
    return [joined(terms, terms[-1], stems=terms[-1].stems)]


def _only(terms: Sequence[Term]) -> list[Term]:
    return [joined(terms, terms[-1], shy=False)]


def _short_of(terms: Sequence[Term]) -> list[Term]:
    return _test(terms, "<") if {"even", "clos", "near"} & set(terms[0].stems) else list(terms)


def _wanting(terms: Sequence[Term]) -> list[Term]:
    return _strict(terms) if terms[0].stems == ("short", "of") else list(terms)


def _judged(terms: Sequence[Term]) -> list[Term]:
    """Reads "better than 2" as "over 2". The attribute may turn that round later."""
    if not any(term.stems in {("better",), ("wors",)} for term in terms):
        return list(terms)
    return _test(terms, _op(terms, inclusive=terms[0].role is Role.NUMBER))


def _to_one(terms: Sequence[Term]) -> list[Term]:
    """As in "above 2:1"."""
    return list(terms[:2] if terms[-1].stems in {("1",), ("one",)} else terms)


def _signed(terms: Sequence[Term]) -> list[Term]:
    """In "cash flow is in the red", the saying lends only its sign."""
    saying = terms[-1].sayings[0] if terms[-1].sayings else None
    is_said_of_it = terms[1].role is Role.IS or terms[-1].stems[0] == "in"
    if saying is None or saying.value != 0 or terms[0].sayings or not is_said_of_it:
        return list(terms)
    sign = Role.NEGATIVE if saying.op == "<" else Role.POSITIVE
    return [*terms[:-1], joined(terms[-1:], Term(sign))]


def _stressed(terms: Sequence[Term]) -> list[Term]:
    """As in "very much low", "more small" and "crazy low"."""
    return _last(terms) if terms[0].stems in _STRESSING else list(terms)


def _period(terms: Sequence[Term]) -> list[Term]:
    """The "many" of "for many years" is not said of the subject."""
    return _last(terms) if terms[1].stems == ("years",) else list(terms)


def _plus(terms: Sequence[Term]) -> list[Term]:
    is_plus = terms[1].stems in {("plus",), ("+",)}
    return [*_inclusive(terms[:2]), terms[2]] if is_plus else list(terms)


def _onwards(terms: Sequence[Term]) -> list[Term]:
    """As in "4 and up", but not "4 and rising"."""
    if terms[-2].stems not in {("up",), ("upward",), ("down",)}:
        return list(terms)
    return [*_test(terms[:-1], ">=" if terms[-2].role is Role.RISE else "<="), terms[-1]]


def _disowned(terms: Sequence[Term]) -> list[Term]:
    """As in "it's not that the debt is high"."""
    return [terms[0].but(role=Role.INSTEAD), terms[-1]]


def _not_the(terms: Sequence[Term]) -> list[Term]:
    """ "It is not the high debt" takes the high debt for granted, unlike "not the highest debt"."""
    is_granted = terms[2].definite and not terms[2].stems[-1].endswith("est")
    return [terms[1].but(role=Role.INSTEAD), *terms[2:]] if is_granted else list(terms)


def _baseline(terms: Sequence[Term]) -> list[Term]:
    return [terms[0].but(role=Role.UNLIKE), *terms[1:]]


def _enough(terms: Sequence[Term]) -> list[Term]:
    return [terms[0]] if terms[1].stems == ("enough",) else list(terms)


def _wished(terms: Sequence[Term]) -> list[Term]:
    """What should be higher is low."""
    return [joined(terms, Term(Role.LOW if terms[-1].role in roles("MORE RISE") else Role.HIGH))]


def _beyond_the_norm(terms: Sequence[Term]) -> list[Term]:
    """What is below the healthy level is low."""
    if terms[-1].label:
        return list(terms)
    return [joined(terms, Term(Role.HIGH if terms[0].role is Role.OVER else Role.LOW))]


def _share_first(terms: Sequence[Term]) -> list[Term]:
    """ "Half of the income is rent" says that rent is half of the income."""
    if not terms[0].bounds[0].quantity.percent:
        return list(terms)
    return [terms[-1], *terms[:3]]


def _statistic(terms: Sequence[Term]) -> list[Term]:
    return [joined(terms, Term(Role.LIKELY))]


def _share_of_cases(terms: Sequence[Term]) -> list[Term]:
    if not terms[0].bounds[0].quantity.percent:
        return list(terms)
    return [*_statistic(terms[:-1]), terms[-1]]


def _ratio_between(terms: Sequence[Term]) -> list[Term]:
    return [terms[2], terms[3].but(role=Role.RELATIVE), terms[4]]


def _divided(terms: Sequence[Term]) -> list[Term]:
    return [terms[0], terms[1].but(role=Role.RELATIVE), terms[2]]


def _fronted(terms: Sequence[Term]) -> list[Term]:
    return [terms[0], terms[-1], terms[1], terms[2]]


def _swapped(terms: Sequence[Term]) -> list[Term]:
    return [*terms[:2], terms[2].but(role=Role.WITH)]


def _book(rules: Mapping[str, Rule]) -> PhraseBook[Rule]:
    return PhraseBook(
        {tuple(row.lower().split()): rule for rows, rule in rules.items() for row in expand(rows)}
    )


_SIDE = "(MORE|LESS|OVER|UNDER)"
_THAN = "[THAN|THEN|THAT|TO|OF]"
_WORD = "[UNKNOWN|NAME|PART|UNIT]"

# Each pass sees what the one before it left.
_PASSES = [
    _book(
        {
            "(MUCH|LITTLE) (MORE|LESS)": _last,
            "VERY (HIGH|LOW|MORE|LESS|GOOD|BAD|POSITIVE|NEGATIVE)": _last,
            "(MUCH|LITTLE|VERY) (OVER|UNDER|LIKELY|UNLIKELY)": _last,
            "(MUCH|MORE|HIGH|BAD) (HIGH|LOW|GOOD|BAD)": _stressed,
            "(MUCH|LITTLE) CUE": _period,
            "NOT THAT NAME": _disowned,
            "(OVER|UNDER|THAN|AT_LEAST|AT_MOST) NUMBER (DASH|TO) NUMBER": _to_one,
            "IS NOT (HIGH|LOW|GOOD|BAD|NEGATIVE) NAME": _not_the,
            "NAME [IS] NAME": _signed,
            "(HIGH|LOW|GOOD|BAD|MORE) MUCH": _enough,
            "MORE THAN (GOOD|FAIR|MUCH)": _stressed,
            "NAME BETWEEN NAME AND NAME": _ratio_between,
            "NAME BETWEEN NAME": _divided,
            "STOP RELATIVE NAME [COMMA] NAME": _fronted,
            "SWAP NAME (TO|IN)": _swapped,
        }
    ),
    _book(
        {
            f"{_SIDE} {_THAN} [OF] NUMBER, (HIGH|LOW) THAN NUMBER": _strict,
            f"{_SIDE} [THAN] (UNKNOWN|GOOD|FAIR|MIDDLE) [OF] NUMBER": _strict,
            "LITTLE NUMBER": _wanting,
            "(BETTER|WORSE) THAN NUMBER, NUMBER OR (BETTER|WORSE)": _judged,
            "(OVER|UNDER) [IS] (GOOD|FAIR)": _beyond_the_norm,
            "(MORE|LESS) (NAME|PART) [UNKNOWN] (THAN|THEN) NUMBER": _strict,
            "(OVER|UNDER) NAME OF NUMBER": _strict,
            f"{_SIDE} {_THAN} (OR|AND) (EQUAL|IN) [TO|THAN] NUMBER": _inclusive,
            f"{_SIDE} [THAN] EQUAL [TO] NUMBER": _inclusive,
            f"(EQUAL|IN) [TO] (OR|AND) {_SIDE} {_THAN} NUMBER": _inclusive,
            "(AT_LEAST|AT_MOST) [OF] NUMBER, (AT_LEAST|AT_MOST) (NAME|PART) OF NUMBER": _inclusive,
            f"BETWEEN [OF|NAME] [OF] NUMBER {_WORD} (AND|TO|DASH) NUMBER": _range,
            "NUMBER [UNIT] (TO|DASH|AT_MOST) NUMBER": _range,
            "SHOULD [IS|HAVE] (MORE|LESS|RISE|FALL)": _wished,
            "NUMBER ROWS NUMBER [ROWS], NUMBER OF NUMBER [ROWS]": _statistic,
        }
    ),
    _book(
        {
            f"[EQUAL] [TO] NUMBER {_WORD} {_WORD} (OR|AND) {_SIDE}": _inclusive,
            f"NUMBER OF (NAME|PART) (OR|AND) {_SIDE}": _inclusive,
            "NUMBER (OVER|UNDER|AT_LEAST|AT_MOST) (NAME|PART)": _mirrored,
            "EQUAL [TO] NUMBER": _equal,
            "NUMBER (AT_LEAST|AT_MOST)": _inclusive,
            "NUMBER [UNIT] (AND|OR) (RISE|FALL) (STOP|COMMA|SO|IS|HAVE|LIKELY)": _onwards,
            "NUMBER AND (STOP|COMMA|SO)": _plus,
            "ONLY NUMBER": _only,
            "NOT NUMBER": _short_of,
        }
    ),
    _book(
        {
            "(THAN|RELATIVE) [IN] (NOUN|VALUE|WITH|NOT|BECAUSE)": _baseline,
            "(NUMBER|TEST) OF NAME IS NAME": _share_first,
            "THAN (HIGH|LOW|GOOD|BAD|CLASS|UNKNOWN)": _baseline,
            "(NUMBER|TEST) [OF] ROWS, (NUMBER|TEST) LIKELY": _share_of_cases,
            "(NUMBER|TEST) OF (NOUN|UNKNOWN|VALUE|CLASS)": _share_of_cases,
        }
    ),
]


def read_comparisons(terms: Sequence[Term]) -> list[Term]:
    read = list(terms)
    for book in _PASSES:
        rewritten: list[Term] = []
        done = 0
        for found in book.find([term.role.value for term in read]):
            rewritten += [*read[done : found.start], *found.meaning(read[found.start : found.end])]
            done = found.end
        read = rewritten + read[done:]
    return read
