"""Finds the listed word that a mistyped one was meant to be."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from reasoning.parsing.words.forms import frequencies, is_english
from reasoning.parsing.words.splitting import stem

_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


class Typos:
    def __init__(self, course: set[str], grammar: set[str], other_words: Iterable[str]) -> None:
        """`grammar` holds the words of the `course` too, and those win a tie."""
        self._course = course
        self._choices = sorted(grammar | {word for word in other_words if word.isalpha()})
        self._stems = {stem(word) for word in self._choices}
        self._by_consonants: dict[str, list[str]] = defaultdict(list)
        for word in sorted(grammar):
            self._by_consonants[_consonants(word)].append(word)

    def is_listed(self, text: str) -> bool:
        return stem(text) in self._stems

    def meant(self, text: str) -> str | None:
        return (
            self._unstretched(text)
            or self._nearest(text)
            or self._inflected(text)
            or self._with_vowels(text)
        )

    def _unstretched(self, text: str) -> str | None:
        """As in "huuuge"."""
        runs = [(letter, len(list(run))) for letter, run in groupby(text)]
        forms = ("".join(letter * min(count, most) for letter, count in runs) for most in (2, 1))
        return next(filter(self.is_listed, forms), None)

    def _with_vowels(self, text: str) -> str | None:
        """The word that "lqdty" or "lrg" is short for."""
        alike = self._by_consonants.get(_consonants(text), ())
        longer = [word for word in alike if LCSseq.similarity(text, word) == len(text)]
        own = [word for word in longer if word in self._course]
        return max(own or longer, key=lambda word: frequencies().get(word, 0), default=None)

    def _inflected(self, text: str) -> str | None:
        """Forms such as "exceeding" are not listed, so a swapped or a stray letter is undone."""
        swapped = (
            text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(len(text) - 1)
        )
        shortened = (text[:at] + text[at + 1 :] for at in range(len(text)))
        forms = filter(is_english, chain(swapped, shortened)) if len(text) > 5 else ()
        return next(filter(self.is_listed, forms), None)

    def _nearest(self, text: str) -> str | None:
        limit = 2 if len(text) > 6 and text not in frequencies() else 1
        for form in dict.fromkeys([text, text.removesuffix("s")]):
            near = process.extract(
                form, self._choices, scorer=OSA.distance, score_cutoff=limit, limit=None
            )
            ranked = sorted(
                (distance, not is_fumble(form, word), word not in self._course, word)
                for word, distance, _ in near
                if _is_likely_slip(form, word, distance)
            )
            best = [rank[-1] for rank in ranked if rank[:-1] == ranked[0][:-1]]
            if best and best[0] in self._course and len({stem(word) for word in best}) > 1:
                return None
            if best:
                return max(best, key=lambda word: frequencies().get(word, 0))
        return None


def _consonants(word: str) -> str:
    return word[0] + "".join(letter for letter, _ in groupby(word[1:]) if letter not in "aeiou")


def _is_likely_slip(typed: str, word: str, distance: float) -> bool:
    if len(typed) <= 3:
        return len(word) > 2 and is_fumble(typed, word) and typed[0] in word
    return distance < 2 or typed[0] == word[0]


def is_fumble(typed: str, word: str) -> bool:
    """Whether fingers explain it: letters swapped, doubled or dropped, or a neighbouring key."""
    if set(typed) <= set(word):
        return len(typed) != len(word) or sorted(typed) == sorted(word)
    wrong = [hit + meant for hit, meant in zip(typed, word, strict=False) if hit != meant]
    is_near = len(wrong) == 1 and (wrong[0] in _KEYBOARD or wrong[0][::-1] in _KEYBOARD)
    return len(typed) == len(word) and is_near
