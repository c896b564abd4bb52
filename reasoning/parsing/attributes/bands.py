"""Categories that stand for numbers, such as "2", "10k-20k" and "> 1,000"."""

import math
import operator
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from reasoning.parsing.english.numerals import SCALES, in_digits
from reasoning.parsing.terms import Bound, Quantity
from reasoning.reasons import Comparison

_COMPARE: dict[Comparison, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FIGURE = re.compile(
    r"""
    ((?<![\w%])(?<!\d[ ])-)?                                # a minus, but not the dash of 10-20
    (\d{1,3}(?:,\d{3}){1,4}(?!\d) | \d{1,15}(?:\.\d+)?)
    (?:[ ]?(k|m|mio|bn|thousand|million|billion)\b)?
    """,
    re.VERBOSE,
)


class Span(NamedTuple):
    least: float
    most: float
    scale: float = 1
    """What its figures are written in: 1,000 for "10k-20k"."""


def span_of(category: str) -> Span | None:
    text = in_digits(category)
    if re.fullmatch(r"[(\[][^,]*,[^,]*[)\]]", text):
        text = text.replace(",", ", ")  # "(100,200]" holds two figures.
    figures = _FIGURE.findall(text)
    if not 1 <= len(figures) <= 2:
        return None
    numbers = [float(sign + digits.replace(",", "")) for sign, digits, _ in figures]
    scale = SCALES.get(figures[-1][2], 1)
    shared = scale if numbers[0] <= numbers[-1] else 1  # "10-20k", but "500-2k"
    first, last = numbers[0] * SCALES.get(figures[0][2], shared), numbers[-1] * scale
    least, most = min(first, last), max(first, last)
    if len(figures) == 2:
        is_open = "<" in text and "<=" not in text  # "1 to < 4"
        return Span(least, math.nextafter(most, -math.inf) if is_open else most, scale)
    if re.search(r">|\+|more|over|above", text):
        is_strict = re.search(r">(?!=)|than|over|^above", text)
        return Span(math.nextafter(least, math.inf) if is_strict else least, math.inf, scale)
    if re.search(r"<|less|under|below", text):
        is_strict = re.search(r"<(?!=)|than|under|^below", text)
        return Span(-math.inf, math.nextafter(most, -math.inf) if is_strict else most, scale)
    return Span(least, most, scale)


def bands_within(spans: Mapping[str, Span], bounds: Sequence[Bound]) -> list[str]:
    """The categories that meet every bound. There are none if a bound cuts through one."""
    within = list(spans)
    for bound in bounds:
        number = _on_scale(bound.quantity, spans.values())
        if bound.op != "=" and any(_cuts(number, span) for span in spans.values()):
            return []
        within = [name for name in within if _meets(spans[name], bound.op, number)]
    return within


def _on_scale(quantity: Quantity, spans: Collection[Span]) -> float:
    """Among bands such as "10k-20k", a plain 20 is 20k: the reading nearest to an edge wins."""
    scales = {quantity.scale} if quantity.scale > 1 else {1, *(span.scale for span in spans)}
    numbers = [reading * scale for scale in sorted(scales) for reading in quantity.readings]
    edges = [math.log1p(abs(edge)) for span in spans for edge in (span.least, span.most)]
    return min(
        numbers, key=lambda n: min((abs(math.log1p(abs(n)) - edge) for edge in edges), default=0)
    )


def _cuts(number: float, span: Span) -> bool:
    return span.least < number < span.most


def _meets(span: Span, op: Comparison, number: float) -> bool:
    """A band that begins at 10 counts as over 10, and one that ends there as under it."""
    if op == "=":
        return span.least <= number <= span.most
    return _COMPARE[op]((span.least + span.most) / 2, number)
