"""What a memo leaves out: the truths about its case that speak for its class, or against it."""

from collections.abc import Collection
from dataclasses import dataclass

from reasoning.arguments import Analyst
from reasoning.reasons import MAX_REASONS, Reason
from reasoning.rules.refinement import Refiner

ENOUGH_REASONS, ENOUGH_QUALITY = 3, 0.95
"""A memo with either has missed nothing that a paragraph has room for."""
Z_STRONG = 3.0
"""How clearly a truth about the case must take a side, alone, to be worth naming."""


@dataclass(frozen=True)
class Fact:
    """Something true of the case, and how many cases of its class, and of others, share it."""

    reason: Reason
    value: float | str | None
    own: int
    others: int
    z: float
    """How clearly it speaks for the case's class; negative if against."""


class Sides:
    """A memo has `stated` the attributes that it is right about, and `mentioned` any it names."""

    def __init__(self, analyst: Analyst, case: str) -> None:
        self._analyst, self._case = analyst, case
        refiner = Refiner(analyst.evidence, case)
        facts = []
        for clause in analyst.evidence.truths(case):
            alone = refiner.score([clause])
            value = analyst.cases.value(case, clause.reason.attribute)
            facts.append(Fact(clause.reason, value, alone.p, alone.n, refiner.significance(alone)))
        facts.sort(key=lambda fact: fact.z)
        self._supporting = {fact.reason.attribute: fact for fact in facts if fact.z > 0}
        # A middling value can be both "high" and "low", and is then no objection.
        self._against = {
            fact.reason.attribute: fact
            for fact in facts
            if fact.z <= -Z_STRONG and fact.reason.attribute not in self._supporting
        }

    def missed(self, stated: Collection[str], mentioned: Collection[str]) -> Fact | None:
        used = [fact for key, fact in self._supporting.items() if key in stated][:MAX_REASONS]
        assessment = self._analyst.assess(self._case, [fact.reason for fact in used])
        if len(used) >= ENOUGH_REASONS or (used and assessment.quality >= ENOUGH_QUALITY):
            return None
        helpful = (self._supporting.get(hint.attribute) for hint in assessment.hints)
        strong = (fact for fact in helpful if fact and fact.z >= Z_STRONG)
        return next((fact for fact in strong if fact.reason.attribute not in mentioned), None)

    def unanswered(self, stated: Collection[str], mentioned: Collection[str]) -> Fact | None:
        # One objection that has been faced is enough for a paragraph.
        if not self._against or not self._against.keys().isdisjoint(stated):
            return None
        concepts = self._analyst.course.spec.concepts
        strongest = min(self._against, key=lambda key: (key not in concepts, self._against[key].z))
        return None if strongest in mentioned else self._against[strongest]
