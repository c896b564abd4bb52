"""Which requests a message may be making, and how surely."""

from collections.abc import Sequence

from reasoning.parsing.english.requests import POLITE, REQUESTS
from reasoning.parsing.reading import Guess, Intent
from reasoning.parsing.words.phrases import PhraseBook, expand
from reasoning.parsing.words.splitting import Word, stems

SURE = 0.6
"""A request is taken as meant from this confidence up, and offered as a guess below it."""

# What each stray word costs a request: least after a phrase or a telling word, most after "pass".
_TELLING, _SUGGESTIVE, _COMMON = 0.12, 0.3, 0.8
_COSTS = {
    **dict.fromkeys(stems("next another help"), _SUGGESTIVE),
    **dict.fromkeys(
        stems("""
            exception outlier hint clue tip nudge pointer suggestion advice guidance stuck skip idk
            dunno stumped clueless foggiest baffled unsure thanks hello lol haha brb fun
        """),
        _TELLING,
    ),
}
_REQUESTS = PhraseBook(
    {stems(phrase): intent for intent, text in REQUESTS.items() for phrase in expand(text)}
)


def rank_requests(words: Sequence[Word]) -> list[Guess]:
    """Each request that the words hold, surer the more of the message it accounts for."""
    found = _REQUESTS.find([word.stem for word in words])
    covered = {index for phrase in found for index in range(phrase.start, phrase.end)}
    stray = sum(
        word.stem not in POLITE.stems and word.text.isalnum() and index not in covered
        for index, word in enumerate(words)
    )
    best: dict[Intent, float] = {}
    for phrase in found:
        is_phrase = phrase.end - phrase.start > 1
        cost = _TELLING if is_phrase else _COSTS.get(words[phrase.start].stem, _COMMON)
        is_reply = phrase.meaning in {"yes", "no", "more_examples"} and not is_phrase
        others = stray + (len(covered) > phrase.end - phrase.start and is_reply)
        confidence = 1 / (1 + others * cost)
        best[phrase.meaning] = max(best.get(phrase.meaning, 0), round(confidence, 2))
    order = list(REQUESTS)
    ranked = sorted(best, key=lambda intent: (best[intent] < SURE, order.index(intent)))
    return [Guess(intent, best[intent]) for intent in ranked]
