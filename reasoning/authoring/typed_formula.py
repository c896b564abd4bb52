"""A formula as an instructor types it, with attributes by name, and as a student reads it."""

import re

from rapidfuzz import process

from reasoning.authoring import formula
from reasoning.authoring.cells import fold_heading, listing
from reasoning.authoring.specs import attribute_terms, find_attribute
from reasoning.course import CourseSpec
from reasoning.errors import InputError

SIGNS = str.maketrans("×·÷−–—[]", "**/---()")
PIECE = re.compile(r"`(?:[^`]|``)+`|\d+(?:\.\d+)?[eE][-+]?\d+\b|\w+(?:\.\d+)?|\.\d+|\*\*|\S")
NUMBER = re.compile(r"(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?")
MAX_NAME_PIECES = 24
SUGGESTION_LIKENESS = 80


def resolve(spec: CourseSpec, typed: str) -> str:
    """The stored form of a typed formula: "short-term assets / debt" has one operator."""
    formula.check_length(typed)
    pieces = list(PIECE.finditer(typed))
    terms = attribute_terms(spec)
    stored, start = [], 0
    while start < len(pieces):
        length, key = _longest_name(spec, terms, pieces[start : start + MAX_NAME_PIECES])
        stored.append(_numeric(spec, key) if key else _symbol(spec, pieces[start]))
        start += length
    text = " ".join(stored).replace("( ", "(").replace(" )", ")")
    formula.parse(text)
    return text


def in_words(spec: CourseSpec, attribute: str) -> str:
    """The attribute's formula with names for ids."""
    stored = spec.attributes[attribute].formula
    return formula.substitute(stored, lambda key: spec.attributes[key].name)


def _longest_name(
    spec: CourseSpec, terms: dict[str, list[str]], pieces: list[re.Match[str]]
) -> tuple[int, str | None]:
    """The attribute that the first pieces name, and how many of them do."""
    if len(quoted := pieces[0][0]) > 2 and quoted.startswith("`"):
        return 1, find_attribute(spec, quoted[1:-1].replace("``", "`"))
    for length in range(len(pieces), 0, -1):
        text = pieces[0].string[pieces[0].start() : pieces[length - 1].end()]
        # Names may hold hyphens, but one with a space beside it, or at an end, is a minus.
        has_minus = re.search(r"(^|\s)[-−–—]|[-−–—](\s|$)", text) and text not in spec.attributes
        if has_minus or NUMBER.fullmatch(text) or not (keys := terms.get(fold_heading(text))):
            continue
        # "debt/EBITDA" means the division, even if it is some ratio's synonym.
        own = fold_heading(text) in map(fold_heading, (keys[0], spec.attributes[keys[0]].name))
        if own or not re.search(r"[/*+^]", text):
            return length, find_attribute(spec, text)
    return 1, None


def _numeric(spec: CourseSpec, key: str) -> str:
    if spec.attributes[key].kind != "number":
        raise InputError(f"“{spec.attributes[key].name}” is a category, not a number.")
    return formula.quote(key)


def _symbol(spec: CourseSpec, piece: re.Match[str]) -> str:
    if NUMBER.fullmatch(piece[0]) or (not piece[0][0].isalnum() and piece[0][0] != "_"):
        return piece[0].translate(SIGNS).replace("**", "^")
    before = re.split(r"[^\w -]|\s-", piece.string[: piece.start()])[-1]
    after = re.split(r"[^\w -]|\s-", piece.string[piece.start() :])[0]
    unknown = (before + after).strip()
    names = [attribute.name for attribute in spec.attributes.values()]
    closest = process.extractOne(
        unknown, names, processor=str.lower, score_cutoff=SUGGESTION_LIKENESS
    )
    suggestion = f" Do you mean “{closest[0]}”?" if closest else ""
    raise InputError(f"The course has no attribute called {listing([unknown])}.{suggestion}")
