"""Puts together names that come in pieces: "growth of sales", "city index", "ratio of ROA"."""

from collections.abc import Sequence

from reasoning.parsing.constructions.numbers import may_be_number
from reasoning.parsing.terms import ADJECTIVES, JOINTS, Role, Term, joined, role_at, roles
from reasoning.parsing.vocabulary.lexicon import Lexicon
from reasoning.parsing.vocabulary.naming import content

LONGEST_NAME = 7

_GLUE = roles("OF IN TO")
_NOUNS = roles("NAME PART FILLER TARGET UNIT NOUN ROWS CUE HAVE UNKNOWN")


def join_names(terms: Sequence[Term], lexicon: Lexicon) -> list[Term]:
    merged: list[Term] = []
    index = 0
    while index < len(terms):
        window = _window(terms, index)
        name, size = terms[index], 1
        for end in range(len(window), 1, -1):
            if whole := _as_one_name(window[:end], lexicon):
                name, size = whole, end
                break
        merged.append(name)
        index += size
    return [_completed(merged, index, lexicon) for index in range(len(merged))]


def _completed(terms: Sequence[Term], index: int, lexicon: Lexicon) -> Term:
    """Lists leave out what their names share: "total and direct costs", "leaf length and width"."""
    term = terms[index]
    if term.role is Role.NAME or not _is_piece(term):
        return term
    for step in (1, -1):
        if (
            role_at(terms, index + step) in {Role.AND, Role.OR}
            and role_at(terms, index + 2 * step) is Role.NAME
        ):
            name = terms[index + 2 * step].stems[::step]
            for cut in range(1, len(name)):
                keys = lexicon.bags.get(content(term.stems + name[cut:]))
                if keys and keys != terms[index + 2 * step].attributes:
                    return joined([term], Term(Role.NAME), attributes=keys)
    return term


def _is_piece(term: Term) -> bool:
    return bool(term.attributes or term.changes or term.cues) or term.role is Role.ABSENT


def _window(terms: Sequence[Term], start: int) -> list[Term]:
    window: list[Term] = []
    if start and terms[start].spells("time") and may_be_number(terms[start - 1]):
        return window  # "Three times the speed" multiplies.
    for term in terms[start : start + LONGEST_NAME]:
        if term.sayings or term.role in JOINTS:
            break
        if not _is_piece(term) and not (window and term.role in _GLUE):
            break
        window.append(term)
    return window


def _as_one_name(window: Sequence[Term], lexicon: Lexicon) -> Term | None:
    first, last = window[0], window[-1]
    names = [term for term in window if term.role is Role.NAME]
    glue = {term.role for term in window if term.role in _GLUE}
    if {first.role, last.role} == {Role.NAME, Role.ABSENT} and len(window) == 2:
        return joined(window, Term(Role.ABSENT))
    is_described = first.role in ADJECTIVES and window[1].role not in _GLUE
    if last.role not in _NOUNS or not (first.role in _NOUNS or is_described):
        return None
    words = content(stem for term in window for stem in term.stems)
    # Two whole names side by side are usually two reasons, and in "X to Y" the order matters.
    if (len(names) < 2 or glue - {Role.TO}) and (exact := lexicon.bags.get(words)):
        return joined(window, Term(Role.NAME), attributes=exact)
    if len(names) == 2 and len(window) - len(glue) == 2 and Role.TO not in glue:
        shared = [key for key in last.attributes if key in first.attributes + first.changes]
        return joined(window, Term(Role.NAME), attributes=tuple(shared)) if shared else None
    is_glued = len(window) == 2 and first.end == last.start  # "9am"
    has_figure = not is_glued and any(term.stems[0].isdigit() for term in window)
    if len(names) > 1 or has_figure or any(term.changes or term.cues for term in window):
        return None
    fitting = tuple(key for key, name in lexicon.name_words.items() if words <= name)
    if fitting and (not names or set(fitting) != set(names[0].attributes)):
        return joined(window, Term(Role.PART), attributes=fitting)
    return None
