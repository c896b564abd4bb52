"""What a student's work on a case honestly shows."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Self
from zlib import crc32

from reasoning.arguments import Assessment
from reasoning.students.outcome import Outcome
from reasoning.students.parameters import Value
from reasoning.students.student import Student

TOLERANCE = 0.05
"""An argument succeeds if its quality is this near its potential."""
AIDED_WEIGHT = 0.5
"""For a student's own reasons, where the argument needed help to succeed."""
EXPOSED_WEIGHT = 0.4
REPEAT_WEIGHT = 0.5
"""Each repeat of an argument is worth this share of the time before."""
WEIGHT_BY_SPARE_CONCEPTS = {0: 1.0, 1: 1.0, 2: 0.5}
"""By how many concepts were named and did no work. Any more is fishing, and earns nothing."""
WILDNESS_MEMORY = 0.93
MOST_LUCK_IN_A_PROOF = 0.5
REMEMBERED_ARGUMENTS = 64

Ending = Literal["accepted", "gave_up", "left"]


class CaseWork(Value):
    """One student's work on one case so far. Keep it in the conversation's state."""

    case: str
    focus: str | None = None
    """The concept that the case was chosen for."""
    exposed: bool = False
    """Whether others' arguments were on view, as in a group or on a case seen before."""
    named: frozenset[str] = frozenset()
    wrong: frozenset[str] = frozenset()
    hinted: frozenset[str] = frozenset()
    disowned: frozenset[str] = frozenset()
    """Shown to be wrong in a reading that the student took back: neither failure nor credit."""
    working: frozenset[str] = frozenset()
    """In the latest argument, which `good` also describes."""
    good: bool = False
    good_unaided: bool = False
    """Whether any argument so far succeeded without help."""
    misread: bool = False

    @property
    def is_begun(self) -> bool:
        return bool(self.named or self.hinted)

    def with_argument(self, assessment: Assessment) -> Self:
        clashing = [reason for pair in assessment.contradictions for reason in pair]
        faulty = (*assessment.false_reasons, *assessment.backwards, *clashing)
        wrong = self.wrong | {reason.attribute for reason in faulty}
        working = frozenset(assessment.working)
        good = bool(working) and assessment.quality >= assessment.potential - TOLERANCE
        unaided = good and working.isdisjoint(wrong | self.hinted | self.disowned)
        return self.model_copy(
            update={
                "named": self.named | {reason.attribute for reason in assessment.reasons},
                "wrong": wrong,
                "working": working,
                "good": good,
                "good_unaided": self.good_unaided or unaided,
            }
        )

    def with_hint(self, attributes: Iterable[str]) -> Self:
        """After Rebut pointed to attributes. Those the student had already named stay theirs."""
        return self.model_copy(update={"hinted": self.hinted | (set(attributes) - self.named)})

    def with_misreading(self) -> Self:
        """After Rebut failed to read the student."""
        return self.model_copy(update={"misread": True})

    def back_to(self, before: Self) -> Self:
        """With the readings since `before` retracted. Their feedback cannot be unseen, though."""
        seen = {
            "named": self.named,
            "hinted": self.hinted,
            "exposed": self.exposed,
            "disowned": self.disowned | (self.wrong - before.wrong),
        }
        return before.model_copy(update=seen)


@dataclass(frozen=True)
class Verdict:
    outcomes: tuple[Outcome, ...]
    proved: tuple[str, ...]
    arguments: dict[str, int]
    wildness: float


def judge(
    work: CaseWork, ending: Ending, student: Student, best: Collection[str], fading: Collection[str]
) -> Verdict:
    """`best` holds the concepts of the case's best argument, and `fading` those due for review."""
    concepts = frozenset(student.belief.concepts)
    named = (work.named - work.hinted) & concepts
    spare = named - work.working
    focused = 0.0 if spare and named == concepts else WEIGHT_BY_SPARE_CONCEPTS.get(len(spare), 0)
    wild = named & (work.wrong | work.disowned) if focused else named
    wildness = _wildness(student.wildness, len(named), len(wild))
    weight = EXPOSED_WEIGHT if work.exposed else 1.0
    failures = [
        Outcome(work.case, tuple(sorted(blamed)), False, weight)
        for blamed in _failures(work, ending, concepts, frozenset(best))
    ]
    own = tuple(sorted((work.working & named) - work.wrong - work.disowned))
    if not (own and focused and work.good and ending == "accepted"):
        return Verdict(tuple(failures), (), student.arguments, wildness)

    # One list of reasons is one argument, whichever of them happen to work on this case.
    prints = {_fingerprint(own), _fingerprint(named)}
    repeats = max(student.arguments.get(key, 0) for key in prints)
    if set(own).isdisjoint(fading):
        weight *= REPEAT_WEIGHT**repeats
    if not work.good_unaided:
        weight *= AIDED_WEIGHT
    weight *= focused
    # Whoever is wild with half of their reasons got the other half by luck.
    luck = min(1.0, 2 * wildness)
    success = Outcome(work.case, own, True, weight, guess=luck)
    proof = weight == 1 and not repeats and luck < MOST_LUCK_IN_A_PROOF
    arguments = _remembered(student.arguments, prints, repeats + 1)
    return Verdict((*failures, success), own if proof else (), arguments, wildness)


def _failures(
    work: CaseWork, ending: Ending, concepts: frozenset[str], best: frozenset[str]
) -> list[frozenset[str]]:
    """Each set of concepts of which at least one let the student down."""
    excused = work.misread or work.good_unaided or ending == "left"
    given = frozenset() if excused else work.hinted & work.working
    blamed = [frozenset([concept]) for concept in sorted((work.wrong | given) & concepts)]
    if excused or blamed or (work.good and ending == "accepted"):
        return blamed
    # A weak argument lacks something, so the fault may lie outside its own concepts.
    suspects = (best | work.working if ending == "accepted" else best) & concepts
    return [suspects] if suspects else []


def _wildness(share: float, named: int, wild: int) -> float:
    kept = WILDNESS_MEMORY**named
    return kept * share + (1 - kept) * wild / max(named, 1)


def _fingerprint(concepts: Iterable[str]) -> str:
    return f"{crc32('|'.join(sorted(concepts)).encode()):x}"


def _remembered(arguments: Mapping[str, int], prints: set[str], times: int) -> dict[str, int]:
    older = [(key, count) for key, count in arguments.items() if key not in prints]
    return dict([*older, *((key, times) for key in sorted(prints))][-REMEMBERED_ARGUMENTS:])
