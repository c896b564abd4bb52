"""Tells "drop the debt" from "a drop in sales", and "debt tops 2m" from "the top 10"."""

from collections.abc import Sequence

from reasoning.parsing.constructions.numbers import may_be_number
from reasoning.parsing.terms import JOINTS, SUBJECTS, Role, Term, role_at, roles, term_at

_BEFORE_A_COMMAND = roles("FILLER FAIR UNKNOWN TO ONLY ALSO NO SHOULD LIKELY VALUE")
_LONGEST_OPENING = 5
_COMMANDS = {"drop": Role.DROP, "change": Role.SWAP}
_TROUBLES = "problem, issue, trouble, woe, crisis, crunch"
_PASSING = "top, clear, break, broke, breach, eclipse, pass, past, overshoot"


def read_keywords(terms: Sequence[Term]) -> list[Term]:
    """Runs while the fillers are still there, since "take it out" and "still" are made of them."""
    read = list(terms)
    opening = 0
    for index, term in enumerate(terms):
        if _is_trouble(terms, index):
            read[index] = term.but(role=Role.BAD)
        elif _is_passing(terms, index):
            read[index] = term.but(role=Role.OVER)
        elif _is_category(terms, index):
            read[index] = term.but(role=Role.VALUE, shy=True)
        elif opening <= _LONGEST_OPENING and (role := _command(terms, index)):
            read[index] = term.but(role=role)
        if term.role in JOINTS:
            opening = 0
        else:
            opening += 1 if term.role in _BEFORE_A_COMMAND else _LONGEST_OPENING + 1
    return read


def _is_trouble(terms: Sequence[Term], index: int) -> bool:
    """As in "they have liquidity problems", where "the problem is liquidity" gives no direction."""
    if not terms[index].spells(_TROUBLES) or terms[index].definite:
        return False
    is_had = role_at(terms, index - 2) in JOINTS | {Role.HAVE}
    return is_had and role_at(terms, index - 1) is Role.NAME


def _is_passing(terms: Sequence[Term], index: int) -> bool:
    """As in "debt tops 2m" and "debt is past 2m", but not "the top 10" or "the past 5 years"."""
    term = terms[index]
    if not term.spells(_PASSING) or term.attributes or term.definite:
        return False
    is_verb = role_at(terms, index - 1) in SUBJECTS | roles("VERY NOT IS")
    is_period = role_at(terms, index + 2) is Role.CUE
    return is_verb and any(map(may_be_number, terms[index + 1 : index + 2])) and not is_period


def _is_category(terms: Sequence[Term], index: int) -> bool:
    """The N of "sector N" is no "and"."""
    term = terms[index]
    if term.role is not Role.AND or role_at(terms, index + 1) not in JOINTS:
        return False
    before = term_at(terms, index - 1)
    is_named = any(value.attribute in before.attributes for value in term.values)
    return is_named or (before.role in roles("IS EQUAL") and bool(term.values))


def _command(terms: Sequence[Term], index: int) -> Role | None:
    term = terms[index]
    if term.spells("still") and index and role_at(terms, index - 1) in JOINTS:
        return Role.BUT
    if term.spells("whatever") and role_at(terms, index + 1) is Role.NAME:
        return Role.DESPITE if role_at(terms, index + 2) in JOINTS else None
    if term.spells("take, leave"):
        is_out = any(later.spells("out, away") for later in terms[index + 2 : index + 5])
        return Role.DROP if is_out else None
    is_noun = term.definite or role_at(terms, index + 1) in roles("IN OF IS")
    for word, role in _COMMANDS.items():
        is_uninflected = term.spells(word) and term.end - term.start == len(word)
        if is_uninflected and not is_noun:
            return role
    return None
