"""Arguments going into the learner, and the rules coming out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reasoning.course import Cases
from reasoning.reasons import Condition
from reasoning.rules.coverage import covers


@dataclass(frozen=True)
class Argued:
    """A case has its class because of `conditions`, and despite `against`."""

    case: str
    conditions: tuple[Condition, ...]
    against: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Rule:
    """If all conditions hold then `label`: true of p cases and false of n."""

    conditions: tuple[Condition, ...]
    label: str
    p: int
    n: int
    quality: float
    argued: Argued | None = None
    """The argument that the rule grew from, whose conditions come first."""


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Unordered rules. Each one that covers a case adds its weight to its class's log-odds."""

    classes: tuple[str, ...]
    log_priors: NDArray[np.float64]
    rules: tuple[Rule, ...]
    weights: tuple[float, ...]

    def probabilities(self, cases: Cases) -> NDArray[np.float64]:
        """A row per case and a column per class."""
        votes = np.tile(self.log_priors[:, None], len(cases))
        for rule, weight in zip(self.rules, self.weights, strict=True):
            votes[self.classes.index(rule.label)] += weight * covers(cases, rule.conditions)
        return softmax(votes).T


def log_priors(labels: NDArray[np.intp], class_count: int) -> NDArray[np.float64]:
    sizes = np.bincount(labels, minlength=class_count) + 0.5
    return np.asarray(np.log(sizes / sizes.sum()))


def softmax(votes: NDArray[np.float64]) -> NDArray[np.float64]:
    """Probabilities from log-odds, both with a row per class."""
    odds: NDArray[np.float64] = np.exp(votes - votes.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds
