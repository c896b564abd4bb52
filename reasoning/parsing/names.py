"""Puts together names that come in pieces: "growth of sales", "city index", "ratio of ROA"."""

from collections.abc import Sequence

from reasoning.parsing.lexicon import Lexicon, content
from reasoning.parsing.terms import ADJECTIVES, JOINTS, PREDICATES, Role, Term, joined, roles

LONGEST_NAME = 7

_GLUE = roles("OF IN TO")
_NOUNS = roles("NAME PART FILLER TARGET UNIT NOUN ROWS CUE HAVE")
_BREAKS = JOINTS | PREDICATES | roles("NOT NO OVER UNDER CLASS LIKELY UNLIKELY")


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
    return _without_stray_parts([term for term in merged if term.role is not Role.FILLER])


def _is_piece(term: Term) -> bool:
    return bool(term.attributes or term.changes or term.cues) or term.role is Role.ABSENT


def _window(terms: Sequence[Term], start: int) -> list[Term]:
    window: list[Term] = []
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
    if last.role not in _NOUNS or first.role not in _NOUNS | ADJECTIVES:
        return None
    words = content(stem for term in window for stem in term.stems)
    # Two whole names side by side are usually two reasons, and in "X to Y" the order matters.
    if (len(names) < 2 or glue - {Role.TO}) and (exact := lexicon.bags.get(words)):
        return joined(window, Term(Role.NAME), attributes=exact)
    if len(names) == 2 and len(window) - len(glue) == 2 and Role.TO not in glue:
        shared = [key for key in last.attributes if key in first.attributes + first.changes]
        return joined(window, Term(Role.NAME), attributes=tuple(shared)) if shared else None
    if len(names) > 1 or any(term.changes or term.cues for term in window):
        return None
    fitting = tuple(key for key, name in lexicon.name_words.items() if words <= name)
    if fitting and (not names or set(fitting) != set(names[0].attributes)):
        return joined(window, Term(Role.PART), attributes=fitting)
    return None


def _without_stray_parts(terms: Sequence[Term]) -> list[Term]:
    """In "conductivity of the water", "water" is not another column's name cut short."""
    stray: set[Term] = set()
    previous: Term | None = None
    for term in terms:
        if term.role in _BREAKS or (term.role is Role.NAME and term.sayings):
            previous = None
        elif term.role in {Role.NAME, Role.PART, Role.TARGET}:
            if previous and previous.role is Role.NAME and term.role is not Role.NAME:
                stray.add(term)
                continue
            if previous and previous.role is Role.PART and term.role is Role.NAME:
                stray.add(previous)
            previous = term
        elif term.role in {Role.IS, Role.HAVE} and previous and previous.role is Role.NAME:
            previous = None
    return [term for term in terms if term not in stray]
