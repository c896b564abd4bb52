"""The trained model, as plain data: three dimensions first, and overall quality from those."""

from enum import StrEnum
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from reasoning.writing.features import NAMES, Floats

FORMAT = 1
LOWEST, HIGHEST = 1.0, 3.0
"""The ends of the scale that every score is on."""

Dimension = Literal["cogency", "effectiveness", "reasonableness"]
DIMENSIONS: tuple[Dimension, ...] = ("cogency", "effectiveness", "reasonableness")

RULE_FEATURES = ("points", "reasons", "evidence", "counters", "threads", "insults", "misspellings")
"""Rules speak only of what students could count for themselves."""


class Grade(StrEnum):
    LOW = "low"
    AVERAGE = "average"
    HIGH = "high"


GRADES = tuple(Grade)


class Plain(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Scale(Plain):
    """A linear score, and the two scores at which the grade goes up."""

    intercept: float
    weights: dict[str, float]
    cuts: tuple[float, float]

    def score(self, inputs: Floats, names: tuple[str, ...]) -> Floats:
        weights: Floats = np.array([self.weights.get(name, 0.0) for name in names])
        return self.intercept + inputs @ weights

    def grade(self, score: float) -> Grade:
        return GRADES[sum(score > cut for cut in self.cuts)]


class Bound(Plain):
    """What a rule asks of a feature's count."""

    feature: str
    at_least: int = 0
    at_most: int | None = None

    def holds(self, counts: Floats) -> bool:
        count = round(counts[NAMES.index(self.feature)])
        return self.at_least <= count and (self.at_most is None or count <= self.at_most)


class Rule(Plain):
    """A leaf of a decision tree: `agreeing` of the `texts` within its bounds got this grade."""

    bounds: tuple[Bound, ...]
    grade: Grade
    agreeing: int
    texts: int


class WritingModel(Plain):
    format: int = FORMAT
    credit: str = ""
    command: str = ""
    """The command that rebuilds it."""
    texts: int
    """How many graded texts it learnt from."""
    longest: int
    """The words in the longest of them."""
    error: float = Field(ge=0)
    """The root mean square error on texts that were held out while training."""
    spread: float
    """The error of giving every text the mean grade."""
    ceilings: dict[str, Annotated[float, Field(ge=0)]]
    """Each feature's greatest count in training. Going past it earns nothing more."""
    dimensions: dict[Dimension, Scale]
    """The first stage, which is empty when the texts had only an overall grade."""
    overall: Scale
    rules: tuple[Rule, ...]
    background: dict[str, tuple[Annotated[float, Field(ge=0)], ...]]
    """Each feature's counts in a spread of training texts: what Shapley values compare with."""

    @model_validator(mode="after")
    def _fits_the_features(self) -> Self:
        scales = [self.overall, *self.dimensions.values()]
        weighed = {name for scale in scales for name in scale.weights}
        bounded = {bound.feature for rule in self.rules for bound in rule.bounds}
        if unknown := (weighed - {*NAMES, *self.dimensions}) | (bounded - set(RULE_FEATURES)):
            raise ValueError(f"it uses unknown features: {', '.join(sorted(unknown))}")
        sizes = {len(counts) for counts in self.background.values()}
        if len(sizes) != 1 or 0 in sizes:
            raise ValueError("its background must hold the same texts for every feature")
        return self

    @property
    def beats_guessing(self) -> bool:
        return self.error < self.spread

    @property
    def typical(self) -> Floats:
        size = len(next(iter(self.background.values())))
        return np.array([self.background.get(name, (0.0,) * size) for name in NAMES]).T

    def dimension_scores(self, counts: Floats) -> dict[Dimension, Floats]:
        inputs = self._inputs(counts)
        return {
            name: scale.score(inputs, NAMES).clip(LOWEST, HIGHEST)
            for name, scale in self.dimensions.items()
        }

    def score(self, counts: Floats) -> Floats:
        """Overall quality, from about 1 to about 3, for each row of feature counts."""
        dimensions = self.dimension_scores(counts)
        inputs = np.column_stack([self._inputs(counts), *dimensions.values()])
        return self.overall.score(inputs, (*NAMES, *dimensions))

    def _inputs(self, counts: Floats) -> Floats:
        ceilings = [self.ceilings.get(name, 0.0) for name in NAMES]
        return diminishing(np.minimum(np.atleast_2d(counts), ceilings))


def diminishing(counts: Floats) -> Floats:
    """The first reason, or the first insult, matters more than the fifth."""
    return np.sqrt(counts)
