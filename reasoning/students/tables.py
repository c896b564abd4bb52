"""Two ways to hold a distribution over the level and the concepts, with the same operations.

Concepts are positions here. A `Gate` gives, for each concept of an exercise, the chance that it
lets the student through when unknown and when known; the AND gate opens if all of them do.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np

from reasoning.students.parameters import LEVELS, Floats

EXACT_CONCEPTS = 9
"""The joint table doubles with each concept, and is stored with every turn."""


class Gate(NamedTuple):
    concept: int
    if_unknown: float
    if_known: float


@dataclass(frozen=True)
class Joint:
    """Exact: a row for each combination of known concepts, a column for each level."""

    cells: Floats

    @classmethod
    def independent(cls, levels: Floats, known: Floats) -> Self:
        return cls(levels[None, :]).rearranged([], known)

    @property
    def size(self) -> int:
        return len(self.cells).bit_length() - 1

    def levels(self) -> Floats:
        return np.ones(len(self.cells)) @ self.cells

    def known(self) -> Floats:
        """The chance of each concept being known and of each level, together."""
        return _bits(self.size) @ self.cells

    def opening(self, gates: tuple[Gate, ...]) -> Floats:
        """The chance of the gate opening and of each level, together."""
        return _openings(self.size, gates) @ self.cells

    def given(self, gates: tuple[Gate, ...], likelihood: Floats) -> Self:
        """After evidence whose likelihood is by gate (shut, open) and level."""
        cells = _shut_and_open(self.size, gates) @ likelihood
        cells *= self.cells
        cells /= cells.sum()
        return type(self)(cells)

    def moved(self, shares: Mapping[int, float], *, to_known: bool) -> Self:
        """After a share of each concept's mass crosses to known, or to unknown."""
        if not shares:
            return self
        cells = self.cells
        for concept, share in shares.items():
            step = ((1 - share, 0), (share, 1)) if to_known else ((1, share), (0, 1 - share))
            cells = np.array(step) @ cells.reshape(-1, 2, len(LEVELS) << concept)
        return type(self)(cells.reshape(self.cells.shape))

    def rearranged(self, kept: list[int], added: Floats) -> Self:
        """With only the `kept` concepts (ascending), then new ones known as `added` by level."""
        dropped = tuple(self.size - 1 - c for c in range(self.size) if c not in kept)
        cells = self.cells.reshape((2,) * self.size + (-1,)).sum(dropped).reshape(-1, len(LEVELS))
        for known in added:
            cells = np.vstack([cells * (1 - known), cells * known])
        return type(self)(cells)


@dataclass(frozen=True)
class Factored:
    """Approximate: concepts are taken to be independent given the level.

    Each update is exact, then projected back onto its marginals (assumed-density filtering).
    The first row is the level's distribution; each other is a concept's chance given the level.
    """

    cells: Floats

    @classmethod
    def independent(cls, levels: Floats, known: Floats) -> Self:
        return cls(np.vstack([levels, known]))

    def levels(self) -> Floats:
        return np.asarray(self.cells[0])

    def known(self) -> Floats:
        return self.cells[1:] * self.levels()

    def opening(self, gates: tuple[Gate, ...]) -> Floats:
        return np.asarray(np.prod([self.levels(), *map(self._passing, gates)], axis=0))

    def given(self, gates: tuple[Gate, ...], likelihood: Floats) -> Self:
        shut, opened = likelihood
        passing = [self._passing(gate) for gate in gates]
        opening = np.prod(passing, axis=0)
        evidence = shut + (opened - shut) * opening
        cells = self.cells.copy()
        for gate, own in zip(gates, passing, strict=True):
            if_known = shut + (opened - shut) * gate.if_known * opening / own
            cells[1 + gate.concept] *= if_known / evidence
        cells[0] *= evidence / (cells[0] @ evidence)
        return type(self)(cells.clip(0, 1))

    def moved(self, shares: Mapping[int, float], *, to_known: bool) -> Self:
        cells = self.cells.copy()
        for concept, share in shares.items():
            cells[1 + concept] += share * (to_known - cells[1 + concept])
        return type(self)(cells)

    def _passing(self, gate: Gate) -> Floats:
        known: Floats = self.cells[1 + gate.concept]
        return gate.if_unknown + (gate.if_known - gate.if_unknown) * known


Table = Joint | Factored


def table_kind(concepts: int) -> type[Table]:
    return Joint if concepts <= EXACT_CONCEPTS else Factored


def rearranged(table: Table, kept: list[int], added: Floats) -> Table:
    """Drop and add concepts, changing the kind of table if their number calls for it."""
    kind = table_kind(len(kept) + len(added))
    if isinstance(table, Joint) and kind is Joint:
        return table.rearranged(kept, added)
    levels = table.levels()
    known = table.known()[kept] / np.maximum(levels, np.finfo(float).tiny)
    return kind.independent(levels, np.vstack([known, added]))


@cache
def _bits(size: int) -> Floats:
    return (np.arange(1 << size) >> np.arange(size)[:, None] & 1).astype(float)


def _openings(size: int, gates: tuple[Gate, ...]) -> Floats:
    chances = np.ones(1 << size)
    for concept, if_unknown, if_known in gates:
        chances *= if_unknown + (if_known - if_unknown) * _bits(size)[concept]
    return chances


@lru_cache(maxsize=512)
def _shut_and_open(size: int, gates: tuple[Gate, ...]) -> Floats:
    chances = _openings(size, gates)
    return np.column_stack([1 - chances, chances])
