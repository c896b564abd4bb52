"""The student model: what a student knows, and what they should do next."""

from reasoning.students.choice import Choice, Quiz
from reasoning.students.evidence import CaseWork, Ending
from reasoning.students.exam import (
    Gain,
    Score,
    can_retake_afresh,
    draw_final,
    draw_pretest,
    final_length,
    learning_gain,
    mark,
    pretest_length,
    rule_for,
)
from reasoning.students.fitting import fit
from reasoning.students.model import StudentModel, Update
from reasoning.students.network import Network
from reasoning.students.outcome import Outcome
from reasoning.students.parameters import Parameters
from reasoning.students.placement import Placement
from reasoning.students.progress import MASTERY, Mastery, Progress
from reasoning.students.questions import Question
from reasoning.students.student import Student
from reasoning.students.syllabus import Syllabus
from reasoning.students.terms import Term, draw_terms

__all__ = [
    "MASTERY",
    "CaseWork",
    "Choice",
    "Ending",
    "Gain",
    "Mastery",
    "Network",
    "Outcome",
    "Parameters",
    "Placement",
    "Progress",
    "Question",
    "Quiz",
    "Score",
    "Student",
    "StudentModel",
    "Syllabus",
    "Term",
    "Update",
    "can_retake_afresh",
    "draw_final",
    "draw_pretest",
    "draw_terms",
    "final_length",
    "fit",
    "learning_gain",
    "mark",
    "pretest_length",
    "rule_for",
]
