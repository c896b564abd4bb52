"""Finds the phrases that an instructor has taught."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.terms import Role, Term
from reasoning.parsing.vocabulary.lexicon import Lexicon
from reasoning.parsing.words.phrases import Found, Phrase
from reasoning.parsing.words.splitting import Word
from reasoning.reasons import Reason

MAX_LEARNED_PHRASES = 4096
"""How many learned phrases are kept ready, over all classes."""


class LearnedPhrases:
    """They differ from class to class and day to day, so they are looked up, not compiled."""

    def __init__(self, lexicon: Lexicon, columns: Columns) -> None:
        self._lexicon = lexicon
        self._columns = columns
        self._phrase = lru_cache(maxsize=MAX_LEARNED_PHRASES)(self._stems)

    def find(
        self, words: Sequence[Word], learned: Mapping[str, tuple[Reason, ...]]
    ) -> list[Found[Term]]:
        phrases = {
            self._phrase(text): reasons
            for text, reasons in learned.items()
            if reasons and all(reason.attribute in self._columns for reason in reasons)
        }
        lengths: dict[str, set[int]] = {}
        for phrase in filter(None, phrases):
            lengths.setdefault(phrase[0], set()).add(len(phrase))
        stems = tuple(word.stem for word in words)
        found: list[Found[Term]] = []
        for start, stem in enumerate(stems):
            sizes = [n for n in lengths.get(stem, ()) if stems[start : start + n] in phrases]
            if sizes and (not found or found[-1].end <= start):
                end = min(start + max(sizes), len(stems))
                reasons = phrases[stems[start:end]]
                keys = (reasons[0].attribute,) if len(reasons) == 1 else ()
                found.append(Found(start, end, Term(Role.NAME, attributes=keys, sayings=reasons)))
        return found

    def _stems(self, phrase: str) -> Phrase:
        stems = [word.stem for word in self._lexicon.words(phrase)]
        while stems and not stems[-1][-1].isalnum() and stems[-1] != "%":
            stems.pop()
        return tuple(stems)
