"""What predicates say about one attribute."""

from collections.abc import Iterable, Sequence

from reasoning.parsing.attributes.bands import bands_within
from reasoning.parsing.attributes.columns import Column, Columns
from reasoning.parsing.attributes.denial import as_said, denied
from reasoning.parsing.attributes.measures import measured, qualified, thresholds
from reasoning.parsing.english.grammar import NO_WORDS, YES_WORDS
from reasoning.parsing.reasons import unique
from reasoning.parsing.terms import DEGREES, DOWNWARD, UPWARD, Role, Term
from reasoning.reasons import Reason


def interpret(column: Column, subject: Term, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    """The reasons given, or none if the words do not settle a direction or a value."""
    saying = next((reason for reason in subject.sayings if reason.attribute == column.id), None)
    if saying:
        reasons = qualified(column, saying, predicates)
    elif column.yes is not None:
        reasons = _yes_or_no(column, predicates)
    elif column.is_numeric:
        reasons = measured(column, predicates)
    else:
        reasons = _chosen(column, predicates)
    return denied(column, reasons) if subject.negation else reasons


def interpret_each(
    columns: Columns, keys: Iterable[str], subject: Term, predicates: Sequence[Term]
) -> tuple[Reason, ...]:
    """The reasons that the words would give about each of several attributes."""
    return tuple(reason for key in keys for reason in interpret(columns[key], subject, predicates))


def can_describe(column: Column, predicate: Term) -> bool:
    if predicate.role is Role.IRRELEVANT:
        return True
    if column.yes is not None:
        return bool(_yes_or_no(column, [predicate]))
    if column.is_numeric:
        return predicate.role is not Role.VALUE
    is_graded = bool(column.spans) and predicate.role in DEGREES | {Role.TEST}
    return is_graded or bool(_own_values(column, predicate) or _chosen(column, [predicate]))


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
            return as_said(column, predicate, Reason(column.id, "=", value))
    if column.is_numeric:
        return thresholds(column, [p for p in predicates if p.role is Role.TEST])
    return _chosen(column, predicates)


def _own_values(column: Column, predicate: Term) -> list[Reason]:
    return [value for value in predicate.values if value.attribute == column.id]


def _chosen(column: Column, predicates: Sequence[Term]) -> tuple[Reason, ...]:
    named = [
        reason
        for predicate in predicates
        if len(values := _own_values(column, predicate)) == 1
        for reason in as_said(column, predicate, *values)
    ]
    if named:
        return unique(named)
    for predicate in predicates:
        fitting = _categories(column, predicate)
        others = [name for name in column.categories if name not in fitting]
        if len(fitting) == 1:
            return as_said(column, predicate, Reason(column.id, "=", fitting[0]))
        if fitting and len(others) == 1:
            return as_said(column, predicate, Reason(column.id, "!=", others[0]))
    return ()


def _categories(column: Column, predicate: Term) -> list[str]:
    if predicate.bounds:
        return bands_within(column.spans, predicate.bounds)
    if predicate.role is Role.NO or predicate.stems[0] in NO_WORDS:
        zero = [name for name, span in column.spans.items() if span.least == span.most == 0]
        return [column.no] if isinstance(column.no, str) else zero
    side = next((side for side in (UPWARD, DOWNWARD) if predicate.role in side), {predicate.role})
    return [name for name, role in column.grades.items() if role in side]
