"""Rebut's own best argument for a case."""

from collections.abc import Collection
from dataclasses import dataclass

from reasoning.reasons import Condition, Reason
from reasoning.rules.evidence import Evidence
from reasoning.rules.refinement import Draft, Refiner

OPENINGS = 2
"""How many of the best single reasons the search builds on, besides every sound concept."""
NEAR_BEST = 0.05
CONCEPT_BONUS = 0.01


@dataclass(frozen=True)
class Explanation:
    """A case's best sound argument."""

    reasons: tuple[Reason, ...]
    conditions: tuple[Condition, ...]
    p: int
    n: int
    quality: float
    teaches: tuple[str, ...] = ()
    """The target concepts at work in this argument or in one nearly as good."""


def explain(evidence: Evidence, case: str, concepts: Collection[str]) -> Explanation | None:
    sound = _sound_arguments(Refiner(evidence, case), concepts)
    if not sound:
        return None
    best = max(sound, key=lambda draft: _appeal(draft, concepts))
    near = (draft for draft in sound if draft.quality >= best.quality - NEAR_BEST)
    working = {clause.reason.attribute for draft in near for clause in draft.clauses}
    return Explanation(
        reasons=tuple(clause.reason for clause in best.clauses),
        conditions=tuple(clause.condition for clause in best.clauses),
        p=best.p,
        n=best.n,
        quality=best.quality,
        teaches=tuple(concept for concept in concepts if concept in working),
    )


def _sound_arguments(refiner: Refiner, concepts: Collection[str]) -> list[Draft]:
    """Builds greedily on several openings, keeping each concept's extension met on the way."""
    openings = refiner.extensions(refiner.blank) or refiner.interactions()
    found = {
        frozenset(draft.clauses): draft
        for rank, draft in enumerate(openings)
        if rank < OPENINGS or draft.clauses[0].reason.attribute in concepts
    }
    pending, extended = list(found.values()), set()
    while pending:
        draft = pending.pop()
        if (key := frozenset(draft.clauses)) in extended:
            continue
        extended.add(key)
        for rank, longer in enumerate(refiner.extensions(draft)):
            if rank == 0 or longer.clauses[-1].reason.attribute in concepts:
                key = frozenset(longer.clauses)
                if key not in found:
                    found[key] = refiner.prune(longer)
                if rank == 0:
                    pending.append(found[key])
    return [draft for draft in found.values() if refiner.is_sound(draft)]


def _appeal(draft: Draft, concepts: Collection[str]) -> float:
    """Of arguments nearly as good, the one to show is short and made of target concepts."""
    raw = sum(clause.reason.attribute not in concepts for clause in draft.clauses)
    return draft.quality - CONCEPT_BONUS * (raw + len(draft.clauses))
