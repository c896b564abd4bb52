"""The words that change a question's answer while hardly moving its embedding."""

import re
from enum import IntFlag, auto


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


def cues_of(question: str) -> Cue:
    text = plain(question)
    cues = Cue(sum(cue for cue, pattern in _PATTERNS.items() if pattern.search(text)))
    return cues if Cue.NEGATED in cues else cues | Cue.AFFIRMED


def other_words(question: str) -> list[str]:
    """Those that are no part of a cue."""
    text = plain(question)
    cued = {at for cue in _PATTERNS.values() for m in cue.finditer(text) for at in range(*m.span())}
    return [word[0] for word in re.finditer(r"\w+", text) if word.start() not in cued]


def plain(question: str) -> str:
    return " ".join(question.lower().replace("’", "'").split())
