"""Whether words concern one student alone. In doubt they do, which costs a rewording."""

import re
from collections.abc import Iterable

from dialogue.desk.topics import mentions, plain

_RECORD = (
    r"(?:\w+ ){0,2}(?:grades?|marks?|scores?|results?|points|gpa|extension|deadline|attendance"
    r"|absences?|excuse|illness|appeal|accommodations?|request|application|password|certificate)"
)
_FARED = r"(?:got|scored|received|earned|passed|failed|missed)"
_TELLS_OF_THEM = re.compile(
    rf"\b(?:your {_RECORD}"
    rf"|(?<!if )(?<!once )(?<!when )(?<!after )you (?:ve |have )?{_FARED}"
    r"|you (?:did not|didn t) pass|(?:gave|give|giving|grant|granted|granting) you (?:an? |\d)"
    r"|you (?:\w+ ){0,4}(?:extension|extra (?:time|days?|week)|excused|exempt)"
    r"|extension (?:is )?(?:granted|approved|denied|refused)"
    r"|your (?:\w+ ){1,2}(?:got|scored|was late|was graded|was marked))\b"
)
_ASKS_OF_THEMSELVES = re.compile(
    rf"\b(?:my {_RECORD}|(?:did|have) i (?:pass|fail|score|get)\w*|am i (?:passing|failing)"
    r"|how did i do|(?:i|me) (?:\w+ ){0,4}(?:extension|extra time|more time|excused))\b"
)
# "Where can I see my grade?" has the same answer for everyone.
_ASKS_HOW_THINGS_WORK = re.compile(
    r"\b(?:where|when (?:do|will|can)|how (?:do|can) (?:i|we|you)|how (?:is|are) .*ed)\b"
)
_CLAUSE_END = re.compile(r"[.,;?!\n]|\b(?:and|but|also)\b", re.IGNORECASE)
_FIRST_PERSON = ("my", "mine", "am i", "did i", "have i", "was i", "i got", "i have", "i am", "i'm")

# Names that are also words count only where someone is being addressed.
_EVERYDAY = frozenset(
    """april may june august will mark grace hope bill max sun long young page price case low
    best good an he do so to my in or de la le van the guest student test""".split()  # noqa: SIM905
)
_ADDRESSING = r"^{0}\s*[,:!]|\b(?:hi|hello|hey|dear|thanks|sorry),? {0}\b|, {0}\s*(?:[.!?]|$)"


def is_for_one(reply: str, names: Iterable[str], question: str = "") -> bool:
    asked_of_themselves = any(
        _ASKS_OF_THEMSELVES.search(clause) and not _ASKS_HOW_THINGS_WORK.search(clause)
        for clause in map(plain, _CLAUSE_END.split(question))
    )
    return asked_of_themselves or bool(_TELLS_OF_THEM.search(plain(reply))) or _names(reply, names)


def speaks_of_oneself(question: str) -> bool:
    return mentions(question, _FIRST_PERSON)


def _names(reply: str, names: Iterable[str]) -> bool:
    parts = set(re.findall(r"[^\W\d_]{2,}", " ".join(names).casefold()))
    return mentions(reply, parts - _EVERYDAY) or any(
        re.search(_ADDRESSING.format(part), reply.casefold()) for part in parts & _EVERYDAY
    )
