"""Points: findings with the attributes and the reasons that they may stand for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.terms import Term
from reasoning.reasons import Reason

LONGEST_QUOTE = 80


class Candidates(NamedTuple):
    """The attributes that a finding may be about."""

    keys: tuple[str, ...] = ()
    sure: bool = False
    """Whether it is about one of them at all."""


@dataclass(frozen=True, eq=False)
class Point:
    """One thing that the student says."""

    finding: Finding
    candidates: tuple[str, ...] = ()
    options: tuple[Reason, ...] = ()
    """The reasons that each candidate would give."""
    sure: bool = False

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return self.options if self.sure else ()

    @property
    def terms(self) -> list[Term]:
        subject = self.finding.subject
        return [*([subject] if subject else []), *self.finding.predicates]

    def quote(self, text: str) -> str:
        return excerpt(text, self.terms[:1] if self.finding.shared else self.terms)


def excerpt(text: str, terms: Sequence[Term]) -> str:
    words = text[min(term.start for term in terms) : max(term.end for term in terms)]
    return words if len(words) <= LONGEST_QUOTE else words[: LONGEST_QUOTE - 1] + "…"
