"""What the parser needs to know about a column's values, to make sense of a typed number."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from reasoning.course import Attribute, Course
from reasoning.parsing.attributes.bands import Span, span_of
from reasoning.parsing.english.grammar import NO_WORDS, YES_WORDS, role_of
from reasoning.parsing.english.units import UNITS, Unit, unit_in
from reasoning.parsing.terms import ADJECTIVES, Quantity, Role

FEW_VALUES = 100
"""A column of whole numbers up to this size counts things, so "age 34" is a reason in itself."""
COMMON_SHARE = 0.05
"""So is any value that this share of the cases have exactly."""


@dataclass(frozen=True)
class Column:
    id: str
    spec: Attribute
    categories: tuple[str, ...] = ()
    spans: Mapping[str, Span] = field(default_factory=dict)
    """The numbers that each category such as "2", "10-19" or ">20" stands for."""
    grades: Mapping[str, Role] = field(default_factory=dict)
    """The categories that are degrees, such as "big", for which "large" will do as well."""
    unit: Unit | None = None
    least: float = 0
    most: float = 0
    typical: float = 1
    counts: bool = False
    common: frozenset[float] = frozenset()
    yes: float | str | None = None
    no: float | str | None = None
    """The value that says there is none. A yes-or-no column has `yes` too."""

    @property
    def is_numeric(self) -> bool:
        return not self.categories

    def number(self, quantity: Quantity) -> float | None:
        """The quantity in the column's unit, or None if it is in another kind of unit."""
        unit, typed = self.spec.unit, UNITS.get(quantity.unit)
        if quantity.percent and (unit in {"€", "$", "£"} or unit in UNITS):
            return None
        readings = [reading * quantity.scale for reading in quantity.readings]
        is_fraction = unit == "fraction" or (not unit and max(self.most, -self.least) <= 1)
        is_share = quantity.percent and (is_fraction or (not unit and self.spec.formula))
        lacks_sign = unit == "fraction" and abs(readings[0]) > max(self.most, 1) * 2
        if is_share or lacks_sign:
            readings = [readings[0] / 100]
        elif quantity.unit == "m" and self.unit and self.unit.dimension == "length":
            readings += [metres / self.unit.size for metres in quantity.readings]
        elif quantity.scale == 1e6 and self.most < 1e4 and not self.spec.formula:
            readings = list(quantity.readings)  # The "m" was minutes, or the column is in millions.
        elif typed and self.unit and quantity.unit != "m":
            if typed.dimension != self.unit.dimension:
                return None
            readings = [reading * typed.size / self.unit.size for reading in readings]
        return float(f"{min(readings, key=self.distance):.12g}")

    def distance(self, number: float) -> float:
        """How many orders of magnitude lie between a number and the column's usual ones."""
        return abs(math.log10(abs(number) / self.typical)) if number else 0

    def spans_over(self, quantity: Quantity) -> bool:
        readings = [reading * quantity.scale for reading in quantity.readings]
        number = self.number(quantity) if quantity.percent or readings[1:] else readings[0]
        return self.is_numeric and number is not None and self.least <= number <= self.most


Columns = Mapping[str, Column]


def describe_columns(course: Course) -> Columns:
    return {key: _column(course, key, spec) for key, spec in course.spec.attributes.items()}


def _column(course: Course, key: str, spec: Attribute) -> Column:
    if categories := course.cases.categories.get(key):
        yes = next((name for name in categories if name.lower().split(",")[0] in YES_WORDS), None)
        no = next((name for name in categories if name.lower() in NO_WORDS), None)
        is_binary = yes is not None and no is not None and len(categories) <= 3
        return Column(
            key,
            spec,
            categories,
            spans={name: span for name in categories if (span := span_of(name))},
            grades={name: role for name in categories if (role := role_of(name)) in ADJECTIVES},
            yes=yes if is_binary else None,
            no=no if is_binary or len(no or "") > 1 else None,
        )
    values = course.cases.column(key)
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if not distinct.any():
        return Column(key, spec)
    is_binary = distinct.tolist() == [0, 1]
    return Column(
        key,
        spec,
        unit=unit_in(spec.unit or key),
        least=float(distinct[0]),
        most=float(distinct[-1]),
        typical=float(np.median(np.abs(distinct[distinct != 0]))),
        counts=bool((distinct % 1 == 0).all() and distinct[-1] - distinct[0] <= FEW_VALUES),
        common=frozenset(distinct[counts >= max(COMMON_SHARE * len(values), 2)].tolist()),
        yes=1.0 if is_binary else None,
        no=0.0 if is_binary else None,
    )
