"""What to add to an argument, and how far that leads."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import sqrt

from reasoning.reasons import MAX_REASONS, Reason
from reasoning.rules.refinement import Draft, Refiner

MAX_HINTS = 5
LEAST_PROMISED = 0.5
"""The share of the gain that is promised however uncertain it is."""


@dataclass(frozen=True)
class Outlook:
    promises: Mapping[Reason, float]
    potential: float


@dataclass(frozen=True)
class Guide:
    refiner: Refiner
    bonus: Mapping[str, float]
    """By attribute: the quality worth giving up to hint at it."""
    barred: Collection[str]
    """Attributes of the unscored reasons, which a hint could contradict."""

    def outlook(self, draft: Draft) -> Outlook:
        steps = islice(self._steps(draft), MAX_HINTS)
        promises = {step.clauses[-1].reason: step.quality for step in steps}
        core = self.refiner.prune(draft)
        # The student may drop idle reasons before the first hint or after it.
        summit = min(map(self._climb, {draft, core}), key=lambda end: end.quality)
        # The best of many paths is partly luck, so a standard error of it is not promised.
        luck = sqrt(summit.quality * (1 - summit.quality) / (summit.p + summit.n))
        gain = summit.quality - core.quality
        return Outlook(promises, core.quality + max(gain - luck, LEAST_PROMISED * gain))

    def _climb(self, draft: Draft) -> Draft:
        """Where a student ends who takes each first hint and drops what it makes idle."""
        while step := next(self._steps(draft), None):
            draft = self.refiner.prune(step)
        return self.refiner.prune(draft)

    def _steps(self, draft: Draft) -> Iterator[Draft]:
        """The draft with each hint added, best first."""
        refiner, core = self.refiner, self.refiner.prune(draft)
        if len(draft.clauses) >= MAX_REASONS:
            return
        extensions = refiner.extensions(core)
        if not extensions and not refiner.is_sound(core):
            # Nothing can be built on it, but a good reason would show it to be idle.
            extensions = refiner.extensions(refiner.blank)
        taken = {clause.reason.attribute for clause in draft.clauses}.union(self.barred)
        for extension in sorted(extensions, key=self._appeal, reverse=True):
            hint = extension.clauses[-1]
            if hint.reason.attribute in taken:
                continue
            step = refiner.score((*draft.clauses, hint))
            pruned = refiner.prune(step)
            if (
                hint in pruned.clauses
                and pruned.quality > core.quality
                and refiner.is_sound(pruned)
            ):
                taken.add(hint.reason.attribute)
                yield step

    def _appeal(self, extension: Draft) -> float:
        return extension.quality + self.bonus.get(extension.clauses[-1].reason.attribute, 0)
