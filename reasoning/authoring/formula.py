"""Arithmetic over a course's attributes. Formulas are parsed here and never executed as code."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from reasoning.errors import InputError

MAX_LENGTH = 1000
MAX_TOKENS = 200
MAX_NESTING = 20

# An id that is not a plain word goes between backticks, with its own backticks doubled.
TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<word>[^\W\d]\w*)|`(?P<quoted>(?:[^`]|``)+)`|(?P<sign>\S)"
)
OPERATIONS: Mapping[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
}


@dataclass(frozen=True)
class Column:
    id: str


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Term"
    right: "Term"


Term = float | Column | Operation
Lookup = Callable[[str], NDArray[np.float64]]


def inputs(formula: str) -> tuple[str, ...]:
    """The attribute ids that a stored formula mentions, in order and without repeats."""
    return tuple(dict.fromkeys(filter(None, map(_id_in, TOKEN.finditer(formula)))))


def quote(attribute: str) -> str:
    """An attribute's id as a formula spells it."""
    plain = re.fullmatch(r"[^\W\d]\w*", attribute)
    return attribute if plain else "`" + attribute.replace("`", "``") + "`"


def substitute(formula: str, spell: Callable[[str], str]) -> str:
    """The formula with each id replaced, by its name or its figure for instance."""
    return TOKEN.sub(lambda token: spell(key) if (key := _id_in(token)) else token[0], formula)


def evaluate(formula: str, column: Lookup) -> NDArray[np.float64]:
    """The formula's value for each case. Division by zero and overflow give a missing value."""
    with np.errstate(all="ignore"):
        return _evaluate(parse(formula), column)


def check_length(formula: str) -> None:
    if len(formula) > MAX_LENGTH or len(TOKEN.findall(formula)) > MAX_TOKENS:
        raise InputError(
            f"A formula may have up to {MAX_LENGTH:,} characters and {MAX_TOKENS} parts."
        )


@lru_cache(maxsize=256)
def parse(formula: str) -> Term:
    check_length(formula)
    if not inputs(formula):
        raise InputError("A formula must use at least one of the course's attributes.")
    return _Parser(list(TOKEN.finditer(formula))).formula()


def _id_in(token: re.Match[str]) -> str:
    return token["word"] or (token["quoted"] or "").replace("``", "`")


def _evaluate(term: Term, column: Lookup) -> NDArray[np.float64]:
    match term:
        case Column(key):
            return column(key)
        case Operation(sign, left, right):
            a, b = _evaluate(left, column), _evaluate(right, column)
            result = OPERATIONS[sign](a, b)
            # Checked at each step, or 1 / (1 / 0) and missing ^ 0 would come out as numbers.
            return np.where(np.isfinite(result) & np.isfinite(a) & np.isfinite(b), result, np.nan)
        case _:
            return np.asarray(term)


class _Parser:
    def __init__(self, tokens: list[re.Match[str]]) -> None:
        self._ahead = tokens[::-1]

    def formula(self) -> Term:
        term = self._sum(0)
        if self._ahead:
            raise self._expected("+, -, *, / or ^")
        return term

    def _sum(self, depth: int) -> Term:
        term = self._product(depth)
        while sign := self._take("+-"):
            term = Operation(sign, term, self._product(depth))
        return term

    def _product(self, depth: int) -> Term:
        term = self._factor(depth)
        while sign := self._take("*/"):
            term = Operation(sign, term, self._factor(depth))
        return term

    def _factor(self, depth: int) -> Term:
        if depth > MAX_NESTING:
            raise InputError(f"A formula may be nested up to {MAX_NESTING} levels deep.")
        if sign := self._take("+-"):
            return Operation(sign, 0.0, self._factor(depth + 1))
        base = self._atom(depth)
        return Operation("^", base, self._factor(depth + 1)) if self._take("^") else base

    def _atom(self, depth: int) -> Term:
        if self._take("("):
            term = self._sum(depth + 1)
            if not self._take(")"):
                raise self._expected("a closing bracket")
            return term
        if not self._ahead or self._ahead[-1]["sign"]:
            raise self._expected("an attribute or a number")
        token = self._ahead.pop()
        return float(token[0]) if token["number"] else Column(_id_in(token))

    def _take(self, signs: str) -> str:
        sign = self._ahead[-1]["sign"] if self._ahead else None
        return self._ahead.pop()[0] if sign and sign in signs else ""

    def _expected(self, what: str) -> InputError:
        place = f"where it has “{self._ahead[-1][0]}”" if self._ahead else "at its end"
        return InputError(f"The formula needs {what} {place}. Only arithmetic is allowed.")
