"""Each student's critical cases: the course's errors, updated by the rules they have built."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from reasoning.arguments.analyst import Analyst
from reasoning.arguments.explaining import Explanation, explain
from reasoning.arguments.surveying import Survey, candidates, shortfalls
from reasoning.rules import Argued, Rule
from reasoning.rules.coverage import covers
from reasoning.rules.refinement import argued_rule

REMEMBERED_ARGUMENTS = 8192


@dataclass(frozen=True, slots=True)
class Critical:
    case: str
    error: float


@dataclass(frozen=True, eq=False)
class _Lesson:
    rule: Rule
    verdicts: NDArray[np.float32]
    """By explainable case: the rule's quality where it is right, negated where wrong, else 0."""


class Casebook:
    """One serves all the students of a course, from any thread."""

    def __init__(self, analyst: Analyst, survey: Survey) -> None:
        self.analyst, self.survey = analyst, survey
        explainable = survey.explainable
        self._cases = analyst.cases.take(explainable)
        self._misses = shortfalls(survey.errors[explainable])
        self._examined = frozenset(candidates(analyst.cases, survey.errors))
        self._lesson = lru_cache(REMEMBERED_ARGUMENTS)(self._learn)

    def critical(
        self, accepted: Sequence[Argued] = (), seen: Collection[str] = ()
    ) -> list[Critical]:
        """The explainable cases neither seen nor argued, the worst predicted first."""
        misses = self._misses
        if lessons := self._lessons(accepted):
            verdicts = np.array([lesson.verdicts for lesson in lessons])
            right, wrong = verdicts.max(axis=0).clip(0), -verdicts.min(axis=0)
            misses = np.minimum(misses, 1 - right)
            # Where the student's best rule is wrong, it has an equal say with the learnt ones.
            misses = np.where(wrong > right, np.maximum(misses, (misses + wrong) / 2), misses)
        order = np.lexsort((-self._misses, -misses))
        ranked = zip(
            self._cases.ids[order].tolist(), (2 * misses[order] ** 2).tolist(), strict=True
        )
        done = {*seen, *(argued.case for argued in accepted)}
        return [Critical(case, error) for case, error in ranked if case not in done]

    def best(self, case: str) -> Explanation | None:
        """The best sound argument, if any; found now if the survey's sample lacks the case."""
        if case in self.survey.best or self.analyst.evidence.row(case) in self._examined:
            return self.survey.best.get(case)
        return explain(self.analyst.evidence, case, self.survey.concepts)

    def rules(self, accepted: Sequence[Argued]) -> list[Rule]:
        """The distinct rules that the arguments have built, best first."""
        rules = [lesson.rule for lesson in self._lessons(accepted)]
        distinct = {(frozenset(rule.conditions), rule.label): rule for rule in rules}
        return sorted(distinct.values(), key=lambda rule: -rule.quality)

    def _lessons(self, accepted: Sequence[Argued]) -> list[_Lesson]:
        return [lesson for argued in accepted if (lesson := self._lesson(argued))]

    def _learn(self, argued: Argued) -> _Lesson | None:
        if not argued.conditions or argued.case not in self.analyst.cases.rows:
            return None
        rule = argued_rule(self.analyst.evidence, argued)
        right = self._cases.labels == self._cases.classes.index(rule.label)
        verdicts = covers(self._cases, rule.conditions) * np.where(
            right, rule.quality, -rule.quality
        )
        return _Lesson(rule, verdicts.astype(np.float32))
