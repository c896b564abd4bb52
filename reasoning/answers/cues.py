"""The small words that change a question's answer while hardly moving its embedding."""

import re
from enum import IntFlag


class Cue(IntFlag):
    """Stored with each question, so a bit keeps its meaning."""

    AFFIRMED = 1
    NEGATED = 2
    WHEN = 4
    WHERE = 8
    WHO = 16
    WHY = 32
    HOW_MUCH = 64
    HOW_LONG = 128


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
    }.items()
}


def cues_of(question: str) -> Cue:
    text = " ".join(question.lower().replace("’", "'").split())
    cues = Cue(sum(cue for cue, pattern in _PATTERNS.items() if pattern.search(text)))
    return cues if Cue.NEGATED in cues else cues | Cue.AFFIRMED
