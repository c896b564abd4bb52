"""The English for units that convert into each other."""

from itertools import takewhile
from typing import NamedTuple

from reasoning.parsing.words.splitting import split, stem


class Unit(NamedTuple):
    dimension: str
    size: float


_SIZES: dict[str, dict[str, float]] = {
    "mass": {
        "mg milligram": 1e-3,
        "g gram": 1,
        "kg kgs kilo kilogram": 1e3,
        "oz ounce": 28.349523125,
        "lb lbs pound": 453.59237,
    },
    "length": {
        "mm millimeter millimetre": 1e-3,
        "cm centimeter centimetre": 1e-2,
        "m meter metre": 1,
        "km kilometer kilometre": 1e3,
        "inch inches": 0.0254,
        "ft foot feet": 0.3048,
        "mile": 1609.344,
    },
    "time": {
        "sec second": 1 / 3600,
        "minute": 1 / 60,
        "hr hrs hour": 1,
        "day": 24,
        "week": 7 * 24,
        "month": 365 * 24 / 12,
        "yr yrs year years": 365 * 24,
    },
}
UNIT_WORDS = [word for sizes in _SIZES.values() for words in sizes for word in words.split()]
UNITS = {
    stem(word): Unit(dimension, size)
    for dimension, sizes in _SIZES.items()
    for words, size in sizes.items()
    for word in words.split()
}
"""By stem."""

_BEFORE_A_PERIOD = frozenset({"per", "each", "last", "past", "this", "next"})


def unit_in(name: str) -> Unit | None:
    """The unit of "height m" or "months since donation". "Visits per year" has none."""
    words = [word.text for word in split(name)]
    own = list(takewhile(lambda word: word.isalpha() and word not in _BEFORE_A_PERIOD, words))
    plurals = [word for word in own if word.endswith("s")]
    last = own[-1:] if own == words else []
    return next((UNITS[stem(word)] for word in [*plurals, *last] if stem(word) in UNITS), None)
