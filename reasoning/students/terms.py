"""The placement test's terms: the course's own, mixed with made-up ones that sound like them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from reasoning.course import CourseSpec

REAL_TERMS = 8
FEWEST_REAL_TERMS = 3
TRIES = 200

# Shuffling a course's words would coin real terms that it happens to lack ("debt to equity"),
# so each made-up term holds one coinage: an ending or a qualifier that English does not have.
ENDINGS = ("ovance", "endity", "umency", "orsity", "ondure", "estance", "ovity", "imency")
QUALIFIERS = (
    "retro-vested",
    "counter-lapsed",
    "interpivoted",
    "cross-abated",
    "subcadent",
    "transprorated",
    "deflexive",
    "paralevelled",
)
WORD = re.compile(r"[^\W\d_]{4,}")
STEM = re.compile(r".{2,4}[^aeiouy](?=[aeiouy])|.{2,4}[^aeiouy]", re.IGNORECASE)


@dataclass(frozen=True)
class Term:
    text: str
    real: bool


def draw_terms(spec: CourseSpec, seed: int) -> tuple[Term, ...]:
    """A shuffled test, half as many made-up terms as real; empty if the course has too few."""
    random = Random(seed)
    attributes = random.sample(list(spec.attributes.values()), len(spec.attributes))
    attributes.sort(key=lambda attribute: not attribute.concept)
    real = list(dict.fromkeys(attribute.name for attribute in attributes))[:REAL_TERMS]
    if len(real) < FEWEST_REAL_TERMS:
        return ()
    made_up = islice(made_up_terms(spec, random), (len(real) + 1) // 2)
    terms = [Term(text, real=True) for text in real] + [Term(text, real=False) for text in made_up]
    return tuple(random.sample(terms, len(terms)))


def made_up_terms(spec: CourseSpec, random: Random) -> Iterator[str]:
    """Each is built on a term of the course, around a coinage found nowhere in its dictionary."""
    names = [attribute.name for attribute in spec.attributes.values()]
    taken = spec.model_dump_json().casefold()
    endings = random.sample(ENDINGS, len(ENDINGS))
    qualifiers = random.sample(QUALIFIERS, len(QUALIFIERS))
    for name in islice(random.sample(names, len(names)) * len(ENDINGS), TRIES):
        words = [word for word in WORD.findall(name) if not word.isupper()]
        word = max(words, key=len, default="")
        stem = STEM.match(word)
        if stem and len(endings) >= max(len(qualifiers), 1):
            coinage = stem.group() + endings.pop()
            term = name.replace(word, coinage, 1)
        elif qualifiers:
            coinage = qualifiers.pop()
            term = _qualified(name, coinage)
        else:
            continue
        if coinage.casefold() not in taken:
            yield term


def _qualified(name: str, qualifier: str) -> str:
    """Capitalised like the real terms, so that its look gives nothing away."""
    if name[:2].istitle() and name[1:2].islower():
        return f"{qualifier.capitalize()} {name[0].lower()}{name[1:]}"
    return f"{qualifier} {name}"
