"""The ways to say an attribute's name, a category or a class, beyond those a course lists."""

import re
from collections.abc import Iterable, Iterator

from reasoning.parsing.words.forms import is_english
from reasoning.parsing.words.phrases import Phrase
from reasoning.parsing.words.splitting import split, stems

GLUE = frozenset(
    {"of", "to", "in", "on", "and", "per", "is", "has", "ever", "for", "by", "at", "from", "/"}
)
"""Words that a name is the same without."""
GENERIC = frozenset(
    stems("number level total amount type status count score rate value size num no n")
)
"""Words that a name can do without: "donations" will do for "number of donations"."""


def content(words: Iterable[str]) -> frozenset[str]:
    """A name as a set of words, for "growth of sales" is "sales growth"."""
    return frozenset(words) - GLUE


def short_forms(name: str) -> Iterator[str]:
    """A name's glued form and its initials, unless they spell an English word."""
    words = [word.text for word in split(name)]
    if len(words) > 1:
        initials = "".join(word[0] for word in words if word not in GLUE)
        for form in ["".join(words), initials]:
            if form.isalpha() and form[1:] and not is_english(form):
                yield form


def label_pieces(label: str) -> set[str]:
    """Either half of "radio/television" will do, as will "new car" for "car (new)"."""
    swapped = re.fullmatch(r"([^(]+)\((\w+)\)", label) or re.fullmatch(r"(.+)[_ ](\w+ly)", label)
    if swapped:
        return {f"{swapped[2]} {swapped[1]}"}
    return {piece.strip() for piece in re.split("[/:]", label)} - {label}


def is_numeral(phrase: Phrase) -> bool:
    """Categories such as "2" and ">= 7 years" are read as numbers, not matched as words."""
    words = [
        word for word in phrase if word.isalpha() and word not in {"year", "years", "to", "or"}
    ]
    return any(word[-1].isdigit() for word in phrase) and set(words) <= {"more", "less", "plus"}
