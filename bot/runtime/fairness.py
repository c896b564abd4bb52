"""One person's backlog must not take the time that others are waiting for."""

import math

from dialogue.core.context import owner_of

FLOOD_LETTERS = 10
COMPANY_SECONDS = 1.0
LONGEST_REST = 0.5
# A longer backlog rests less, so that one which is still being fed cannot grow for ever.
RESTS_IN_ALL = 60.0


class Fairness:
    def __init__(self) -> None:
        self._company_until = -math.inf

    def rest_after(self, conversation: str, letters: int, now: float) -> float:
        """Seconds to wait after a turn that had so many letters due. Alone, a flood runs freely."""
        if letters <= FLOOD_LETTERS or owner_of(conversation) is None:
            self._company_until = now + COMPANY_SECONDS
            return 0
        return min(LONGEST_REST, RESTS_IN_ALL / letters) if now < self._company_until else 0
