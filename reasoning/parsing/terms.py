"""Terms: the phrases of a message, each with the part it plays in the grammar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from typing import Any

from reasoning.parsing.words.phrases import Phrase, expand
from reasoning.parsing.words.splitting import stems
from reasoning.reasons import Comparison, Reason

MAX_STEMS = 16
"""How many of its words a joined term keeps, so that joining takes linear time."""


class Role(StrEnum):
    # Subjects: what a reason is about.
    NAME = auto()
    PART = auto()  # Some of the words of a name.
    TARGET = auto()  # The column that holds the class.
    ABSENT = auto()  # Something that the table lacks.

    # Predicates: what is said about a subject.
    HIGH = auto()
    LOW = auto()
    MUCH = auto()
    LITTLE = auto()
    MORE = auto()
    LESS = auto()
    MIDDLE = auto()
    GOOD = auto()
    BAD = auto()
    FAIR = auto()
    BETTER = auto()
    WORSE = auto()
    POSITIVE = auto()
    NEGATIVE = auto()
    RISE = auto()
    FALL = auto()
    NUMBER = auto()
    TEST = auto()  # A comparison with a number.
    VALUE = auto()
    IRRELEVANT = auto()

    # Joints, which end a clause.
    STOP = auto()
    COMMA = auto()
    DASH = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    THEN = auto()
    BECAUSE = auto()
    WITH = auto()
    DESPITE = auto()
    INSTEAD = auto()
    UNLIKE = auto()  # What follows is the group compared with: "than people who smoke".
    DROP = auto()
    SWAP = auto()
    MEANT = auto()  # "I mean" may correct, or only go on.
    RETRACT = auto()
    AFRESH = auto()

    # The pieces of comparisons and ratios.
    OVER = auto()
    UNDER = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    EQUAL = auto()
    BETWEEN = auto()
    THAN = auto()
    RELATIVE = auto()
    SHARE = auto()
    COVER = auto()
    UNCOVER = auto()
    UNIT = auto()

    # The rest.
    CLASS = auto()
    CONCEDED = auto()  # A "despite" that comes last: "debt notwithstanding".
    NOT = auto()
    NO = auto()
    LIKELY = auto()
    UNLIKELY = auto()
    SHOULD = auto()
    VERY = auto()
    ONLY = auto()
    ALSO = auto()
    IS = auto()
    HAVE = auto()
    OF = auto()
    TO = auto()
    IN = auto()
    THAT = auto()
    NOUN = auto()  # A word for the case itself.
    ROWS = auto()  # What statistics count.
    CUE = auto()
    FILLER = auto()
    UNKNOWN = auto()


@cache
def roles(names: str) -> frozenset[Role]:
    return frozenset(Role[name] for name in names.split())


SUBJECTS = roles("NAME PART TARGET ABSENT")
UPWARD = roles("HIGH MUCH MORE")
DOWNWARD = roles("LOW LITTLE LESS")
DEGREES = UPWARD | DOWNWARD
JUDGEMENTS = roles("GOOD BAD FAIR BETTER WORSE")
TRENDS = roles("RISE FALL BETTER WORSE")
SIGNS = roles("POSITIVE NEGATIVE")
ADJECTIVES = DEGREES | JUDGEMENTS | TRENDS | SIGNS | {Role.MIDDLE}
PREDICATES = ADJECTIVES | roles("NUMBER TEST VALUE IRRELEVANT")
JOINTS = roles("""
    STOP COMMA DASH AND OR BUT SO THEN BECAUSE WITH DESPITE INSTEAD UNLIKE DROP SWAP MEANT RETRACT
    AFRESH
""")
PAUSES = roles("STOP COMMA DASH")
SETTING_ASIDE = roles("DESPITE INSTEAD UNLIKE DROP SWAP")
LISTING = roles("AND OR COMMA")
CORRECTIONS = roles("MEANT RETRACT")

MIRROR: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number as typed. Which reading is meant depends on the attribute."""

    readings: tuple[float, ...]
    """The usual one first: "1.500" is 1.5, or else 1500."""
    scale: float = 1
    percent: bool = False
    unit: str = ""
    """The word that followed it."""


@dataclass(frozen=True, slots=True)
class Bound:
    op: Comparison
    quantity: Quantity


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """A phrase with all its senses: "good" may be a judgement, a class and a category at once."""

    role: Role
    stems: tuple[str, ...] = ()
    start: int = 0
    end: int = 0
    attributes: tuple[str, ...] = ()
    """Those that it names, or in whose names it occurs."""
    changes: tuple[str, ...] = ()
    """Those that measure its rise or fall."""
    cues: tuple[str, ...] = ()
    """Those that it favours when a name nearby fits several."""
    sayings: tuple[Reason, ...] = ()
    """What it says by itself about each of its attributes."""
    values: tuple[Reason, ...] = ()
    """The categories that it may stand for."""
    label: str | None = None
    """The class that it may stand for."""
    bounds: tuple[Bound, ...] = ()
    negation: Role | None = None
    shy: bool = False
    """Too common a word to be a category unless its attribute is named beside it."""
    definite: bool = False
    """Whether "the" stood before it."""
    guessed: bool = False
    """Whether a typo in it was mended."""
    verbal: bool = False
    """An unknown word that ends like a verb."""
    nominal: bool = False
    """An unknown word that may be a noun or an adjective: no slang, typo or speaker's verb."""

    def but(self, **changes: Any) -> "Term":
        return replace(self, **changes)

    def negated(self) -> "Term":
        return self.but(negation=None if self.negation else Role.NOT)

    def spells(self, phrases: str) -> bool:
        """Whether it is one of these comma-separated phrases, in any inflection."""
        return self.stems in _stemmed(phrases)

    def holds(self, words: str) -> bool:
        """Whether one of these comma-separated words is among its own."""
        return any((stem,) in _stemmed(words) for stem in self.stems)


NO_SUBJECT = Term(Role.NAME)
_FULL_STOP = Term(Role.STOP)


@cache
def _stemmed(phrases: str) -> frozenset[Phrase]:
    return frozenset(map(stems, expand(phrases)))


def joined(terms: Sequence[Term], like: Term, **changes: Any) -> Term:
    """One term in place of several neighbours."""
    spelling = tuple(stem for term in terms for stem in term.stems)[-MAX_STEMS:]
    guessed = any(term.guessed for term in terms)
    place = {"start": terms[0].start, "end": terms[-1].end, "definite": terms[0].definite}
    return like.but(**{"stems": spelling, "guessed": guessed, **place, **changes})


def term_at(terms: Sequence[Term], index: int) -> Term:
    """Beyond either end, a message has a full stop."""
    return terms[index] if 0 <= index < len(terms) else _FULL_STOP


def role_at(terms: Sequence[Term], index: int) -> Role:
    return term_at(terms, index).role


def preceding(terms: Sequence[Term], index: int, reach: int) -> Sequence[Term]:
    return terms[max(index - reach, 0) : index]
