"""What a student, or a group, should do next, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from reasoning.arguments import Critical
from reasoning.students.progress import MASTERY, PROOFS, Mastery, Progress
from reasoning.students.questions import Question, direction_question, read_question
from reasoning.students.student import Record, Student
from reasoning.students.syllabus import Syllabus

OBSTACLE = 0.4
"""How much of a case's worth for one concept is left by each other unknown concept in it."""
MOST_UNMASTERED = 2
"""A case that needs more unmastered concepts than this waits, while any other is worth giving."""
DETOUR = 0.85
"""The worth left by each mastered concept that offers a way round the best argument."""
OPTIONAL_FIT = 0.3
"""The worth of a case that admits a concept, beside one whose best argument needs it."""
RARE_URGENCY, STALL_URGENCY = 0.5, 0.5
PRESSING_SHARE = 0.7
"""Only concepts this urgent, beside the most urgent, can be the reason for a case."""
HALF_WORTH_RANK = 10
"""A case this far down the critical list is worth half as much as the first."""
STALLS_BEFORE_A_QUESTION = 2
CASES_BETWEEN_RARE_QUESTIONS = 2

CaseReason = Literal["new", "weak", "avoided", "fading", "critical"]
QuestionReason = Literal["rare", "no_case", "stalled"]


@dataclass(frozen=True)
class Choice:
    case: str
    why: CaseReason
    focus: str | None
    """The concept that `why` describes. None where the case is just the most `critical`."""


@dataclass(frozen=True)
class Quiz:
    question: Question
    why: QuestionReason


def choose_case(
    syllabus: Syllabus,
    group: Sequence[tuple[Student, Progress]],
    critical: Sequence[Critical],
) -> Choice | None:
    """The case that best practises wanted concepts, with few other unknown ones in the way."""
    if not critical:
        return None
    views = [[(m, student.record(m.concept)) for m in seen.concepts] for student, seen in group]
    known = np.mean([[mastery.known for mastery, _ in view] for view in views], axis=0)
    urgency = np.mean([[_urgency(*pair) for pair in view] for view in views], axis=0)
    rows = syllabus.rows(critical)
    needs, admits = syllabus.needs[rows], syllabus.admits[rows]
    pressing = urgency * admits.any(axis=0)
    if not pressing.any():
        return Choice(critical[0].case, "critical", None)
    pressing[pressing < PRESSING_SHARE * pressing.max()] = 0

    # A concept is no obstacle to itself, hence the division by its own ease.
    ease = OBSTACLE + (1 - OBSTACLE) * known
    needed, optional = pressing / ease, OPTIONAL_FIT * pressing
    benefit = needs @ needed + (admits * optional).max(axis=1)
    readiness = np.exp(needs @ np.log(ease))
    directness = DETOUR ** (admits & ~needs)[:, urgency == 0].sum(axis=1)
    criticality = 1 / (1 + np.arange(len(rows)) / HALF_WORTH_RANK)
    worth = benefit * readiness * directness * criticality
    within_reach = worth * (needs[:, urgency > 0].sum(axis=1) <= MOST_UNMASTERED)
    row = int(np.argmax(within_reach if within_reach.any() else worth))

    focus = int(np.argmax(np.where(needs[row], needed, admits[row] * optional)))
    reasons = [_reason(*view[focus]) for view in views if _urgency(*view[focus])]
    return Choice(critical[row].case, max(reasons, key=reasons.count), syllabus.concepts[focus])


def choose_quiz(
    syllabus: Syllabus,
    student: Student,
    progress: Progress,
    critical: Sequence[Critical],
    seed: int,
) -> Quiz | None:
    """A direct question, if one is due. Two never come in a row while cases are left."""
    if critical and not student.cases_since_question:
        return None
    for concept, why in _due(syllabus, student, progress, critical):
        record = student.record(concept)
        # Its answer never changes, so the direction is asked once.
        question = None if record.direction_asked else direction_question(syllabus.cases, concept)
        if question := question or read_question(syllabus.cases, concept, seed):
            return Quiz(question, why)
    return None


def _due(
    syllabus: Syllabus, student: Student, progress: Progress, critical: Sequence[Critical]
) -> Iterator[tuple[str, QuestionReason]]:
    offered = syllabus.admits[syllabus.rows(critical)].any(axis=0)
    has_case = dict(zip(syllabus.concepts, offered, strict=True))
    rare_is_due = student.cases_since_question >= CASES_BETWEEN_RARE_QUESTIONS or not critical
    for mastery in progress.to_work_on:
        concept, record = mastery.concept, student.record(mastery.concept)
        if concept in syllabus.rare:
            if rare_is_due or mastery.required:
                yield concept, "rare"
        elif not has_case[concept]:
            yield concept, "no_case"
        elif record.stalled >= STALLS_BEFORE_A_QUESTION and (
            mastery.known < MASTERY or record.proofs < PROOFS
        ):
            yield concept, "stalled"


def _urgency(mastery: Mastery, record: Record) -> float:
    if mastery.status == "mastered":
        return 0.0
    # Wraps around, so that a concept the student will not touch does not starve the others.
    stalls = record.stalled % (STALLS_BEFORE_A_QUESTION + 1)
    urgency = 2 - mastery.known + STALL_URGENCY * stalls
    return urgency if mastery.required else RARE_URGENCY * urgency


def _reason(mastery: Mastery, record: Record) -> CaseReason:
    if mastery.status == "fading":
        return "fading"
    if record.stalled and not record.proofs:
        return "avoided"
    return "new" if mastery.status == "new" else "weak"
