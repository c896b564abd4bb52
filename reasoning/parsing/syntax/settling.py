"""Settles the terms whose role depends on the rest of their clause."""

from collections.abc import Sequence

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.syntax.negation import apply_negation
from reasoning.parsing.syntax.ratios import read_ratios
from reasoning.parsing.terms import Role, Term, role_at, roles
from reasoning.parsing.words.splitting import stems
from reasoning.reasons import Reason

_OVER_TIME = frozenset(stems("before earlier getting becoming"))


def settle_clause(terms: Sequence[Term], columns: Columns) -> list[Term]:
    terms = read_ratios(apply_negation(terms, columns), columns)
    has_name = any(term.role in roles("NAME ABSENT") for term in terms)
    is_over_time = any(term.cues or _OVER_TIME.intersection(term.stems) for term in terms)
    has_trend = is_over_time and any(term.changes for term in terms)
    return _read_initials([_in_context(term, has_name, has_trend) for term in terms], columns)


def _in_context(term: Term, has_name: bool, has_trend: bool) -> Term:
    if has_trend and term.role in {Role.MORE, Role.LESS}:  # "Sales are lower than last year."
        return term.but(role=Role.RISE if term.role is Role.MORE else Role.FALL)
    if term.role is Role.VERY:
        return term.but(role=Role.MUCH)
    if term.role is Role.CUE and not has_name:
        return term.but(role=Role.PART, attributes=term.cues)
    return term


def _read_initials(terms: Sequence[Term], columns: Columns) -> list[Term]:
    """Where categories are single letters, "the square is blank" means the category b."""
    read = list(terms)
    for index, term in enumerate(terms):
        if term.role is Role.UNKNOWN and role_at(terms, index - 1) is Role.IS and index > 1:
            values = tuple(
                Reason(key, "=", category)
                for key in terms[index - 2].attributes
                if not columns[key].spec.values
                for category in columns[key].categories
                if category.lower() == term.stems[0][0]
            )
            read[index] = term.but(role=Role.VALUE, values=values, guessed=True) if values else term
    return read
