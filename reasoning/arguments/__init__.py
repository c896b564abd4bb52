"""Feedback on a student's arguments, and the choice of cases worth arguing about."""

from reasoning.arguments.analyst import Analyst
from reasoning.arguments.assessment import Assessment, Problem
from reasoning.arguments.casebook import Casebook, Critical
from reasoning.arguments.comparison import ValueRank
from reasoning.arguments.explaining import Explanation
from reasoning.arguments.surveying import Survey, survey
from reasoning.rules import Argued, Rule

__all__ = [
    "Analyst",
    "Argued",
    "Assessment",
    "Casebook",
    "Critical",
    "Explanation",
    "Problem",
    "Rule",
    "Survey",
    "ValueRank",
    "survey",
]
