"""What English knows of a single word: whether it is one, and its relatives."""

from collections.abc import Mapping
from functools import cache

from rapidfuzz.distance import Prefix
from spellchecker import SpellChecker

from reasoning.parsing.words.phrases import word_list

LONGEST_WORD = 30
RARE = 100
"""A word seen fewer times in the dictionary's corpus ("hight") is more often a typo than meant."""

_ALTERNATIONS = [{"action", "ied"}, {"ption", "bed"}, {"ption", "be"}, {"ancy", "ied"}]
_ENDINGS = {
    "",
    *word_list("""
        e s y r er ers rs or ed d es ing al ial ness ment ion ation ity ic ive ous ance ence ent ant
        able ful ish ly ce cy t le ility ied ies ize ized ization led ling ler lers ese an ean
        ian
    """),
}


@cache
def frequencies() -> Mapping[str, int]:
    return dict(SpellChecker().word_frequency.dictionary)


def is_english(word: str) -> bool:
    return frequencies().get(word, 0) >= RARE


def are_related(text: str, word: str) -> bool:
    shared = Prefix.similarity(text, word)
    if shared == len(word) and not is_english(word):
        return True
    if shared == len(text) and shared > 3 and (not is_english(text) or len(word) >= 2 * shared):
        return True
    endings = {text[shared:], word[shared:]}
    if shared > 4 and endings in _ALTERNATIONS:
        return True
    return shared > 7 or (shared > 3 and endings <= _ENDINGS)


def unglue(word: str) -> str:
    """Splits a column's name such as "sepallength" into two English words, if it is that."""
    if word in frequencies() or len(word) > LONGEST_WORD:
        return word
    cuts = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2)]
    scored = [(min(frequencies().get(half, 0) for half in cut), cut) for cut in cuts]
    frequency, halves = max(scored, default=(0, (word,)))
    return " ".join(halves) if frequency >= RARE / 2 and len(word) > 6 else word
