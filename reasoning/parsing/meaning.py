"""What predicates say about one attribute."""

from collections.abc import Sequence

from reasoning.parsing.columns import Column
from reasoning.parsing.english import NO_WORDS, YES_WORDS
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
from reasoning.parsing.words import stems
from reasoning.reasons import Comparison, Degree, Reason

OPPOSITE: dict[Comparison | Degree, Comparison | Degree] = {
    "high": "low",
    "low": "high",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
    "=": "!=",
    "!=": "=",
}
_UNHEALTHY = roles("BAD WORSE")
_COMPARATIVES = {"better", "wors", "stronger", "weaker", "healthier", "poorer"}
_SURGES = {"soar", "surg", "boom", "skyrocket", "explod", "shot", "shoot"}
_MERELY = {"only", "just", "mere", "merely"}
_STRENGTH = {"strong", "weak", "poor", "stronger", "weaker", "great", "excellent"}
_FORCE = set(stems("strong stronger weak weaker great robust solid impressive incredible"))


def interpret(column: Column, subject: Term, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    """The reasons given, or none if the words do not settle a direction or a value."""
    saying = next((reason for reason in subject.sayings if reason.attribute == column.id), None)
    if saying:
        reasons = _qualified(column, saying, predicates)
    elif column.yes is not None:
        reasons = _yes_or_no(column, predicates)
    elif column.is_numeric:
        reasons = _measured(column, predicates)
    else:
        reasons = _chosen(column, predicates)
    return _denied(column, reasons) if subject.negation else reasons


def can_describe(column: Column, predicate: Term) -> bool:
    if predicate.role is Role.IRRELEVANT:
        return True
    if column.yes is not None:
        return bool(_yes_or_no(column, [predicate]))
    if column.is_numeric:
        return predicate.role is not Role.VALUE
    is_graded = bool(column.spans) and predicate.role in DEGREES | {Role.TEST}
    return is_graded or bool(_own_values(column, predicate) or _chosen(column, [predicate]))


def direction(reason: Reason) -> Degree | None:
    if reason.op in {"=", "!="}:
        return None
    return "high" if reason.op in {"high", ">", ">="} else "low"


def _denied(column: Column, reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    if len(reasons) != 1:
        return ()  # Outside a range is two alternatives, and better asked about.
    (reason,) = reasons
    if reason.op == "=" and column.yes is not None and reason.value in {column.yes, column.no}:
        return (Reason(column.id, "=", column.no if reason.value == column.yes else column.yes),)
    others = [category for category in column.categories if category != reason.value]
    if reason.op == "=" and len(others) == 1:
        return (Reason(column.id, "=", others[0]),)
    return (Reason(column.id, OPPOSITE[reason.op], reason.value),)


def _as_said(column: Column, predicate: Term, *reasons: Reason) -> tuple[Reason, ...]:
    return _denied(column, reasons) if predicate.negation else reasons


def _yes_or_no(column: Column, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    if not predicates:
        return (Reason(column.id, "=", column.yes),)
    for predicate in predicates:
        word = predicate.stems[-1]
        is_yes = word in YES_WORDS or predicate.role in {Role.POSITIVE, Role.MUCH}
        is_no = word in NO_WORDS or predicate.role in {Role.NEGATIVE, Role.NO, Role.LITTLE}
        is_bounded = any(bound.op != "=" for bound in predicate.bounds)
        if (is_yes or is_no) and not is_bounded and not _own_values(column, predicate):
            value = column.yes if is_yes else column.no
            return _as_said(column, predicate, Reason(column.id, "=", value))
    if column.is_numeric:
        return _thresholds(column, [p for p in predicates if p.role is Role.TEST])
    return _chosen(column, predicates)


def _own_values(column: Column, predicate: Term) -> list[Reason]:
    return [value for value in predicate.values if value.attribute == column.id]


def _chosen(column: Column, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    named = [
        reason
        for predicate in predicates
        if len(values := _own_values(column, predicate)) == 1
        for reason in _as_said(column, predicate, *values)
    ]
    if named:
        return tuple(dict.fromkeys(named))
    for predicate in predicates:
        fitting = _categories(column, predicate)
        others = [name for name in column.categories if name not in fitting]
        if len(fitting) == 1:
            return _as_said(column, predicate, Reason(column.id, "=", fitting[0]))
        if fitting and len(others) == 1:
            return _as_said(column, predicate, Reason(column.id, "!=", others[0]))
    return ()


def _categories(column: Column, predicate: Term) -> list[str]:
    if predicate.bounds:
        return column.categories_within(predicate.bounds)
    if predicate.role is Role.NO or predicate.stems[0] in NO_WORDS:
        zero = [name for name, span in column.spans.items() if span == (0, 0)]
        return [column.no] if isinstance(column.no, str) else zero
    side = next((side for side in (UPWARD, DOWNWARD) if predicate.role in side), {predicate.role})
    return [name for name, role in column.grades.items() if role in side]


def _measured(column: Column, predicates: Sequence[Term]) -> tuple[Reason, ...]:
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
    if any(term.stems == ("zero",) for term in predicates) and having(UPWARD):
        return ()  # "A big fat zero."
    if having(roles("RISE FALL")) and having(roles("MUCH LITTLE")) and column.spec.synonyms:
        return ()  # "Debt fell a lot" measures the fall.
    if vague := degrees or having(JUDGEMENTS) or having(TRENDS):
        said = {reason for predicate in vague for reason in _degree(column, predicate)}
        return tuple(said) if len(said) == 1 else ()
    figures = sorted(having(roles("NUMBER")), key=lambda figure: figure.stems[0] not in _MERELY)
    return _figure(column, figures[0]) if figures else ()


def _signed(column: Column, sign: Term) -> tuple[Reason, ...]:
    op: Comparison = ">" if sign.role is Role.POSITIVE else "<"
    return _as_said(column, sign, Reason(column.id, op, 0.0))


def _bounded(column: Column, tests: Sequence[Term], signs: Sequence[Term]) -> tuple[Reason, ...]:
    """A sign adds something only as the other end of a range: "positive but under 2"."""
    bounds = _thresholds(column, tests)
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
        return _as_said(
            column, predicate, Reason(column.id, OPPOSITE[better] if role in _UNHEALTHY else better)
        )
    is_high = role in UPWARD or role is Role.RISE
    return _as_said(column, predicate, Reason(column.id, "high" if is_high else "low"))


def _thresholds(column: Column, tests: Sequence[Term]) -> tuple[Reason, ...]:
    reasons: list[Reason] = []
    for test in tests:
        bounds = test.bounds
        if {"better", "wors"} & set(test.stems) and column.spec.better != "high":
            bounds = tuple(Bound(MIRROR[b.op], b.quantity) for b in bounds if column.spec.better)
        said = [Reason(column.id, b.op, column.number(b.quantity)) for b in bounds]
        said = list(_as_said(column, test, *said))
        if not said or any(reason.value is None for reason in said):
            return ()
        reasons += said
    return tuple(dict.fromkeys(reasons))


def _figure(column: Column, figure: Term) -> tuple[Reason, ...]:
    number = column.number(figure.bounds[0].quantity)
    if number is None or (figure.shy and not column.counts):
        return ()
    if number == 0 and column.spec.better:
        return _as_said(column, figure, Reason(column.id, "low"))
    is_plain = not column.spec.better
    if is_plain and (column.counts or number in column.common or number == 0):
        return _as_said(column, figure, Reason(column.id, "=", number))
    if number < 0 and not is_plain:
        return (Reason(column.id, "<", 0.0),)
    return (Reason(column.id, "low"),) if figure.stems[0] in _MERELY else ()


def _changed(column: Column, trend: Term, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    falls = trend.role is Role.FALL
    if trend.role in JUDGEMENTS:
        falls = (trend.role is Role.WORSE) == (column.spec.better != "low")
    tests = [p for p in predicates if p.role is Role.TEST and len(p.bounds) == 1]
    if tests:  # It fell by more than 2, or it fell below 2.
        is_amount = falls and not {"below", "under", "<"} & set(tests[0].stems)
        return _as_said(column, trend, *_beyond_zero(column, tests[0], below=is_amount))
    if trend.stems[0] in _SURGES:
        return _as_said(column, trend, Reason(column.id, "high"))
    degrees = [p for p in predicates if p.role in DEGREES | {Role.GOOD}]
    if degrees and not falls:
        return _as_said(column, trend, *_degree(column, degrees[0]))
    return _as_said(column, trend, Reason(column.id, "<" if falls else ">", 0.0))


def _beyond_zero(column: Column, test: Term, *, below: bool) -> tuple[Reason, ...]:
    """A fall, or a loss, of more than 10 is a value under -10."""
    bound = test.bounds[0]
    number = column.number(bound.quantity)
    if not below or number is None or number <= 0:
        return _thresholds(column, [test])
    return _as_said(column, test, Reason(column.id, MIRROR.get(bound.op, bound.op), -number))


def _qualified(column: Column, saying: Reason, predicates: Sequence[Term]) -> tuple[Reason, ...]:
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
    return _denied(column, (saying,)) if is_weakened else (saying,)
