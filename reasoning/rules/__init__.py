"""ABCN2: unordered probabilistic rules, learnt from cases and the arguments attached to them.

The scikit-learn classifier is in `reasoning.rules.classifier`, which is slow to import.
"""

from reasoning.rules.induction import learn
from reasoning.rules.model import Argued, Rule, RuleSet
from reasoning.rules.validation import cross_validated_errors

__all__ = ["Argued", "Rule", "RuleSet", "cross_validated_errors", "learn"]
