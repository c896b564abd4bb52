"""Splits terms into clauses at their joints."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field

from reasoning.parsing.terms import JOINTS, PAUSES, SETTING_ASIDE, Role, Term


@dataclass(eq=False)
class Clause:
    joints: set[Role]
    """What joins it to the clause before."""
    sentence: int
    start: int = 0
    end: int = sys.maxsize
    """Its place in the message, fillers included."""
    terms: list[Term] = field(default_factory=list)

    def has(self, wanted: frozenset[Role]) -> bool:
        return any(term.role in wanted for term in self.terms)


def split_clauses(terms: Sequence[Term]) -> list[Clause]:
    clauses = [Clause({Role.STOP}, 0)]
    for term in terms:
        if term.role not in JOINTS:
            clauses[-1].terms.append(term)
            continue
        if clauses[-1].terms:
            clauses[-1].end = term.start
            clauses.append(Clause(set(), clauses[-1].sentence, term.end))
        if term.role in PAUSES:  # "Never mind, cash is low" sets nothing aside.
            clauses[-1].joints -= SETTING_ASIDE
        clauses[-1].joints.add(term.role)
        clauses[-1].sentence += term.role is Role.STOP
    return clauses
