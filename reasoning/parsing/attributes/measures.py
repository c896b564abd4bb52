"""What predicates say about an attribute that is a number."""

from collections.abc import Sequence

from reasoning.parsing.attributes.columns import Column
from reasoning.parsing.attributes.denial import OPPOSITE, as_said, denied
from reasoning.parsing.reasons import direction, unique
from reasoning.parsing.terms import (
    DEGREES,
    DOWNWARD,
    JUDGEMENTS,
    MIRROR,
    SIGNS,
    TRENDS,
    UPWARD,
    Bound,
    Role,
    Term,
    roles,
)
from reasoning.parsing.words.splitting import stems
from reasoning.reasons import Comparison, Reason

_UNHEALTHY = roles("BAD WORSE")
_COMPARATIVES = stems("better worse stronger weaker healthier poorer")
_SURGES = stems("soar surge boom skyrocket explode shot shoot")
_MERELY = stems("only just mere merely")
_STRENGTH = stems("strong weak poor stronger weaker great excellent")
_FORCE = stems("strong stronger weak weaker great robust solid impressive incredible")


def measured(column: Column, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    """A threshold says most, then a sign, then a degree, then a judgement, then a bare figure."""

    def having(wanted: frozenset[Role]) -> list[Term]:
        return [predicate for predicate in predicates if predicate.role in wanted]

    if column.spec.change_in and (trends := having(TRENDS)):
        return _changed(column, trends[0], predicates)
    tests = having(roles("TEST"))
    degrees, signs = having(DEGREES | {Role.NO}), having(SIGNS)
    if tests and not (degrees and all(test.bounds[0].op == "=" for test in tests)):
        return _bounded(column, tests, signs)
    if signs and (signs[0].role is Role.NEGATIVE or not degrees):
        return _signed(column, signs[0])
    if any(term.spells("zero") for term in predicates) and having(UPWARD):
        return ()  # "A big fat zero."
    if having(roles("RISE FALL")) and having(roles("MUCH LITTLE")) and column.spec.synonyms:
        return ()  # "Debt fell a lot" measures the fall.
    if vague := degrees or having(JUDGEMENTS) or having(TRENDS):
        said = {reason for predicate in vague for reason in _degree(column, predicate)}
        return tuple(said) if len(said) == 1 else ()
    figures = sorted(having(roles("NUMBER")), key=lambda figure: figure.stems[0] not in _MERELY)
    return _figure(column, figures[0]) if figures else ()


def qualified(column: Column, saying: Reason, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    """A phrase that is a reason by itself, with whatever was added: "barely profitable"."""
    if not column.is_numeric:
        return (saying,)
    is_negative = saying == Reason(column.id, "<", 0.0)
    if tests := [predicate for predicate in predicates if predicate.role is Role.TEST]:
        return _beyond_zero(column, tests[0], below=is_negative)
    degree = next((predicate for predicate in predicates if predicate.role in DEGREES), None)
    if degree is None or is_negative:
        return (saying,)
    if saying.value is not None:
        return _degree(column, degree)
    is_weakened = (degree.role in DOWNWARD) ^ bool(degree.negation)
    return denied(column, (saying,)) if is_weakened else (saying,)


def thresholds(column: Column, tests: Sequence[Term]) -> tuple[Reason, ...]:
    reasons: list[Reason] = []
    for test in tests:
        bounds = test.bounds
        if test.holds("better, worse") and column.spec.better != "high":
            bounds = tuple(Bound(MIRROR[b.op], b.quantity) for b in bounds if column.spec.better)
        said = [Reason(column.id, b.op, column.number(b.quantity)) for b in bounds]
        said = list(as_said(column, test, *said))
        if not said or any(reason.value is None for reason in said):
            return ()
        reasons += said
    return unique(reasons)


def _signed(column: Column, sign: Term) -> tuple[Reason, ...]:
    op: Comparison = ">" if sign.role is Role.POSITIVE else "<"
    return as_said(column, sign, Reason(column.id, op, 0.0))


def _bounded(column: Column, tests: Sequence[Term], signs: Sequence[Term]) -> tuple[Reason, ...]:
    """A sign adds something only as the other end of a range: "positive but under 2"."""
    bounds = thresholds(column, tests)
    ends = {direction(reason) for reason in bounds}
    signed = [reason for sign in signs[:1] for reason in _signed(column, sign)]
    return (*(reason for reason in signed if bounds and direction(reason) not in ends), *bounds)


def _degree(column: Column, predicate: Term) -> tuple[Reason, ...]:
    role, better = predicate.role, column.spec.better
    if role is Role.NO and column.counts and column.least == 0:
        return (Reason(column.id, "=", 0.0),)
    if role in TRENDS and column.spec.synonyms and predicate.stems[-1] not in _COMPARATIVES:
        return ()  # One year's debt does not say that debt is rising.
    if role in JUDGEMENTS:
        # Weak sales are low, whoever gains by it; good ones need the course to say which way.
        # Strong debt may be a lot of it, or a healthy amount.
        better = better or ("high" if predicate.stems[-1] in _STRENGTH else None)
        is_burden = better == "low" and not column.spec.formula
        if better is None or (is_burden and predicate.stems[-1] in _FORCE):
            return ()
        return as_said(
            column, predicate, Reason(column.id, OPPOSITE[better] if role in _UNHEALTHY else better)
        )
    is_high = role in UPWARD or role is Role.RISE
    return as_said(column, predicate, Reason(column.id, "high" if is_high else "low"))


def _figure(column: Column, figure: Term) -> tuple[Reason, ...]:
    number = column.number(figure.bounds[0].quantity)
    if number is None or (figure.shy and not column.counts):
        return ()
    if number == 0 and column.spec.better:
        return as_said(column, figure, Reason(column.id, "low"))
    is_plain = not column.spec.better
    if is_plain and (column.counts or number in column.common or number == 0):
        return as_said(column, figure, Reason(column.id, "=", number))
    if number < 0 and not is_plain:
        return (Reason(column.id, "<", 0.0),)
    return (Reason(column.id, "low"),) if figure.stems[0] in _MERELY else ()


def _changed(column: Column, trend: Term, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    falls = trend.role is Role.FALL
    if trend.role in JUDGEMENTS:
        falls = (trend.role is Role.WORSE) == (column.spec.better != "low")
    tests = [p for p in predicates if p.role is Role.TEST and len(p.bounds) == 1]
    if tests:  # It fell by more than 2, or it fell below 2.
        is_amount = falls and not tests[0].holds("below, under, <")
        return as_said(column, trend, *_beyond_zero(column, tests[0], below=is_amount))
    if trend.stems[0] in _SURGES:
        return as_said(column, trend, Reason(column.id, "high"))
    degrees = [p for p in predicates if p.role in DEGREES | {Role.GOOD}]
    if degrees and not falls:
        return as_said(column, trend, *_degree(column, degrees[0]))
    return as_said(column, trend, Reason(column.id, "<" if falls else ">", 0.0))


def _beyond_zero(column: Column, test: Term, *, below: bool) -> tuple[Reason, ...]:
    """A fall, or a loss, of more than 10 is a value under -10."""
    bound = test.bounds[0]
    number = column.number(bound.quantity)
    if not below or number is None or number <= 0:
        return thresholds(column, [test])
    return as_said(column, test, Reason(column.id, MIRROR.get(bound.op, bound.op), -number))
