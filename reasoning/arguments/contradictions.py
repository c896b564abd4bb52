"""Reasons that cannot both be meant, whatever the case."""

from collections.abc import Sequence
from itertools import combinations
from math import inf, nextafter

from reasoning.reasons import Reason


def contradictions(
    reasons: Sequence[Reason], against: Sequence[Reason]
) -> tuple[tuple[Reason, Reason], ...]:
    clashes = [pair for pair in combinations(reasons, 2) if _clash(*pair)]
    return (*clashes, *((reason, reason) for reason in reasons if reason in against))


def _clash(one: Reason, other: Reason) -> bool:
    if one.attribute != other.attribute:
        return False
    ops = {one.op, other.op}
    if ops == {"="}:
        return one.value != other.value
    if ops == {"=", "!="}:
        return one.value == other.value
    lows, highs = zip(_span(one), _span(other), strict=True)
    return ops == {"high", "low"} or max(lows) > min(highs)


def _span(reason: Reason) -> tuple[float, float]:
    """The least and the greatest number that the reason allows."""
    value = reason.value
    if value is None or isinstance(value, str):
        return -inf, inf
    return {
        "<": (-inf, nextafter(value, -inf)),
        "<=": (-inf, value),
        "=": (value, value),
        ">=": (value, inf),
        ">": (nextafter(value, inf), inf),
    }.get(reason.op, (-inf, inf))
