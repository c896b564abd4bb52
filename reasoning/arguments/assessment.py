from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from reasoning.reasons import Condition, Reason
from reasoning.rules import Argued

Problem = Literal[
    "false_reason", "wrong_class", "contradiction", "no_better_than_chance", "too_specific"
]


@dataclass(frozen=True)
class Assessment:
    """The feedback on one argument. False and contradictory reasons are named, and not scored."""

    case: str
    reasons: tuple[Reason, ...]
    grounded: Mapping[Reason, Condition]
    """The test that each scored reason stands for, in the order given."""
    against: tuple[Condition, ...]
    """The concessions that are true of the case."""
    p: int
    n: int
    quality: float
    chance: float
    potential: float
    """A quality that is reached, at least, by taking first hints and dropping idle reasons."""
    counter_examples: tuple[str, ...]
    """The nearest of the n, nearest first."""
    problems: tuple[Problem, ...]
    false_reasons: tuple[Reason, ...]
    contradictions: tuple[tuple[Reason, Reason], ...]
    backwards: tuple[Reason, ...]
    """True reasons that do no work here and, taken alone, speak for another class."""
    idle: tuple[Reason, ...]
    """Reasons that add nothing. They can all be dropped together."""
    working: tuple[str, ...]
    """The attributes that did real work."""
    promises: Mapping[Reason, float]
    """Each hint, best first, and the quality once it is added."""
    built_on: Mapping[str, str]
    """For each raw attribute of the argument, a target concept built on it, if there is one."""

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(self.grounded.values())

    @property
    def unscored(self) -> tuple[Reason, ...]:
        """The false and the contradictory reasons."""
        return tuple(reason for reason in self.reasons if reason not in self.grounded)

    @property
    def hints(self) -> tuple[Reason, ...]:
        return tuple(self.promises)

    @property
    def argued(self) -> Argued:
        """What to remember of the argument if it is accepted."""
        return Argued(self.case, self.conditions, self.against)
