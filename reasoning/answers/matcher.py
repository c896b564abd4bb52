"""What matching questions and matching stuck paths share: the rows, and the rules of reuse."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from reasoning.answers.catalog import Answer, Catalog, Mask
from reasoning.answers.twins import is_paraphrase, new_words

MAX_DEMONSTRATIONS = 10_000
MAX_GUESSES = 3
WORDINGS_KEPT = 100

Situation = TypeVar("Situation")


@dataclass(frozen=True, slots=True, eq=False)
class Demonstration(Generic[Situation]):
    """An answer given in a situation: to a question's vector, or on a path of moves."""

    id: int
    """Grows with time."""
    answer: int
    situation: Situation
    helped: bool = True
    """False records "That didn't help", said of an answer that Rebut gave by itself."""
    text: str = ""
    """A question's own words."""


@dataclass(frozen=True, slots=True)
class Guess:
    answer: int
    confidence: float
    """The estimated chance that this is the answer the instructor would pick."""


@dataclass(frozen=True, slots=True)
class Decision:
    answer: int | None = None
    """The answer to send unattended, or None to forward."""
    guesses: tuple[Guess, ...] = ()
    """The nearest answers, best first, approved or not: for the instructor's eyes only."""
    new_words: tuple[str, ...] = ()
    """Words of the question that the answer has never been given for."""


@dataclass(frozen=True, slots=True)
class Candidate:
    slot: int
    confidence: float
    sure: bool


class Matcher(ABC, Generic[Situation]):
    """Decides between giving an earlier answer and forwarding.

    A matcher never changes, so threads can share it. It depends only on which rows it was given,
    not on their order or batches, so processes that read the same rows decide alike.
    """

    def __init__(
        self,
        answers: Iterable[Answer] = (),
        demonstrations: Iterable[Demonstration[Situation]] = (),
    ) -> None:
        self._catalog = Catalog()
        self._ids = self._given = np.empty(0, dtype=np.int64)
        self._helped = np.empty(0, dtype=bool)
        self._texts = np.empty(0, dtype=object)
        self._situations: NDArray[Any] = np.empty(0)
        self._absorb(answers, demonstrations)

    def __len__(self) -> int:
        return len(self._ids)

    def extended(
        self,
        answers: Iterable[Answer] = (),
        demonstrations: Iterable[Demonstration[Situation]] = (),
    ) -> Self:
        """A matcher that also knows these rows. A row replaces an earlier one with its id."""
        successor = copy(self)
        successor._absorb(answers, demonstrations)
        return successor

    def decide(self, situation: Situation, case: str | None = None, text: str = "") -> Decision:
        offered = self._catalog.offered(case)
        candidates = self._rank(situation, offered[self._slots])
        if not candidates:
            return Decision()
        answers = self._catalog.answers
        guesses = tuple(Guess(answers[each.slot].id, each.confidence) for each in candidates)
        best = candidates[0]
        shown = self._texts[(self._slots == best.slot) & self._helped][-WORDINGS_KEPT:].tolist()
        sure = best.sure and answers[best.slot].approved and is_paraphrase(text, shown)
        if sure and (hidden := self._hidden_rivals(best.slot, case)).any():
            again = self._rank(situation, (offered | hidden)[self._slots])
            sure = again[0].slot == best.slot and again[0].sure
        if not sure:
            return Decision(None, guesses)
        return Decision(guesses[0].answer, guesses, new_words(text, shown))

    def _hidden_rivals(self, slot: int, case: str | None) -> Mask:
        """Answers that cannot be offered, but whose situations this one must not inherit.

        What took an answer about another case needs an answer about this case, not a general
        one. A retired answer holds its ground, except against answers written since its last use.
        """
        first_use = self._ids[self._slots == slot][0]
        used_since: Mask = np.zeros(len(self._catalog), dtype=bool)
        used_since[self._slots[self._ids > first_use]] = True
        elsewhere = self._catalog.about_other_cases(case)
        retired = self._catalog.retired & used_since
        general = self._catalog.answers[slot].case is None
        return retired | elsewhere if general else retired & ~elsewhere

    def _absorb(
        self, answers: Iterable[Answer], demonstrations: Iterable[Demonstration[Situation]]
    ) -> None:
        if changed := tuple(answers):
            self._catalog = Catalog(self._catalog.answers + changed)
        if rows := list(demonstrations):
            ids = np.append(self._ids, [row.id for row in rows])
            _, from_end = np.unique(ids[::-1], return_index=True)
            kept = (len(ids) - 1 - from_end)[-MAX_DEMONSTRATIONS:]
            situations = self._pack([row.situation for row in rows])
            if len(self):
                situations = np.concatenate([self._situations, situations])
            self._situations = situations[kept]
            self._ids = ids[kept]
            self._given = np.append(self._given, [row.answer for row in rows])[kept]
            self._helped = np.append(self._helped, [row.helped for row in rows])[kept]
            texts = np.array([row.text for row in rows], dtype=object)
            self._texts = np.append(self._texts, texts)[kept]
        self._slots = self._catalog.slots(self._given)

    @abstractmethod
    def _pack(self, situations: Sequence[Situation]) -> NDArray[Any]:
        """The situations as an array with a row for each."""

    @abstractmethod
    def _rank(self, situation: Situation, active: Mask) -> list[Candidate]:
        """Up to MAX_GUESSES answers, best first, judged on the active demonstrations alone."""
