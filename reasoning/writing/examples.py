"""The texts that a model learns from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reasoning.writing.features import Measured
from reasoning.writing.model import GRADES, LOWEST, Dimension, Grade


def nearest_grade(score: float) -> Grade:
    return GRADES[int(score - LOWEST + 0.5)]


@dataclass(frozen=True)
class Example:
    measured: Measured
    topic: str
    overall: float
    """From 1 to 3; the mean, where several people graded it."""
    dimensions: Mapping[Dimension, float] = field(default_factory=dict)

    @property
    def grade(self) -> Grade:
        return nearest_grade(self.overall)
