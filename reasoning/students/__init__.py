"""The student model: what a student knows, and what they should do next."""

from reasoning.students.exam import Gain, Score, draw_final, draw_pretest, learning_gain, mark
from reasoning.students.fitting import fit
from reasoning.students.network import Network
from reasoning.students.outcome import Outcome
from reasoning.students.parameters import Parameters
from reasoning.students.placement import Placement
from reasoning.students.terms import Term, draw_terms

__all__ = [
    "Gain",
    "Network",
    "Outcome",
    "Parameters",
    "Placement",
    "Score",
    "Term",
    "draw_final",
    "draw_pretest",
    "draw_terms",
    "fit",
    "learning_gain",
    "mark",
]
