"""The few words whose role depends on their neighbours: "drop", "so", "too", "up", "well"."""

from collections.abc import Sequence

from reasoning.parsing.numbers import may_be_number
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
)
from reasoning.parsing.words import stems

_COMMANDS: dict[tuple[str, ...], Role] = {("drop",): Role.DROP, ("chang",): Role.SWAP}
_BEFORE_A_COMMAND = roles("FILLER FAIR UNKNOWN TO ONLY ALSO NO SHOULD LIKELY VALUE")
_LONGEST_OPENING = 5
_GRADES = roles("HIGH LOW MIDDLE GOOD BAD MUCH")
_ENDING = stems("stop cease quit")
_PASSING = stems("top clear break broke breach eclipse pass past overshoot")
_TROUBLES = {("problem",), ("issu",), ("troubl",), ("woe",), ("crisis",), ("crunch",)}


def read_commands(terms: Sequence[Term]) -> list[Term]:
    """Tells "drop the debt" from "a drop in sales", and finds the halves of "take debt out"."""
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
    is_had = role_at(terms, index - 2) in JOINTS | {Role.HAVE} and not terms[index].definite
    return terms[index].stems in _TROUBLES and role_at(terms, index - 1) is Role.NAME and is_had


def _is_passing(terms: Sequence[Term], index: int) -> bool:
    """As in "debt tops 2m" and "debt is past 2m", but not "the top 10" or "the past 5 years"."""
    term = terms[index]
    is_verb = role_at(terms, index - 1) in SUBJECTS | roles("VERY NOT IS") and not term.definite
    is_verb &= term.stems[0] in _PASSING and not (term.stems[1:] or term.attributes)
    is_period = role_at(terms, index + 2) is Role.CUE
    return is_verb and any(map(may_be_number, terms[index + 1 : index + 2])) and not is_period


def _is_category(terms: Sequence[Term], index: int) -> bool:
    """The N of "sector N" is no "and"."""
    term = terms[index]
    is_named = any(value.attribute in terms[index - 1].attributes for value in term.values)
    is_set = role_at(terms, index - 1) in roles("IS EQUAL") and bool(term.values)
    return term.role is Role.AND and (is_named or is_set) and role_at(terms, index + 1) in JOINTS


def _command(terms: Sequence[Term], index: int) -> Role | None:
    term = terms[index]
    if term.stems == ("still",) and index and role_at(terms, index - 1) in JOINTS:
        return Role.BUT
    if term.stems == ("whatever",) and role_at(terms, index + 1) is Role.NAME:
        return Role.DESPITE if role_at(terms, index + 2) in JOINTS else None
    if term.stems in {("take",), ("leav",)}:
        is_out = any(later.stems in {("out",), ("away",)} for later in terms[index + 2 : index + 5])
        return Role.DROP if is_out else None
    is_noun = term.definite or role_at(terms, index + 1) in roles("IN OF IS")
    is_plain = term.end - term.start == len("drop" if term.stems == ("drop",) else "change")
    return _COMMANDS.get(term.stems) if is_plain and not is_noun else None


def settle_roles(terms: Sequence[Term]) -> list[Term]:
    settled: list[Term] = []
    for index, term in enumerate(terms):
        word = term.stems[0] if len(term.stems) == 1 else ""
        if word in {"notwithstand", "asid"} and role_at(terms, index + 1) in JOINTS:
            settled.append(term.but(role=Role.CONCEDED))
        elif word in {"from", "as"} and role_at(terms, index - 1) in roles("MORE LESS"):
            is_compared = role_at(terms, index + 1) in roles("NUMBER NAME")  # "Bigger as 5."
            settled.append(term.but(role=Role.THAN) if is_compared else term)
        elif (word in {"hardly", "scarcely"} and role_at(terms, index + 1) in _GRADES) or (
            word in _ENDING and _is_going_on(terms[index + 1 : index + 2])
        ):
            settled.append(term.but(role=Role.NOT))
        elif word == "one" and role_at(terms, index - 1) in _GRADES - {Role.MUCH}:
            settled.append(Term(Role.NOUN, term.stems, term.start, term.end))  # "A large one."
        elif word == "nor":
            settled += [term, term.but(role=Role.NOT)]
        elif not (_says_nothing(word, terms, index) or _is_interjection(word, terms, index)):
            settled.append(term)
    return settled


def _is_going_on(following: Sequence[Term]) -> bool:
    """As in "stopped growing" and "stopped losing money"."""
    return any(term.role in roles("RISE FALL") or term.sayings for term in following)


def _is_interjection(word: str, terms: Sequence[Term], index: int) -> bool:
    """As in "okay, debt is high", "hi! what is that?" and "it is low, ok?"."""
    before, after = role_at(terms, index - 1), role_at(terms, index + 1)
    if word in {"ok", "okay", "alright"}:
        is_asked = any(term.stems == ("?",) for term in terms[index + 1 : index + 2]) and index > 1
        is_tag = before in PREDICATES or (is_asked and before not in roles("IS NOT"))
        return index == 0 or (after is Role.STOP and is_tag)
    if word == "btw":
        return after is not Role.NUMBER
    if index or terms[index].label or terms[index].values:
        return False
    is_greeting = word == "hi" and (after not in SUBJECTS or terms[1].definite)
    return is_greeting or (terms[index].role in {Role.GOOD, Role.FAIR} and after in PAUSES)


def _says_nothing(word: str, terms: Sequence[Term], index: int) -> bool:
    before, after = role_at(terms, index - 1), role_at(terms, index + 1)
    if word == "one":  # "The flipper one."
        return before in SUBJECTS and terms[index - 1].definite and after is not Role.UNKNOWN
    if word == "well":
        return before in JOINTS and after not in ADJECTIVES | roles("COVER OVER UNDER")
    if word in {"up", "down"}:  # "Sales are up", but "wages eat up".
        return before in roles("UNKNOWN HAVE")
    if word not in {"so", "too"} or after not in ADJECTIVES:
        return False
    return word == "too" or before in roles("IS HAVE NOT") or terms[index + 1].label is None
