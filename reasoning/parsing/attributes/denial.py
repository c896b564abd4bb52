"""What "not" makes of a reason."""

from reasoning.parsing.attributes.columns import Column
from reasoning.parsing.terms import Term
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


def denied(column: Column, reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    if len(reasons) != 1:
        return ()  # Outside a range is two alternatives, and better asked about.
    (reason,) = reasons
    if reason.op == "=" and column.yes is not None and reason.value in {column.yes, column.no}:
        return (Reason(column.id, "=", column.no if reason.value == column.yes else column.yes),)
    others = [category for category in column.categories if category != reason.value]
    if reason.op == "=" and len(others) == 1:
        return (Reason(column.id, "=", others[0]),)
    return (Reason(column.id, OPPOSITE[reason.op], reason.value),)


def as_said(column: Column, predicate: Term, *reasons: Reason) -> tuple[Reason, ...]:
    """The reasons, or their denial if the predicate has a "not"."""
    return denied(column, reasons) if predicate.negation else reasons
