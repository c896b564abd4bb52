"""The readable features. Each is a count of things that can be pointed at in the text."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from reasoning.writing.lexicon import PREPOSITIONS, Cue, is_english
from reasoning.writing.prose import Padding, Phrase, Prose, roots
from reasoning.writing.sentences import Word

Floats = NDArray[np.float64]

LETTERS_PER_WORD = 6
TERM_LETTERS = 8
LONG_WORD_LETTERS = 10
POINT_IDEAS = 2
"""A sentence makes a point when it brings this many new ideas. Only a point earns for its cues."""


class Aspect(StrEnum):
    """What advice and the Shapley chart speak of: a group of features."""

    DEPTH = "depth"
    REASONS = "reasons"
    EVIDENCE = "evidence"
    COUNTER = "counter"
    FOCUS = "focus"
    OBJECTIVITY = "objectivity"
    TONE = "tone"
    CLARITY = "clarity"


@dataclass(frozen=True)
class Find:
    """One thing counted. Finds with the same key count once."""

    phrase: int
    key: Hashable
    amount: float = 1.0


Finder = Callable[[Prose], Iterator[Find]]


@dataclass(frozen=True)
class Feature:
    name: str
    aspect: Aspect
    sign: int
    """Training may weigh a feature or ignore it, but never turn a fault into a merit."""
    find: Finder


def _counted(prose: Prose) -> Iterator[tuple[int, Word]]:
    for index, phrase in enumerate(prose.phrases):
        if not prose.sentences[phrase.sentence].padding:
            yield from ((index, word) for word in phrase.words if is_english(word.key))


def _meaningful(prose: Prose) -> Iterator[tuple[int, Word]]:
    return ((index, word) for index, word in _counted(prose) if word.meaning)


def _point_phrases(prose: Prose) -> Iterator[tuple[int, Phrase]]:
    for index, phrase in enumerate(prose.phrases):
        sentence = prose.sentences[phrase.sentence]
        if not sentence.padding and len(sentence.fresh) >= POINT_IDEAS:
            yield index, phrase


def _wording(prose: Prose) -> Iterator[Find]:
    return (Find(i, word.key, len(word.key) / LETTERS_PER_WORD) for i, word in _counted(prose))


def _long_words(prose: Prose) -> Iterator[Find]:
    return (Find(i, word.key) for i, word in _counted(prose) if len(word.key) >= LONG_WORD_LETTERS)


def _substance(prose: Prose) -> Iterator[Find]:
    return (
        Find(i, word.meaning, len(word.key) / LETTERS_PER_WORD) for i, word in _meaningful(prose)
    )


def _terms(prose: Prose) -> Iterator[Find]:
    return (
        Find(i, word.meaning) for i, word in _meaningful(prose) if len(word.key) >= TERM_LETTERS
    )


def _points(prose: Prose) -> Iterator[Find]:
    return (Find(index, phrase.sentence) for index, phrase in _point_phrases(prose))


def _moves(cue: Cue, prose: Prose) -> Iterator[Find]:
    for index, phrase in _point_phrases(prose):
        if cue.value.search(" ".join(_unnumbered(phrase, prose.subject))):
            yield Find(index, phrase.sentence)


def _unnumbered(phrase: Phrase, subject: frozenset[str]) -> Iterator[str]:
    """Its words, less numbers that are names: "Company 120" is no figure."""
    yield phrase.words[0].text
    for before, word in pairwise(phrase.words):
        names = before.idea and (before.text.istitle() or roots({before.idea}) <= subject)
        if not (names and word.text.isdigit()):
            yield word.text


def _threads(prose: Prose) -> Iterator[Find]:
    """Ideas that a later point takes up again. Naming the topic once more is not one."""
    for index, phrase in _point_phrases(prose):
        fresh = prose.sentences[phrase.sentence].fresh
        again = (word.idea for word in phrase.words if word.idea and word.idea not in fresh)
        yield from (Find(index, idea) for idea in again if roots({idea}).isdisjoint(prose.subject))


def _topic_words(prose: Prose) -> Iterator[Find]:
    for index, word in _meaningful(prose):
        yield from (Find(index, root) for root in roots({word.idea}) & prose.subject)


def _clauses(prose: Prose) -> Iterator[Find]:
    for index, phrase in _point_phrases(prose):
        if prose.text.startswith(",", phrase.end):
            yield Find(index, phrase.sentence)


def _specifics(prose: Prose) -> Iterator[Find]:
    """Phrases that pin a claim down: of what, where, by whom."""
    for index, phrase in _point_phrases(prose):
        for at, word in enumerate(phrase.words):
            named = [own.idea for own in phrase.words[at + 1 : at + 3] if own.idea]
            if named and word.key in PREPOSITIONS:
                yield Find(index, named[0])


def _lapses(cue: Cue, prose: Prose) -> Iterator[Find]:
    for index, phrase in enumerate(prose.phrases):
        matches = cue.value.finditer(prose.text[phrase.start : phrase.end])
        yield from (Find(index, phrase.start + match.start()) for match in matches)


def _misspellings(prose: Prose) -> Iterator[Find]:
    for index, phrase in enumerate(prose.phrases):
        yield from (Find(index, word.key) for word in phrase.words if _is_misspelt(word))


def _is_misspelt(word: Word) -> bool:
    return word.text.isalpha() and word.text.islower() and not is_english(word.key)


def _sentences_that(pattern: str, prose: Prose) -> Iterator[Find]:
    for index, phrase in enumerate(prose.phrases):
        if re.search(pattern, prose.quote(phrase.sentence)):
            yield Find(index, phrase.sentence)


def _padding(prose: Prose) -> Iterator[Find]:
    for index, phrase in enumerate(prose.phrases):
        if prose.sentences[phrase.sentence].padding in {Padding.FILLER, Padding.OFF_TOPIC}:
            yield Find(index, phrase.sentence)


# Capitals are shouting when they spell an everyday word or run on; ROA and EBITDA are not.
_SHOUTING = r"!|\b(?:NOT?|ALL|NEVER|VERY|ONLY|IS|ARE|DO|YES)\b|\b[A-Z]{2,} [A-Z]{2,} [A-Z]{2,}\b"

FEATURES = (
    Feature("wording", Aspect.DEPTH, +1, _wording),
    Feature("long_words", Aspect.DEPTH, +1, _long_words),
    Feature("substance", Aspect.DEPTH, +1, _substance),
    Feature("points", Aspect.DEPTH, +1, _points),
    Feature("terms", Aspect.DEPTH, +1, _terms),
    Feature("specifics", Aspect.DEPTH, +1, _specifics),
    Feature("reasons", Aspect.REASONS, +1, partial(_moves, Cue.REASON)),
    Feature("evidence", Aspect.EVIDENCE, +1, partial(_moves, Cue.EVIDENCE)),
    Feature("counters", Aspect.COUNTER, +1, partial(_moves, Cue.COUNTER)),
    Feature("threads", Aspect.FOCUS, +1, _threads),
    Feature("topic_words", Aspect.FOCUS, +1, _topic_words),
    Feature("padding", Aspect.FOCUS, -1, _padding),
    Feature("asides", Aspect.FOCUS, -1, partial(_lapses, Cue.ASIDE)),
    Feature("opinions", Aspect.OBJECTIVITY, -1, partial(_lapses, Cue.OPINION)),
    Feature("self_mentions", Aspect.OBJECTIVITY, -1, partial(_lapses, Cue.SELF)),
    Feature("reader_mentions", Aspect.OBJECTIVITY, -1, partial(_lapses, Cue.READER)),
    Feature("insults", Aspect.TONE, -1, partial(_lapses, Cue.INSULT)),
    Feature("shouts", Aspect.TONE, -1, partial(_sentences_that, _SHOUTING)),
    Feature("questions", Aspect.TONE, -1, partial(_sentences_that, r"\?\W*$")),
    Feature("clauses", Aspect.CLARITY, +1, _clauses),
    Feature("slang", Aspect.CLARITY, -1, partial(_lapses, Cue.SLANG)),
    Feature("misspellings", Aspect.CLARITY, -1, _misspellings),
    Feature("loose_starts", Aspect.CLARITY, -1, partial(_sentences_that, r"^[a-z]")),
)
NAMES = tuple(feature.name for feature in FEATURES)
SIGNS = np.array([feature.sign for feature in FEATURES], dtype=float)


@dataclass(frozen=True, eq=False)
class Measured:
    """A text with everything that the features found in it."""

    prose: Prose

    @cached_property
    def finds(self) -> dict[str, tuple[Find, ...]]:
        return {feature.name: tuple(feature.find(self.prose)) for feature in FEATURES}

    @cached_property
    def counts(self) -> Floats:
        return self.counts_with(np.ones((1, len(self.prose.phrases)), dtype=bool)).ravel()

    def count(self, feature: str) -> float:
        return float(self.counts[NAMES.index(feature)])

    def counts_with(self, kept: NDArray[np.bool_]) -> Floats:
        """The counts for each row of `kept`, which says what phrases stay in the text."""
        counts = np.zeros((len(kept), len(FEATURES)))
        for column, finds in enumerate(self.finds.values()):
            phrases: dict[Hashable, list[int]] = {}
            amounts: dict[Hashable, float] = {}
            for find in finds:
                phrases.setdefault(find.key, []).append(find.phrase)
                amounts.setdefault(find.key, find.amount)
            for key, amount in amounts.items():
                counts[:, column] += amount * kept[:, phrases[key]].any(axis=1)
        return counts

    def sentences_with(self, feature: str) -> list[int]:
        return sorted({self.prose.phrases[find.phrase].sentence for find in self.finds[feature]})

    def sentences_with_figures(self) -> list[int]:
        """Even those whose figure is too slight to count as evidence."""
        return [
            phrase.sentence
            for phrase in self.prose.phrases
            if any(word[0].isdigit() for word in _unnumbered(phrase, self.prose.subject))
        ]
