"""Small questions about reasons that several stages ask."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from reasoning.reasons import Degree, Reason

T = TypeVar("T", bound=Hashable)


def unique(items: Iterable[T]) -> tuple[T, ...]:
    """Each once, in the order first met."""
    return tuple(dict.fromkeys(items))


def attributes_of(reasons: Iterable[Reason]) -> tuple[str, ...]:
    return unique(reason.attribute for reason in reasons)


def direction(reason: Reason) -> Degree | None:
    if reason.op in {"=", "!="}:
        return None
    return "high" if reason.op in {"high", ">", ">="} else "low"
