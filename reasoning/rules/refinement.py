"""Scores, prunes and extends arguments about one case.

Of the many ways to extend an argument, some look good by luck. So an extension must be sound:
cover a fair part of the class, raise the quality visibly, and be statistically significant.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice
from math import ceil, log, sqrt

from reasoning.reasons import Condition
from reasoning.rules.coverage import leans_alike
from reasoning.rules.evidence import Clause, Evidence
from reasoning.rules.model import Argued, Rule
from reasoning.rules.quality import m_estimate, significance

LONGEST = 4
MIN_GAIN = 0.02
SUPPORT_SHARE = 0.15
MIN_SUPPORT, AMPLE_SUPPORT = 2, 200
Z_BEATS_CHANCE = 2.0
Z_IN_COMPANY = 2.5
"""What a reason that is significant alone must still show among the cases already covered."""
TRIES_PER_ATTRIBUTE = 40
"""Luck is judged as if choosing a direction and a cut took this many independent tries."""
MOST_PAIRED = 30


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
        return _significance(draft, self.blank)

    def beats_chance(self, draft: Draft) -> bool:
        gain = draft.quality - self.chance
        return gain >= MIN_GAIN * self._scale and self.significance(draft) >= Z_BEATS_CHANCE

    def points_away(self, clause: Clause) -> bool:
        """Whether the reason, taken alone, speaks for another class."""
        return self.significance(self.score([clause])) <= -Z_BEATS_CHANCE

    def is_sound(self, draft: Draft) -> bool:
        return draft.p >= self._support and self.beats_chance(draft)

    def prune(self, draft: Draft) -> Draft:
        """Drops the reasons that add nothing, the least useful first; of equals, the later."""
        while len(draft.clauses) > 1:
            best = max((self._without(draft, c) for c in reversed(draft.clauses)), key=_quality)
            if best.quality < draft.quality:
                break
            draft = best
        return draft

    def working(self, core: Draft) -> list[Clause]:
        """The reasons of a pruned argument that beat chance, alone or given the others."""
        if not self.beats_chance(core):
            return []
        return [
            clause
            for clause in core.clauses
            if self.beats_chance(self.score([clause]))
            or _significance(core, self._without(core, clause)) >= Z_BEATS_CHANCE
        ]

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

    def interactions(self) -> list[Draft]:
        """Pairs of categories that are sound together, though each alone may say nothing."""
        categories = (clause for clause, _ in self._candidates if clause.reason.op == "=")
        pairs = map(self.score, combinations(islice(categories, MOST_PAIRED), 2))
        z_needed = sqrt(2) * self._z_beyond_luck  # The number of tries is squared.
        found = (pair for pair in pairs if self.significance(pair) >= z_needed)
        return sorted(filter(self.is_sound, found), key=_quality, reverse=True)

    def _without(self, draft: Draft, clause: Clause) -> Draft:
        return self.score([other for other in draft.clauses if other is not clause])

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
    known = (c for c in dict.fromkeys(conditions) if c.attribute in evidence.cases.attributes)
    return [clause for condition in known if (clause := evidence.ground(case, condition))]


def _significance(narrower: Draft, wider: Draft) -> float:
    return significance(narrower.p, narrower.n, wider.p, wider.n)


def _quality(draft: Draft) -> float:
    return draft.quality
