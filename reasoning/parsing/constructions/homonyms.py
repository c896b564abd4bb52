"""The little words whose role depends on their neighbours: "so", "too", "up", "well"."""

from collections.abc import Sequence

from reasoning.parsing.terms import (
    ADJECTIVES,
    JOINTS,
    PAUSES,
    PREDICATES,
    SUBJECTS,
    Role,
    Term,
    role_at,
    roles,
    term_at,
)

_GRADES = roles("HIGH LOW MIDDLE GOOD BAD MUCH")


def settle_roles(terms: Sequence[Term]) -> list[Term]:
    """Gives the little words their roles, and leaves out those that say nothing."""
    settled: list[Term] = []
    for index, term in enumerate(terms):
        before, after = role_at(terms, index - 1), role_at(terms, index + 1)
        if term.spells("notwithstanding, aside") and after in JOINTS:
            settled.append(term.but(role=Role.CONCEDED))
        elif term.spells("from, as") and before in roles("MORE LESS"):  # "Bigger as 5."
            settled.append(term.but(role=Role.THAN) if after in roles("NUMBER NAME") else term)
        elif _denies(terms, index):
            settled.append(term.but(role=Role.NOT))
        elif term.spells("one") and before in _GRADES - {Role.MUCH}:  # "A large one."
            settled.append(Term(Role.NOUN, term.stems, term.start, term.end))
        elif term.spells("nor"):
            settled += [term, term.but(role=Role.NOT)]
        elif not (_says_nothing(terms, index) or _is_interjection(terms, index)):
            settled.append(term)
    return settled


def _denies(terms: Sequence[Term], index: int) -> bool:
    """As in "hardly high", "stopped growing" and "stopped losing money"."""
    term, after = terms[index], term_at(terms, index + 1)
    if term.spells("hardly, scarcely"):
        return after.role in _GRADES
    is_going_on = after.role in roles("RISE FALL") or bool(after.sayings)
    return is_going_on and term.spells("stop, cease, quit")


def _is_interjection(terms: Sequence[Term], index: int) -> bool:
    """As in "okay, debt is high", "hi! what is that?" and "it is low, ok?"."""
    term, before, after = terms[index], role_at(terms, index - 1), term_at(terms, index + 1)
    if term.spells("ok, okay, alright"):
        is_asked = after.spells("?") and index > 1
        is_tag = before in PREDICATES or (is_asked and before not in roles("IS NOT"))
        return index == 0 or (after.role is Role.STOP and is_tag)
    if term.spells("btw"):
        return after.role is not Role.NUMBER
    if index or term.label or term.values:
        return False
    is_greeting = term.spells("hi") and (after.role not in SUBJECTS or after.definite)
    return is_greeting or (term.role in roles("GOOD FAIR") and after.role in PAUSES)


def _says_nothing(terms: Sequence[Term], index: int) -> bool:
    before, term, after = term_at(terms, index - 1), terms[index], term_at(terms, index + 1)
    if term.spells("one"):  # "The flipper one", "the high flipper one".
        opening = term_at(terms, index - 2)
        is_definite = before.definite or (opening.definite and opening.role in ADJECTIVES)
        return before.role in SUBJECTS and is_definite and after.role is not Role.UNKNOWN
    if term.spells("well"):
        return before.role in JOINTS and after.role not in ADJECTIVES | roles("COVER OVER UNDER")
    if term.spells("up, down"):  # "Sales are up", but "wages eat up".
        return before.role in roles("UNKNOWN HAVE")
    if after.role not in ADJECTIVES or not term.spells("so, too"):
        return False
    return term.spells("too") or before.role in roles("IS HAVE NOT") or after.label is None
