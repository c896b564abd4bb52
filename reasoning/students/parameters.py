"""The numbers of the student network, and the formulas that filtering and fitting share."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, field_validator

Floats = NDArray[np.float64]
Chance = Annotated[float, Field(ge=0, lt=1)]

FORMAT = 1
LEVELS = np.array([-2.0, -1.0, 0.0, 1.0, 2.0])
"""The hidden levels, in standard deviations from the average student."""
EXERCISES_PER_DAY = 3.0
"""A day away makes a student forget as much as this many exercises on other concepts."""


class Noise(NamedTuple):
    """Terms of the log-odds of success. The course's, the concepts' and the item's add up."""

    ease: float = 0.0
    contrast: float = 0.0
    """What it is worth to have every concept at hand."""
    slope: float = 0.0
    """What one level is worth."""


NOISE_DESIGN = np.array([[(1.0, gate, level) for level in LEVELS] for gate in (-0.5, 0.5)])
"""What multiplies each term of `Noise`, by the state of the AND gate and by level."""
# Whatever a log suggests, knowing the concepts helps and a higher level never hurts.
NOISE_FLOOR = np.array(Noise(ease=-np.inf, contrast=0.5, slope=0.0))


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Stored(Value):
    format: int = FORMAT

    @field_validator("format")
    @classmethod
    def _not_newer(cls, stored: int) -> int:
        if stored > FORMAT:
            raise ValueError("This was saved by a newer Rebut. Upgrade Rebut to use it.")
        return stored


class ConceptParameters(Value):
    familiarity: float = -0.8
    """Log-odds that an average student knows the concept beforehand."""
    learning: Chance = 0.15
    """The chance that an exercise teaches it."""
    noise: Noise = Noise()


class Parameters(Stored):
    """The defaults suit a course that nobody has taken yet."""

    levels: tuple[Chance, Chance, Chance, Chance, Chance] = (0.1, 0.24, 0.32, 0.24, 0.1)
    spread: float = 1.0
    """What one level adds to the log-odds of knowing a concept beforehand."""
    inhibition: Chance = 0.03
    """The chance that a known concept fails the student."""
    substitution: Chance = 0.15
    """The chance of getting round an unknown one."""
    forgetting: Chance = 0.001
    """The rate at which a known concept is lost, per exercise that does not use it."""
    look_up_odds: float = Field(default=0.4, gt=0, le=1)
    """How likely a look-up is when the concept is known, over how likely when it is not."""
    noise: Noise = Noise(ease=0.1, contrast=4.6, slope=0.2)
    typical: ConceptParameters = ConceptParameters()
    concepts: dict[str, ConceptParameters] = Field(default_factory=dict)
    items: dict[str, Noise] = Field(default_factory=dict)

    def concept(self, name: str) -> ConceptParameters:
        return self.concepts.get(name, self.typical)


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def known_beforehand(familiarity: Floats, spread: float) -> Floats:
    """The chance of knowing each concept, by concept and level."""
    return sigmoid(familiarity[:, None] + spread * LEVELS)


def success_chances(noise: Floats) -> Floats:
    """From summed `Noise` terms, the chance of success by gate (shut, open) and level."""
    log_odds = np.maximum(noise, NOISE_FLOOR) @ NOISE_DESIGN.reshape(-1, 3).T
    return sigmoid(log_odds).reshape(*noise.shape[:-1], 2, len(LEVELS))


def outcome_likelihood(
    chances: Floats,
    success: NDArray[np.bool_] | bool,
    guess: Floats | float,
    weight: Floats | float,
) -> Floats:
    """Luck adds to the chance of success, and a weight below 1 tempers the evidence."""
    chances = chances + guess * (1 - chances)
    return np.asarray(np.where(success, chances, 1 - chances) ** weight)
