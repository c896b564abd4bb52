"""Evidence on a student's level from two self-ratings and the test of terms."""

from collections.abc import Mapping
from typing import Annotated, Self

import numpy as np
from pydantic import Field, NonNegativeInt

from reasoning.students.parameters import LEVELS, Floats, Value, sigmoid
from reasoning.students.terms import Term

Rating = Annotated[int, Field(ge=1, le=5)]

RATING_ERROR = 1.6
"""In levels. People judge themselves loosely."""
TERMS_KNOWN = sigmoid(0.3 + 0.9 * LEVELS)
TERM_WEIGHT = 0.5
"""A student's answers on related terms are far from independent."""
BLUFF_RATES = np.linspace(0.025, 0.975, 20)[:, None]


class Placement(Value):
    """Any part may be skipped."""

    subject_rating: Rating | None = None
    """How well they say they know the subject, from 1 to 5."""
    data_rating: Rating | None = None
    """How well they say they argue from data."""
    real_claimed: NonNegativeInt = 0
    real_denied: NonNegativeInt = 0
    made_up_claimed: NonNegativeInt = 0
    made_up_denied: NonNegativeInt = 0

    def with_terms(self, claimed: Mapping[Term, bool]) -> Self:
        """With the test's answers: for each term answered, whether they said they know it."""
        answers = [(term.real, claim) for term, claim in claimed.items()]
        counts = {
            "real_claimed": answers.count((True, True)),
            "real_denied": answers.count((True, False)),
            "made_up_claimed": answers.count((False, True)),
            "made_up_denied": answers.count((False, False)),
        }
        return self.model_copy(update=counts)

    def likelihood(self) -> Floats:
        """By level. A term is claimed when known or bluffed, and the bluffing rate is unknown."""
        claims = TERMS_KNOWN + (1 - TERMS_KNOWN) * BLUFF_RATES
        real = claims**self.real_claimed * (1 - claims) ** self.real_denied
        made_up = BLUFF_RATES**self.made_up_claimed * (1 - BLUFF_RATES) ** self.made_up_denied
        likelihood: Floats = (real * made_up).mean(axis=0) ** TERM_WEIGHT
        for rating in (self.subject_rating, self.data_rating):
            if rating is not None:
                chances = np.exp(-(((LEVELS[:, None] - LEVELS) / RATING_ERROR) ** 2) / 2)
                likelihood *= chances[rating - 1] / chances.sum(axis=0)
        return likelihood
