"""Cuts a message into words, and each word down to its stem."""

import re
import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from spacy.vocab import Vocab

from reasoning.parsing.words.phrases import PhraseBook, stretches, word_list

MAX_REMEMBERED_WORDS = 20_000

_PIECE = re.compile(
    r"""
      \d+(?:[.,'’]\d+)* | (?<![\w.])\.\d+       # 1,500.25 and .8
    | [A-Z]?[a-z]{2,}(?=[A-Z])                  # the first half of camelCase
    | [A-Z]{2,}(?=[A-Z][a-z]{2})                # and of BMIValue
    | [^\W\d_]+(?:['’´`][^\W\d_]+)?             # a word, with its apostrophe
    | [<>!=]= | =[<>] | <> | -{1,2}> | \.{2,3} | \S
    """,
    re.VERBOSE,
)
_SIGNS = {"–": "-", "—": "-", "−": "-", "≥": ">=", "≤": "<=", "≠": "!=", "&": "and", "\\": "/"}
_MEANINGFUL_SIGNS = frozenset(".,;:!?<>=+-/%€$£×→⇒↑↓⬆⬇📈📉👍👎🤷")
_FIRST_EMOJI = 0x2600  # People put emoji where they would put a comma.
_ARTICLES = frozenset({"the", "a", "an", "their", "its", "his", "her", "thier"})
_AFTER_LETTER_A = frozenset({"and", "or", "is", "are", "then", "so", "with", "in", "has", "have"})
_ABBREVIATIONS = frozenset({"vs", "approx", "avg", "min", "max", "num", "etc", "mio", "mil"})

CONTRACTIONS = {
    **{
        f"{verb}nt": f"{verb} not"
        for verb in word_list("do does did is are was were has have had could would should must")
    },
    **dict.fromkeys(["cant", "cannot"], "can not"),
    "wont": "will not",
    "aint": "is not",
    **{f"{word}'s": f"{word} is" for word in word_list("what that it")},
    "whats": "what is",
    "wat": "what",
    **dict.fromkeys(["wut", "wht"], "what"),
    "lrg": "large",
    **dict.fromkeys(["wats", "whts"], "what is"),
    **dict.fromkeys(["gd", "gud"], "good"),
    "bd": "bad",
    "smol": "small",
    "anotha": "another",
    "thats": "that is",
    "theres": "there is",
    "im": "i am",
    "ive": "i have",
    "theyre": "they are",
    "theyve": "they have",
    "alot": "lot",
    "gimme": "give me",
    "wanna": "want to",
}
_UNINFLECTED = word_list("""
    goods years interesting interested during nothing does this plus news always thus whereas tops
    evening ones materials millions slides mining concerning considering doubled tripled owing
    worrying
""")
_IRREGULAR = {
    **{word: word for word in _UNINFLECTED},
    **dict.fromkeys(["rating", "ratings", "rated"], "rating"),
    "wives": "wife",
    "teeth": "tooth",
    "owed": "owe",
    "made": "make",
    "paid": "pay",
    "sold": "sell",
    "lost": "lose",
    "grew": "grow",
    "grown": "grow",
    "fell": "fall",
    "fallen": "fall",
    "rose": "rise",
    "risen": "rise",
    "shrank": "shrink",
    "shrunk": "shrink",
    "spent": "spend",
    "women": "woman",
    "men": "man",
    "children": "child",
    "aged": "age",
    "taxes": "tax",
    "died": "die",
    "used": "use",
}


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    stem: str
    start: int
    end: int
    definite: bool = False
    """Whether "the" stood before it. Articles themselves are left out."""
    guessed: bool = False

    def respelled(self, text: str, *, guessed: bool = False) -> list["Word"]:
        return [
            Word(part, stem(part), self.start, self.end, self.definite, guessed or self.guessed)
            for part in CONTRACTIONS.get(text, text).split()
            if part not in _ARTICLES
        ]


@lru_cache(maxsize=MAX_REMEMBERED_WORDS)
def stem(word: str) -> str:
    """Strips inflection only: "profits" is "profit", but "profitable" says something else."""
    if word in _IRREGULAR or len(word) < 4 or not word.isalpha():
        return _IRREGULAR.get(word, word)
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    root = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if root != word and len(root) > 2 and not word.endswith("eed"):
        if root[-1] == root[-2] and root[-1] not in "lsdf":
            return root[:-1]
        return root + "e" if re.fullmatch("[^aeiou][aeiou][^aeiouwxy]", root) else root
    return word.removesuffix("e") if len(word) > 4 else word


class _Scanner(threading.local):
    """spaCy remembers every word it meets, so each thread renews its tokenizer now and then."""

    tokenizer: Tokenizer | None = None

    def pieces(self, text: str) -> list[tuple[str, int]]:
        if self.tokenizer is None or len(self.tokenizer.vocab) > MAX_REMEMBERED_WORDS:
            self.tokenizer = Tokenizer(Vocab(), infix_finditer=_PIECE.finditer)
        # Half a surrogate pair cannot be hashed.
        return [(t.text, t.idx) for t in self.tokenizer(text.encode(errors="replace").decode())]


_scanner = _Scanner()


def split(text: str) -> list[Word]:
    """The words, numbers and meaningful signs of a text, in lower case."""
    words: list[Word] = []
    definite = False
    pieces = _scanner.pieces(text)
    for (piece, start), (following, _) in zip(pieces, [*pieces[1:], ("", 0)], strict=False):
        end = start + len(piece)
        plain = _plain(piece)
        if plain in _ARTICLES and not _is_letter_a(text, start, end, following):
            definite = plain == "the"
        elif plain and not _is_silent(plain, text, start, words):
            parts = CONTRACTIONS.get(plain, plain).split()
            words += [Word(part, stem(part), start, end, definite) for part in parts]
            definite = False
    return words


def stems(text: str) -> tuple[str, ...]:
    return tuple(word.stem for word in split(text))


def rewritten(words: Sequence[Word], book: PhraseBook[str]) -> list[Word]:
    """With each phrase of the book replaced by the text that it gives."""
    new: list[Word] = []
    for stretch, text in stretches(words, book.find([word.stem for word in words])):
        new += stretch if text is None else replace(stretch[0], end=stretch[-1].end).respelled(text)
    return new


@lru_cache(maxsize=MAX_REMEMBERED_WORDS)
def _plain(piece: str) -> str:
    if piece.isspace():
        return ";" if "\n" in piece else ""
    if unicodedata.category(piece[0]) in {"Mn", "Cf", "Sk"}:
        return ""
    piece = re.sub("[’´`]", "'", _SIGNS.get(piece, piece))
    letters = unicodedata.normalize("NFKD", piece).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if plain not in CONTRACTIONS:
        plain = re.sub("'(s|d|ll)$", "", plain).replace("'", "")
    if plain[:1].isalnum() or plain[:1] in _MEANINGFUL_SIGNS:
        return plain
    return "," if ord(piece[0]) >= _FIRST_EMOJI else ""


def _is_letter_a(text: str, start: int, end: int, following: str) -> bool:
    """Tells "sector A" and "vitamin a is" from the article."""
    if end - start > 1:
        return False
    if text[start - 1 : start] in {"&", "/", "_"}:
        return True
    capital = text[start] == "A" and text[max(start - 2, 0) : start].strip().islower()
    return capital or following in _AFTER_LETTER_A or following in {"", *",.<>=", "<=", ">="}


def _is_silent(sign: str, text: str, start: int, before: list[Word]) -> bool:
    """A hyphen inside a word, or the dot of an abbreviation."""
    if not before or start == 0:
        return False
    if sign == "-":
        left, right = text[start - 1], text[start + 1 : start + 2]
        return (left.isalnum() and right.isalpha()) or (len(before[-1].text) > 1 and left.isalpha())
    is_initial = len(before[-1].text) == 1 and before[-1].text.isalpha()
    is_dotted = is_initial and (
        text[start - 2 : start - 1] == "." or text[start + 2 : start + 3] == "."
    )
    return sign == "." and (is_dotted or before[-1].text in _ABBREVIATIONS)
