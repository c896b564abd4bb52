"""What the network believes about one student, in a form that is stored with every turn."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from reasoning.students.parameters import LEVELS, Floats, sigmoid
from reasoning.students.tables import Table, table_kind

# Stored as 16-bit log-odds, which keeps a chance and its complement to 4 parts in 10,000.
STEPS_PER_LOG_ODDS = 1400
SMALLEST_CHANCE = 1e-10


def _pack(cells: Floats) -> str:
    chances = cells.clip(SMALLEST_CHANCE, 1 - SMALLEST_CHANCE)
    steps = np.rint(np.log(chances / (1 - chances)) * STEPS_PER_LOG_ODDS)
    return b64encode(steps.astype("<i2").tobytes()).decode()


def _unpack(stored: str | Floats) -> Floats:
    if not isinstance(stored, str):
        return stored
    steps = np.frombuffer(b64decode(stored), dtype="<i2").reshape(-1, len(LEVELS))
    return sigmoid(steps / STEPS_PER_LOG_ODDS)


@dataclass(frozen=True, slots=True, eq=False)
class Belief:
    """The posterior itself and no history, so its size and its updates never grow."""

    concepts: tuple[str, ...]
    cells: Annotated[Floats, PlainValidator(_unpack), PlainSerializer(_pack)]
    clock: float = 0.0
    """Time in exercises, to which days away add."""
    day: float | None = None
    practised: dict[str, float] = field(default_factory=dict)
    """The clock at each concept's last use. What has faded since is not yet in `cells`."""
    looked_up: tuple[str, ...] = ()
    """During the exercise in hand."""

    @property
    def table(self) -> Table:
        return table_kind(len(self.concepts))(self.cells)

    def __eq__(self, other: object) -> bool:
        """Beliefs are equal when they would be stored alike."""
        return isinstance(other, Belief) and self._stored() == other._stored()

    def _stored(self) -> tuple[object, ...]:
        cells = _pack(self.cells)
        return self.concepts, cells, self.clock, self.day, self.practised, self.looked_up
