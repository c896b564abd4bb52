"""Finds known phrases in a row of words, in time linear in its length."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Generic, TypeVar

from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc
from spacy.vocab import Vocab

T = TypeVar("T")
Item = TypeVar("Item")
Phrase = tuple[str, ...]

MOST_VARIANTS = 1000

_OTHER = "<other>"


def word_list(words: str) -> list[str]:
    return words.split()


def expand(templates: str) -> list[str]:
    """The phrases of a comma-separated list, where (a|b) is a choice and [a|b] an optional one."""
    phrases = []
    for template in templates.split(","):
        slots = [
            [*slot[1:-1].split("|"), *[""] * (slot[0] == "[")] if slot[0] in "([" else [slot]
            for slot in re.findall(r"\([^)]*\)|\[[^]]*\]|[^\s(\[]+", template)
        ]
        phrases += [
            " ".join(filter(None, choice)) for choice in islice(product(*slots), MOST_VARIANTS)
        ]
    return [phrase for phrase in phrases if phrase]


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    start: int
    end: int
    meaning: T


class PhraseBook(Generic[T]):
    """Phrases with their meanings. It never learns a word, so threads can share it."""

    def __init__(self, entries: Mapping[Phrase, T]) -> None:
        self.entries = {phrase: meaning for phrase, meaning in entries.items() if phrase}
        self.words = frozenset(word for phrase in self.entries for word in phrase)
        self._vocab = Vocab()
        self._matcher = PhraseMatcher(self._vocab)
        phrases = [*self.entries, (_OTHER, "<end>")]
        self._matcher.add("phrase", [Doc(self._vocab, words=list(words)) for words in phrases])

    def find(self, words: Sequence[str]) -> list[Found[T]]:
        """The phrases in order. Where two overlap the longer wins, and then the earlier."""
        if self.words.isdisjoint(words):
            return []
        doc = Doc(self._vocab, words=[word if word in self.words else _OTHER for word in words])
        matches = sorted((start - end, start, end) for _, start, end in self._matcher(doc))
        taken = [False] * len(words)
        found = []
        for _, start, end in matches:
            if not any(taken[start:end]):
                taken[start:end] = [True] * (end - start)
                found.append(Found(start, end, self.entries[tuple(words[start:end])]))
        return sorted(found, key=lambda phrase: phrase.start)


def stretches(
    items: Sequence[Item], phrases: Iterable[Found[T]]
) -> Iterator[tuple[Sequence[Item], T | None]]:
    """All the items in order: each phrase with its meaning, and what lies between with None."""
    done = 0
    for phrase in phrases:
        if done < phrase.start:
            yield items[done : phrase.start], None
        yield items[phrase.start : phrase.end], phrase.meaning
        done = phrase.end
    if done < len(items):
        yield items[done:], None
