"""Kosek's student network, with learning, forgetting and noise per exercise."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import expm1

import numpy as np

from reasoning.students.belief import Belief
from reasoning.students.outcome import Outcome
from reasoning.students.parameters import (
    EXERCISES_PER_DAY,
    LEVELS,
    Floats,
    Noise,
    Parameters,
    known_beforehand,
    outcome_likelihood,
    success_chances,
)
from reasoning.students.tables import Gate, Table, rearranged, table_kind

NO_NOISE = Noise()


@dataclass(frozen=True)
class Network:
    """Turns one belief into the next. The chat and `rebut students replay` both run on this."""

    parameters: Parameters = field(default_factory=Parameters)

    def start(self, concepts: Sequence[str]) -> Belief:
        levels = np.array(self.parameters.levels)
        table = table_kind(len(concepts)).independent(levels / levels.sum(), self._prior(concepts))
        return Belief(tuple(concepts), table.cells)

    def adapt(self, belief: Belief, concepts: Sequence[str]) -> Belief:
        """Carry a belief over to other concepts. New ones start from the student's level."""
        wanted, held = set(concepts), set(belief.concepts)
        if wanted == held:
            return belief
        kept = [position for position, name in enumerate(belief.concepts) if name in wanted]
        added = [name for name in concepts if name not in held]
        return replace(
            belief,
            concepts=(*(belief.concepts[position] for position in kept), *added),
            cells=rearranged(belief.table, kept, self._prior(added)).cells,
            practised={name: when for name, when in belief.practised.items() if name in wanted},
            looked_up=tuple(name for name in belief.looked_up if name in wanted),
        )

    def known(self, belief: Belief) -> dict[str, float]:
        """The chance that each concept is known now."""
        chances = belief.table.known().sum(axis=1)
        return {
            name: chance * (1 - self._faded(belief, name))
            for name, chance in zip(belief.concepts, chances.tolist(), strict=True)
        }

    def predict(self, belief: Belief, item: str, concepts: Sequence[str]) -> float:
        """The chance of success on an exercise."""
        table = self._recalled(belief, concepts)
        shut, opened = _likelihood(self._noise(item, concepts), True, 0.0, 1.0)
        opening = table.opening(self._gates(belief, concepts))
        return float(shut @ table.levels() + (opened - shut) @ opening)

    def observe(self, belief: Belief, outcome: Outcome) -> Belief:
        """Weigh an exercise's outcome, then let the student learn from it."""
        belief = self.wait(belief, outcome.day)
        for name in outcome.looked_up:
            belief = self.look_up(belief, name)
        concepts = outcome.concepts
        noise = self._noise(outcome.item, concepts)
        likelihood = _likelihood(noise, outcome.success, outcome.guess, outcome.weight)
        table = self._recalled(belief, concepts).given(self._gates(belief, concepts), likelihood)
        practice = outcome.weight * (1 - outcome.guess)
        learning = {
            belief.concepts.index(name): share
            for name in concepts
            if (share := practice * self.parameters.concept(name).learning)
        }
        clock = belief.clock + 1
        practised = belief.practised | dict.fromkeys(concepts, clock)
        cells = table.moved(learning, to_known=True).cells
        return Belief(belief.concepts, cells, clock, belief.day, practised)

    def look_up(self, belief: Belief, concept: str) -> Belief:
        """Evidence that a concept is unknown, counted once in an exercise."""
        if concept in belief.looked_up:
            return belief
        gate = Gate(belief.concepts.index(concept), 1.0, self.parameters.look_up_odds)
        only_if_open = np.array([np.zeros(len(LEVELS)), np.ones(len(LEVELS))])
        cells = self._recalled(belief, [concept]).given((gate,), only_if_open).cells
        practised = belief.practised
        if concept in practised:
            practised = practised | {concept: belief.clock}
        looked_up = (*belief.looked_up, concept)
        return replace(belief, cells=cells, practised=practised, looked_up=looked_up)

    def place(self, belief: Belief, likelihood: Floats) -> Belief:
        """Weigh evidence on the level alone."""
        return replace(belief, cells=belief.table.given((), np.array([likelihood] * 2)).cells)

    def wait(self, belief: Belief, day: float | None) -> Belief:
        """Let time pass until `day`."""
        if day is None or (belief.day is not None and day <= belief.day):
            return belief
        away = 0.0 if belief.day is None else day - belief.day
        return replace(belief, clock=belief.clock + EXERCISES_PER_DAY * away, day=day)

    def replay(self, history: Iterable[Outcome]) -> Iterator[float]:
        """Each of one student's chances of success, from their earlier outcomes alone."""
        belief = self.start(tuple(self.parameters.concepts))
        for outcome in history:
            met = dict.fromkeys(outcome.concepts + outcome.looked_up)
            if new := [name for name in met if name not in belief.concepts]:
                belief = self.adapt(belief, [*belief.concepts, *new])
            belief = self.wait(belief, outcome.day)
            chance = self.predict(belief, outcome.item, outcome.concepts)
            yield chance + outcome.guess * (1 - chance)
            belief = self.observe(belief, outcome)

    def _prior(self, concepts: Iterable[str]) -> Floats:
        familiarity = np.array([self.parameters.concept(name).familiarity for name in concepts])
        return known_beforehand(familiarity, self.parameters.spread)

    def _faded(self, belief: Belief, concept: str) -> float:
        idle = belief.clock - belief.practised.get(concept, belief.clock)
        return -expm1(-self.parameters.forgetting * idle)

    def _recalled(self, belief: Belief, concepts: Iterable[str]) -> Table:
        # Forgetting one concept commutes with evidence on others, so it can wait until needed.
        forgetting = {
            belief.concepts.index(name): share
            for name in concepts
            if (share := self._faded(belief, name))
        }
        return belief.table.moved(forgetting, to_known=False)

    def _gates(self, belief: Belief, concepts: Iterable[str]) -> tuple[Gate, ...]:
        if_unknown, if_known = self.parameters.substitution, 1 - self.parameters.inhibition
        return tuple(Gate(belief.concepts.index(name), if_unknown, if_known) for name in concepts)

    def _noise(self, item: str, concepts: Iterable[str]) -> tuple[Noise, ...]:
        shared = [self.parameters.concept(name).noise for name in concepts]
        return self.parameters.noise, self.parameters.items.get(item, NO_NOISE), *shared


@lru_cache(maxsize=4096)
def _likelihood(noise: tuple[Noise, ...], success: bool, guess: float, weight: float) -> Floats:
    course, item, *concepts = np.array(noise)
    chances = success_chances(course + item + sum(concepts) / len(concepts))
    return outcome_likelihood(chances, success, guess, weight)
