"""The placement test's terms: the course's own, mixed with made-up ones that sound like them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from reasoning.course import CourseSpec

REAL_TERMS = 8
FEWEST_REAL_TERMS = 3

# Shuffling a course's words would coin real terms that it happens to lack ("debt to equity"),
# and a new word looks like a typo. So each gets a well-formed qualifier that no field uses.
QUALIFIERS = (
    "retro-vested",
    "counter-lapsed",
    "inter-pivoted",
    "cross-abated",
    "reverse-tapered",
    "semi-deferred",
    "back-tempered",
    "counter-nested",
)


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
    """Each is built on a term of the course, with a qualifier found nowhere in its dictionary."""
    names = [attribute.name for attribute in spec.attributes.values()]
    taken = spec.model_dump_json().casefold()
    unused = [qualifier for qualifier in QUALIFIERS if qualifier not in taken]
    pairs = zip(random.sample(unused, len(unused)), cycle(random.sample(names, len(names))))
    return (_qualified(name, qualifier) for qualifier, name in pairs)


def _qualified(name: str, qualifier: str) -> str:
    """Capitalised like the real terms, so that its look gives nothing away."""
    if name[:2].istitle() and name[1:2].islower():
        return f"{qualifier.capitalize()} {name[0].lower()}{name[1:]}"
    return f"{qualifier} {name}"
