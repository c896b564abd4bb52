"""Which cases satisfy a condition."""

import operator
from collections.abc import Callable, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from reasoning.course import Cases
from reasoning.reasons import Comparison, Condition

Mask = NDArray[np.bool_]

COMPARISONS: Mapping[
    Comparison, Callable[[NDArray[np.float64], float | NDArray[np.float64]], Mask]
] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": lambda column, value: (column != value) & ~np.isnan(column),
}
NO_SUCH_CATEGORY = -1


def satisfies(cases: Cases, condition: Condition) -> Mask:
    value = condition.value
    if (names := cases.categories.get(condition.attribute)) is not None:
        value = names.index(value) if value in names else NO_SUCH_CATEGORY
    return COMPARISONS[condition.op](cases.column(condition.attribute), float(value))


def covers(cases: Cases, conditions: Iterable[Condition]) -> Mask:
    covered = np.ones(len(cases), dtype=bool)
    for condition in conditions:
        covered &= satisfies(cases, condition)
    return covered


def to_bits(mask: Mask) -> int:
    """A set of rows as one integer, so that `&` intersects and `bit_count` counts."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def leans_alike(one: Condition, other: Condition) -> bool:
    """Whether two conditions give the same reason, whatever their thresholds."""
    if one.op in ("=", "!="):
        return one == other
    return one.attribute == other.attribute and one.op[0] == other.op[0]
