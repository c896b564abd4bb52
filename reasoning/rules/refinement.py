"""Scores, prunes and extends arguments about one case.

Of the many ways to extend an argument, some look good by luck. So an extension must be sound:
cover a fair part of the class, raise the quality visibly, and be statistically significant.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, log, sqrt

from reasoning.reasons import Condition
from reasoning.rules.coverage import leans_alike
from reasoning.rules.evidence import Clause, Evidence
from reasoning.rules.model import Argued, Rule
from reasoning.rules.quality import m_estimate, significance

LONGEST = 4
MIN_GAIN = 0.02
SUPPORT_SHARE = 0.1
MIN_SUPPORT, AMPLE_SUPPORT = 2, 200
Z_BEATS_CHANCE = 2.0
Z_IN_COMPANY = 2.0
"""What a reason that is significant alone must still show among the cases already covered."""
TRIES_PER_ATTRIBUTE = 10
"""Choosing a direction and a cut is worth about this many independent tries at being lucky."""


@dataclass(frozen=True, slots=True)
class Draft:
    """An argument and its score."""

    clauses: tuple[Clause, ...]
    rows: int
    p: int
    n: int
    quality: float


class Refiner:
    def __init__(self, evidence: Evidence, case: str, against: Collection[Condition] = ()) -> None:
        self._evidence, self._case, self._against = evidence, case, against
        cases = evidence.cases
        self._members = evidence.members[cases.labels[evidence.row(case)]]
        self.chance = self._members.bit_count() / len(cases)
        self.blank = self.score(())
        # Beside a prior of 0.99 or 0.01, a gain of 0.02 would be out of reach.
        self._scale = min(1.0, 10 * self.chance * (1 - self.chance))
        self._support = min(max(ceil(SUPPORT_SHARE * self.blank.p), MIN_SUPPORT), AMPLE_SUPPORT)
        self._z_beyond_luck = sqrt(2 * log(TRIES_PER_ATTRIBUTE * len(cases.attributes)))

    def score(self, clauses: Sequence[Clause]) -> Draft:
        rows = self._evidence.everyone
        for clause in clauses:
            rows &= clause.rows
        p = (rows & self._members).bit_count()
        n = rows.bit_count() - p
        return Draft(tuple(clauses), rows, p, n, m_estimate(p, n, self.chance))

    def significance(self, draft: Draft) -> float:
        return significance(draft.p, draft.n, self.blank.p, self.blank.n)

    def beats_chance(self, draft: Draft) -> bool:
        gain = draft.quality - self.chance
        return gain >= MIN_GAIN * self._scale and self.significance(draft) >= Z_BEATS_CHANCE

    def is_sound(self, draft: Draft) -> bool:
        return draft.p >= self._support and self.beats_chance(draft)

    def prune(self, draft: Draft) -> Draft:
        """Drops the reasons that add nothing, the least useful first; of equals, the later."""
        while len(clauses := draft.clauses) > 1:
            shorter = (
                self.score(clauses[:i] + clauses[i + 1 :]) for i in reversed(range(len(clauses)))
            )
            best = max(shorter, key=_quality)
            if best.quality < draft.quality:
                break
            draft = best
        return draft

    def extensions(self, draft: Draft) -> list[Draft]:
        """The sound ways to add one reason, best first."""
        if len(draft.clauses) >= LONGEST:
            return []
        taken = {clause.condition.attribute for clause in draft.clauses}
        hits, worthwhile = draft.rows & self._members, draft.quality + MIN_GAIN * self._scale
        found = []
        for clause, z_needed in self._candidates:
            p = (hits & clause.rows).bit_count()
            if p < self._support:
                continue
            rows = draft.rows & clause.rows
            n = rows.bit_count() - p
            quality = m_estimate(p, n, self.chance)
            if (
                quality >= worthwhile
                and clause.condition.attribute not in taken
                and significance(p, n, draft.p, draft.n) >= z_needed
            ):
                found.append(Draft((*draft.clauses, clause), rows, p, n, quality))
        return sorted(found, key=_quality, reverse=True)

    @cached_property
    def _candidates(self) -> list[tuple[Clause, float]]:
        """Each reason that could be added, and the z-score it needs among the covered cases."""
        return [
            (clause, Z_IN_COMPANY if self._stands_alone(clause) else self._z_beyond_luck)
            for clause in self._evidence.truths(self._case)
            if not any(leans_alike(clause.condition, other) for other in self._against)
        ]

    def _stands_alone(self, clause: Clause) -> bool:
        return self.significance(self.score((clause,))) >= self._z_beyond_luck


def argued_rule(evidence: Evidence, argued: Argued) -> Rule:
    """ABCN2's rule for an argued case: all of its reasons, extended by none that it conceded."""
    refiner = Refiner(evidence, argued.case, argued.against)
    draft = refiner.score(_true_clauses(evidence, argued.case, argued.conditions))
    while extensions := refiner.extensions(draft):
        draft = extensions[0]
    conditions = tuple(clause.condition for clause in draft.clauses)
    label = evidence.cases.label(argued.case)
    return Rule(conditions, label, draft.p, draft.n, draft.quality, argued)


def _true_clauses(evidence: Evidence, case: str, conditions: Iterable[Condition]) -> list[Clause]:
    # An argument outlives edits to its course, which may drop a column or change a value.
    known = (c for c in conditions if c.attribute in evidence.cases.attributes)
    return [clause for condition in known if (clause := evidence.ground(case, condition))]


def _quality(draft: Draft) -> float:
    return draft.quality
