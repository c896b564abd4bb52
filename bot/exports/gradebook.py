from collections.abc import Sequence
from typing import TextIO

from bot.exports.cells import row_writer, timestamp
from dialogue.reports.report import ClassReport, Homework, StudentReport
from reasoning.students import Score

COLUMNS = (
    "student",
    "student_number",
    "status",
    "data_erased",
    "joined",
    "last_active",
    "arguments",
    "cases_accepted",
    "cases_explained",
    "cases_given_up",
    "mean_quality",
    "hints",
    "paragraphs",
    "concepts_mastered",
    "finished",
    "warm_up_percent",
    "first_exam_percent",
    "best_exam_percent",
    "exam_attempts",
    "gain_points",
    "normalised_gain",
    "student_id",
)


def write_gradebook(report: ClassReport, given: Sequence[Homework], out: TextIO) -> None:
    """A row for everyone who is or was a student. What was never measured is left empty."""
    write = row_writer(out)
    tasks = (f"assignment {n}: {h.assignment.task(report.words)}" for n, h in enumerate(given, 1))
    write([*COLUMNS, *tasks, *(f"mastery: {concept}" for concept in report.concept_ids)])
    for student in report.everyone:
        outcomes = (homework.outcome(student.id, report.now) for homework in given)
        write([*_cells(student), *outcomes, *map(student.known.get, report.concept_ids)])


def _cells(student: StudentReport) -> list[object]:
    standing, exam, gain = student.standing, student.exam, student.exam.gain
    return [
        student.name,
        student.number,
        "removed" if student.removed else "enrolled",
        timestamp(student.forgotten_at),
        timestamp(student.joined_at),
        timestamp(standing.last_active),
        standing.arguments,
        len(standing.accepted),
        standing.explained,
        standing.given_up,
        _rounded(standing.mean_quality),
        standing.hints,
        standing.paragraphs,
        student.mastered,
        "yes" if student.finished else "no",
        _percent(exam.pretest),
        _percent(next(iter(exam.finals), None)),
        _percent(exam.best),
        exam.attempts,
        round(gain.points * 100, 1) if gain else None,
        _rounded(gain.normalised if gain else None),
        student.id,
    ]


def _percent(score: Score | None) -> float | None:
    return round(score.share * 100, 1) if score else None


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 3)
