"""Judges arguments against a course's practice cases."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from reasoning.arguments.assessment import Assessment, Problem
from reasoning.arguments.comparison import Likeness, ValueRank, value_rank
from reasoning.arguments.contradictions import contradictions
from reasoning.arguments.hints import Guide
from reasoning.authoring.formula import inputs
from reasoning.course import Course, CourseSpec
from reasoning.reasons import Condition, Reason
from reasoning.rules.coverage import covers
from reasoning.rules.evidence import Evidence
from reasoning.rules.refinement import Refiner

MAX_COUNTER_EXAMPLES = 30
CONCEPT_BONUS, UNUSED_CONCEPT_BONUS = 0.02, 0.06


class Analyst:
    """One serves all the students of a course, from any thread. It never sees an exam case."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.cases = course.practice
        self.evidence = Evidence(self.cases)
        self._likeness = Likeness(self.cases)
        self._ingredients = {
            concept: _ingredients(course.spec, concept) for concept in course.spec.concepts
        }

    def assess(
        self,
        case: str,
        reasons: Sequence[Reason],
        claim: str | None = None,
        against: Sequence[Reason] = (),
        used: Collection[str] = (),
    ) -> Assessment:
        """Scores "`case` is `claim` because of `reasons`, despite `against`" for its real class.

        Hints prefer the target concepts that are not among those `used`.
        """
        reasons = tuple(dict.fromkeys(reasons))
        clashes = contradictions(reasons, against)
        true = {
            reason: clause for reason in reasons if (clause := self.evidence.ground(case, reason))
        }
        false = tuple(reason for reason in reasons if reason not in true)
        scored = {r: clause for r, clause in true.items() if not any(r in pair for pair in clashes)}
        conceded = tuple(c.condition for r in against if (c := self.evidence.ground(case, r)))

        refiner = Refiner(self.evidence, case, conceded)
        draft = refiner.score(list(scored.values()))
        core = refiner.prune(draft)
        idle = tuple(reason for reason, clause in scored.items() if clause not in core.clauses)
        working = refiner.working(core)
        attributes_at_work = tuple(dict.fromkeys(clause.reason.attribute for clause in working))
        barred = {reason.attribute for reason in reasons if reason not in scored}
        outlook = Guide(refiner, self._hint_bonus(used), barred).outlook(draft)
        wrong_class = claim not in (None, self.cases.label(case))
        convincing = refiner.beats_chance(core) and draft.quality > refiner.chance
        problems: dict[Problem, object] = {
            "false_reason": false,
            "wrong_class": wrong_class,
            "contradiction": clashes,
            "no_better_than_chance": scored and not convincing,
            "too_specific": idle,
        }
        grounded = {reason: clause.condition for reason, clause in scored.items()}
        return Assessment(
            case=case,
            reasons=reasons,
            grounded=grounded,
            against=conceded,
            p=draft.p,
            n=draft.n,
            quality=draft.quality,
            chance=refiner.chance,
            potential=outlook.potential,
            counter_examples=self._counter_examples(case, grounded.values()) if scored else (),
            problems=tuple(problem for problem, found in problems.items() if found),
            false_reasons=false,
            contradictions=clashes,
            backwards=tuple(
                reason
                for reason, clause in scored.items()
                if clause not in working and refiner.points_away(clause)
            ),
            idle=idle,
            working=() if wrong_class else attributes_at_work,
            promises=outlook.promises,
            built_on=self._built_on(reasons, [hint.attribute for hint in outlook.promises]),
        )

    def value_rank(self, case: str, attribute: str) -> ValueRank:
        return value_rank(self.cases, self.evidence.row(case), attribute)

    def differences(self, case: str, others: Iterable[str]) -> tuple[str, ...]:
        """The attributes that set the case apart from the others, the most clearly first."""
        rows = [self.evidence.row(other) for other in others]
        return self._likeness.differences(self.evidence.row(case), rows)

    def _hint_bonus(self, used: Collection[str]) -> dict[str, float]:
        return {
            concept: CONCEPT_BONUS if concept in used else UNUSED_CONCEPT_BONUS
            for concept in self.course.spec.concepts
        }

    def _counter_examples(self, case: str, conditions: Iterable[Condition]) -> tuple[str, ...]:
        row, labels = self.evidence.row(case), self.cases.labels
        others = np.flatnonzero(covers(self.cases, conditions) & (labels != labels[row]))
        return tuple(
            self.cases.ids[self._likeness.nearest(row, others, MAX_COUNTER_EXAMPLES)].tolist()
        )

    def _built_on(self, reasons: Sequence[Reason], hinted: Sequence[str]) -> dict[str, str]:
        """Of several concepts built on an attribute, points to one that would help, if any."""
        given = [reason.attribute for reason in reasons]
        concepts = [c for c in (*hinted, *given, *self._ingredients) if c in self._ingredients]
        pointers: dict[str, str] = {}
        for concept in concepts:
            for attribute in given:
                if attribute in self._ingredients[concept] and attribute not in self._ingredients:
                    pointers.setdefault(attribute, concept)
        return pointers


def _ingredients(spec: CourseSpec, attribute: str) -> frozenset[str]:
    formula = spec.attributes[attribute].formula
    return frozenset(inputs(formula) if formula else ())
