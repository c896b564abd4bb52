"""Students' numbers and names, and when two spellings are the same."""

import re
from unicodedata import combining, normalize

from dialogue.core.values import Text, Value

WORD = re.compile(r"[^\W_]+")
SPREADSHEET_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")


class Entry(Value):
    """A line of the roster."""

    number: Text
    name: Text


class Pupil(Value):
    """A student who has joined. Without a number they have no real name either."""

    id: int
    chat_name: str
    real_name: str
    number: str
    removed: bool

    @property
    def name(self) -> str:
        return self.real_name or self.chat_name


def plain(text: str) -> str:
    """Without letter case or accents."""
    return "".join(c for c in normalize("NFKD", text) if not combining(c)).casefold()


def answers_to(search: str, *names: str) -> bool:
    """Whether each word of a search is part of a student's names or number."""
    known_as = plain(" ".join(names))
    return all(word in known_as for word in plain(search).split())


def number_key(number: str) -> str:
    """Spreadsheets drop leading zeros and add separators, and so do students."""
    key = "".join(WORD.findall(plain(SPREADSHEET_DECIMALS.sub("", number))))
    return key.lstrip("0") or key[:1]


def shares_a_name(one: str, other: str) -> bool:
    """Initials do not count."""
    shared = set(WORD.findall(plain(one))) & set(WORD.findall(plain(other)))
    return any(len(word) > 1 or not word.isascii() for word in shared)
