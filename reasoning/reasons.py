"""What an argument is made of: reasons as a student gives them, conditions as they are tested."""

from dataclasses import dataclass
from typing import Literal

Comparison = Literal["<", "<=", ">", ">=", "=", "!="]
Degree = Literal["high", "low"]

MAX_REASONS = 8


@dataclass(frozen=True)
class Reason:
    """A claim about one attribute. "High" and "low" have no value until they are grounded."""

    attribute: str
    op: Comparison | Degree
    value: float | str | None = None


@dataclass(frozen=True)
class Condition:
    """A test on one attribute: a number for a numeric one, a category's name otherwise.

    A missing value satisfies no condition.
    """

    attribute: str
    op: Comparison
    value: float | str
