"""The words that change a question's answer while hardly moving its embedding."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import lru_cache

from reasoning.writing.lexicon import stem

# Until an answer has been given for this many wordings, any new word may make another question.
TRUSTED_AFTER = 5


class Cue(IntFlag):
    """What is asked, and about which part of a course. It is stored, so new ones go last."""

    AFFIRMED = auto()
    NEGATED = auto()
    WHEN = auto()
    WHERE = auto()
    WHO = auto()
    WHY = auto()
    HOW_MUCH = auto()
    HOW_LONG = auto()
    EXAM = auto()
    MIDTERM = auto()
    RESIT = auto()
    MOCK = auto()
    QUIZ = auto()
    HOMEWORK = auto()
    PROJECT = auto()
    REPORT = auto()
    ESSAY = auto()
    DRAFT = auto()
    PRESENTATION = auto()
    LECTURE = auto()
    LAB = auto()
    TUTORIAL = auto()
    RESULTS = auto()
    SOLUTIONS = auto()
    DUE = auto()


# "When" also joins clauses ("it fails when I log in"), and then asks nothing.
_NOT_A_CLAUSE = r"(?! (?:i|i'm|we|you|it|they|my|\w+ing)\b)"
_PATTERNS = {
    cue: re.compile(rf"\b(?:{pattern})\b")
    for cue, pattern in {
        Cue.NEGATED: r"not|never|cannot|without|\w+n't|(?:ca|do|does|did|is|are|was|wo|has|have)nt",
        Cue.WHEN: rf"whens?{_NOT_A_CLAUSE}|(?:what|which) (?:time|day|week)|date|deadline",
        Cue.WHERE: r"wheres?|(?:what|which) (?:room|hall|building|place)|location|venue",
        Cue.WHO: r"who[ms]?|whose",
        Cue.WHY: r"why|how come",
        Cue.HOW_MUCH: r"how (?:much|many)",
        Cue.HOW_LONG: r"how long",
        Cue.EXAM: r"exam(?:ination)?s?|tests?|mid-?terms?"
        r"|finals?(?! (?:project|report|essay|paper|draft|presentation|grade|mark|lecture|lab))",
        Cue.MIDTERM: r"mid-?terms?",
        Cue.RESIT: r"re-?(?:sit|take)s?|make-?up",
        Cue.MOCK: r"mock|(?:practice|sample|past) (?:exam|test|paper)s?",
        Cue.QUIZ: r"quiz(?:zes)?",
        Cue.HOMEWORK: r"homeworks?|hw|assignments?",
        Cue.PROJECT: r"projects?",
        Cue.REPORT: r"(?:the|our|lab|project|final) reports?",
        Cue.ESSAY: r"essays?",
        Cue.DRAFT: r"drafts?|outlines?|proposals?",
        Cue.PRESENTATION: r"presentations?",
        Cue.LECTURE: r"lectures?",
        Cue.LAB: r"labs?",
        Cue.TUTORIAL: r"tutorials?|seminars?",
        Cue.RESULTS: r"results?|grade[sd]?|mark(?:s|ed)?",
        Cue.SOLUTIONS: r"solutions?",
        Cue.DUE: r"due|deadlines?",
    }.items()
}

_FILLERS = frozenset(
    """a an the this that these those there i me my we us our you your it its they them their
    s d m ll re ve t am is are was were be been being do does did done have has had can could may
    might must shall should will would of in on at to for from by with about as and or if so
    what whats which when whens how please pls hi hello hey thanks thank sorry just again exactly
    actually yet any some know tell explain define mean means meant meaning like wonder wondering
    need want get take place held hold scheduled time day way ok okay""".split()  # noqa: SIM905
)


def cues_of(question: str) -> Cue:
    text = _plain(question)
    cues = Cue(sum(cue for cue, pattern in _PATTERNS.items() if pattern.search(text)))
    return cues if Cue.NEGATED in cues else cues | Cue.AFFIRMED


@dataclass(frozen=True, slots=True)
class Gist:
    cues: Cue
    terms: dict[str, str]
    """The other words that carry meaning, by their stems."""


@lru_cache(maxsize=20_000)
def gist_of(question: str) -> Gist:
    text = _plain(question)
    cued = {at for cue in _PATTERNS.values() for m in cue.finditer(text) for at in range(*m.span())}
    words = (word[0] for word in re.finditer(r"\w+", text) if word.start() not in cued)
    return Gist(cues_of(question), {stem(word): word for word in words if word not in _FILLERS})


def subject_words(question: str) -> list[str]:
    return [word for word in re.findall(r"\w+", _plain(question)) if word not in _FILLERS]


def new_words(question: str, shown: Sequence[str]) -> tuple[str, ...]:
    """Those of its words that none of the others has."""
    known = {term for other in shown for term in gist_of(other).terms}
    return tuple(word for term, word in gist_of(question).terms.items() if term not in known)


def lies_among(question: str, shown: Sequence[str]) -> bool:
    """Whether it has all that the questions shown share, and nothing that none of them has.

    New words, though never new cues, are let through once there are enough wordings.
    """
    asked, gists = gist_of(question), [gist_of(other) for other in shown]
    cues = [set(gist.cues) for gist in gists]
    if not gists or not set.intersection(*cues) <= set(asked.cues) <= set.union(*cues):
        return False
    if not set.intersection(*(set(gist.terms) for gist in gists)) <= asked.terms.keys():
        return False
    wordings = {(gist.cues, frozenset(gist.terms)) for gist in gists}
    return len(wordings) >= TRUSTED_AFTER or not new_words(question, shown)


def _plain(question: str) -> str:
    return " ".join(question.lower().replace("’", "'").split())
