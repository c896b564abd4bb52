"""A text with its padding set aside.

The model sees only what is left, which is why repeating a text, or adding filler or a list of cue
words to it, earns nothing.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from reasoning.writing.lexicon import SIGNPOSTS, stem
from reasoning.writing.meanings import Gist, gist, nearness
from reasoning.writing.sentences import (
    Word,
    Words,
    end_of,
    split_clauses,
    split_sentences,
    split_words,
)

MAX_CHARACTERS = 20_000
"""Reading stops here, far past the length at which the grade is withheld."""
REPEATED_RUN = 6
"""This many words in an order seen before are a repetition."""
LIST_WINDOW = 5
LIST_SIGNPOSTS = 4
"""This many signposts among `LIST_WINDOW` words are a list and not prose."""
IDLE_WORDS = 2
"""A sentence is filler when it has this many idle words for each new idea, and this many more."""
TIED = 0.18
"""A sentence this near in meaning to the topic and the argument so far joins the argument."""
DETOUR = 2
"""A paragraph may leave its subject for this many sentences, if it then returns to it."""
RELATED = 0.1
"""Any other passage counts if its sentences are on average this near to the argument."""
ROOT_LETTERS = 5
"""Stems that begin alike link two sentences, as "father" and "fatherless" do."""

_LINE_BREAK = re.compile(r"<br ?/?>|\r\n")


class Padding(StrEnum):
    REPETITION = "repetition"
    CUE_WORDS = "cue_words"
    FILLER = "filler"
    OFF_TOPIC = "off_topic"


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    words: Words
    """Those that count: repetitions and lists of cue words are left out."""
    padding: Padding | None = None
    fresh: frozenset[str] = frozenset()
    """The ideas that no earlier sentence had."""

    @cached_property
    def ideas(self) -> frozenset[str]:
        return frozenset(word.idea for word in self.words if word.idea)

    @cached_property
    def gist(self) -> Gist:
        return gist(self.ideas)


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    words: Words
    sentence: int


@dataclass(frozen=True)
class Prose:
    text: str
    words: Words
    sentences: tuple[Sentence, ...]
    topic: frozenset[str]
    """The ideas in the topic."""

    @cached_property
    def subject(self) -> frozenset[str]:
        return roots(self.topic)

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        return tuple(
            Phrase(words[0].start, words[-1].end, words, index)
            for index, sentence in enumerate(self.sentences)
            for words in split_clauses(self.text, sentence.words)
        )

    def quote(self, sentence: int) -> str:
        return self.text[self.sentences[sentence].start : self.sentences[sentence].end]


def read(text: str, topic: str = "") -> Prose:
    text = _LINE_BREAK.sub("\n", text[:MAX_CHARACTERS]).replace("’", "'")
    words = split_words(text)
    repeated = _repeated(words)
    listed = _listed([word for word in words if word not in repeated])
    sentences = [_trimmed(text, own, repeated, listed) for own in split_sentences(text, words)]
    ideas = frozenset(word.idea for word in split_words(topic[:MAX_CHARACTERS]) if word.idea)
    sentences = _without_filler(sentences, roots(ideas))
    return Prose(text, words, _without_strays(sentences, ideas), ideas)


def roots(ideas: Iterable[str | None]) -> frozenset[str]:
    return frozenset(idea[:ROOT_LETTERS] for idea in ideas if idea)


def _repeated(words: Sequence[Word]) -> set[Word]:
    seen: set[tuple[str, ...]] = set()
    repeated: set[Word] = set()
    for start in range(len(words) - REPEATED_RUN + 1):
        run = words[start : start + REPEATED_RUN]
        keys = tuple(word.key for word in run)
        if keys in seen:
            repeated.update(run)
        seen.add(keys)
    return repeated


def _listed(words: Sequence[Word]) -> set[Word]:
    listed: set[Word] = set()
    for start in range(len(words) - LIST_WINDOW + 1):
        window = words[start : start + LIST_WINDOW]
        signposts = [index for index, word in enumerate(window) if stem(word.key) in SIGNPOSTS]
        if len(signposts) >= LIST_SIGNPOSTS:
            listed.update(window[signposts[0] : signposts[-1] + 1])
    return listed


def _trimmed(text: str, words: Words, repeated: set[Word], listed: set[Word]) -> Sentence:
    kept = tuple(word for word in words if word not in repeated and word not in listed)
    padding = None
    if kept != words and not any(word.idea for word in kept):
        padding = Padding.CUE_WORDS if repeated.isdisjoint(words) else Padding.REPETITION
    return Sentence(words[0].start, end_of(text, words), kept, padding)


def _without_filler(sentences: Sequence[Sentence], subject: frozenset[str]) -> list[Sentence]:
    """Counts each sentence's new ideas, and marks those made of words that fit any subject."""
    said: set[str] = set()
    judged = []
    for sentence in sentences:
        fresh = sentence.ideas - said
        idle = sum(word.is_idle for word in sentence.words)
        figures = sum(word.is_figure for word in sentence.words)
        # Naming the topic is news only in the opening sentence.
        news = len(roots(fresh) - subject if said else fresh) + figures
        is_filler = not (sentence.ideas or figures) or idle >= IDLE_WORDS * (news + 1)
        padding = sentence.padding or (Padding.FILLER if is_filler else None)
        judged.append(replace(sentence, padding=padding, fresh=fresh))
        if not padding:
            said |= fresh
    return judged


def _without_strays(sentences: Sequence[Sentence], topic: frozenset[str]) -> tuple[Sentence, ...]:
    """Marks the passages that are far in meaning from the topic and from what is tied to it."""
    loose = {index: own for index, own in enumerate(sentences) if not own.padding}
    named = any(roots(own.ideas) & roots(topic) for own in loose.values())
    anchor = roots(topic if named else next((own.ideas for own in loose.values()), ()))
    thread: set[str] = set()
    near: dict[int, float] = {}
    while loose:
        context = gist(topic), gist(thread)
        near = {index: nearness(own.gist, *context) for index, own in loose.items()}
        tied = [i for i, own in loose.items() if roots(own.ideas) & anchor or near[i] > TIED]
        if not tied:
            break
        thread.update(*(loose.pop(index).ideas for index in tied))

    judged = list(sentences)
    apart = [index in loose or bool(own.padding) for index, own in enumerate(sentences)]
    for _, run in groupby(range(len(sentences)), key=apart.__getitem__):
        passage = list(run)
        strays = [index for index in passage if index in loose]
        is_detour = len(passage) <= DETOUR and passage[0] > 0 and passage[-1] + 1 < len(sentences)
        if sum(near[index] for index in strays) < RELATED * len(passage) and not is_detour:
            for index in strays:
                judged[index] = replace(sentences[index], padding=Padding.OFF_TOPIC)
    return tuple(judged)
