"""Words, clauses and sentences, each with its place in the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reasoning.writing.lexicon import EVERYDAY, GRAMMAR, SIGNPOSTS, VAGUE, is_english, stem

MIN_CLAUSE_WORDS = 3

_WORD = re.compile(r"(?:https?://|www\.)\S+|\d+(?:[.,]\d+)+|[^\W_]+(?:'[^\W\d_]+)?")
_SENTENCE_END = re.compile(r"\n|[!?]|\.[\"'”)]*\s")
_ABBREVIATIONS = frozenset({"approx", "co", "dr", "mr", "mrs", "ms", "st", "vs"})
_PAUSE = re.compile(r"[,;:()–—]| - ")
_CLAUSE_OPENERS = frozenset({"although", "because", "but", "since", "whereas", "which", "while"})


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int

    @cached_property
    def key(self) -> str:
        return self.text.lower()

    @property
    def is_figure(self) -> bool:
        return self.text[0].isdigit()

    @cached_property
    def is_idle(self) -> bool:
        return stem(self.key) in SIGNPOSTS or stem(self.key) in VAGUE

    @cached_property
    def meaning(self) -> str | None:
        """Its stem, unless it is grammar, idle or no word at all."""
        if self.key in GRAMMAR or len(self.key) < 2 or self.is_idle or not is_english(self.key):
            return None
        return stem(self.key)

    @cached_property
    def idea(self) -> str | None:
        """Its stem, if it belongs to some subjects more than to others."""
        return None if self.meaning in EVERYDAY else self.meaning


Words = tuple[Word, ...]


def split_words(text: str) -> Words:
    return tuple(Word(match[0], *match.span()) for match in _WORD.finditer(text))


def split_sentences(text: str, words: Words) -> Iterator[Words]:
    first = 0
    for index, (word, following) in enumerate(pairwise(words), start=1):
        gap = text[word.end : following.start]
        if _ends_sentence(word, gap, following, is_first=index == first + 1):
            yield words[first:index]
            first = index
    if words:
        yield words[first:]


def split_clauses(text: str, words: Words) -> Iterator[Words]:
    first = 0
    for index, (before, word) in enumerate(pairwise(words), start=1):
        pause = word.key in _CLAUSE_OPENERS or _PAUSE.search(text, before.end, word.start)
        if pause and min(index - first, len(words) - index) >= MIN_CLAUSE_WORDS:
            yield words[first:index]
            first = index
    if words:
        yield words[first:]


def end_of(text: str, sentence: Sequence[Word]) -> int:
    """Where the sentence ends, with its closing punctuation."""
    end = sentence[-1].end
    while end < len(text) and not (text[end].isspace() or text[end].isalnum()):
        end += 1
    return end


def _ends_sentence(word: Word, gap: str, following: Word, *, is_first: bool) -> bool:
    if gap.strip(" ") == ".":
        is_letter = len(word.key) == 1 and word.key.isalpha()
        is_initial = is_letter and (gap == "." or following.text.islower())
        numbers_a_list = is_first and word.key.isdigit()
        if is_initial or numbers_a_list or word.key in _ABBREVIATIONS:
            return False
    if gap == ".":
        return following.text.istitle()
    if gap == " ":  # a forgotten full stop, as in "it is too high The bank"
        opens = following.text.istitle() and len(following.key) > 1 and following.key in GRAMMAR
        return opens and word.text.islower()
    return bool(_SENTENCE_END.search(gap))
