"""Mends typos, and maps a student's forms of words onto the course's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA, Prefix
from spacy.lang.en.stop_words import STOP_WORDS

from reasoning.parsing.words.forms import LONGEST_WORD, are_related, frequencies, is_english
from reasoning.parsing.words.phrases import Phrase
from reasoning.parsing.words.splitting import MAX_REMEMBERED_WORDS, Word, stem
from reasoning.parsing.words.typos import Typos, is_fumble

_NEGATIVE_PREFIXES = ("un", "non", "in", "im", "dis", "ab", "ir")
MOST_PIECES = 4


class Speller:
    """A real word is left alone, lest "debate" become "debt", unless it completes a name."""

    def __init__(
        self,
        english: Iterable[Phrase],
        course: Iterable[Phrase],
        other_words: Iterable[str],
        *,
        any_form: bool,
    ) -> None:
        """With `any_form`, for a course that lists no synonyms, "smoker" will do for "smoking"."""
        phrases, usual = list(course), list(english)
        self._any_form = any_form
        self._course = {word for phrase in phrases for word in phrase if word.isalpha()}
        self._course_stems = {stem(word) for word in self._course}
        self._endings = {word[cut:] for word in self._course for cut in range(1, len(word))}
        self._acronyms = {w for w in self._course if any_form and w[2:] and not is_english(w)}
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._course):
            self._by_opening[word[:3]].append(word)

        # Which words stand side by side in a phrase.
        self._pairs = {pair for phrase in phrases for pair in pairwise(phrase)}
        self._glued = {
            stem("".join(pair)): " ".join(pair)
            for pair in sorted({*self._pairs, *(pair for text in usual for pair in pairwise(text))})
            if len(pair[0]) > 1 and len(pair[1]) > 1
        }
        self._after: dict[str, set[str]] = defaultdict(set)
        self._before: dict[str, set[str]] = defaultdict(set)
        for left, right in self._pairs:
            self._after[stem(left)].add(right)
            self._before[stem(right)].add(left)

        # "Special" is known only from "nothing special", so it may still be the course's "spec".
        grammar = self._course | {word for phrase in usual for word in phrase if word.isalpha()}
        in_idioms = grammar - self._course - {phrase[0] for phrase in usual if not phrase[1:]}
        self._known = {stem(word) for word in grammar}
        self._known -= {stem(word) for word in in_idioms if word[4:] and self._other_form(word)}

        self._typos = Typos(self._course, grammar, other_words)
        self._respell = lru_cache(maxsize=MAX_REMEMBERED_WORDS)(self._respelling)
        frequencies()  # Loaded now, so that no student waits for it.

    def mend(self, words: Sequence[Word]) -> list[Word]:
        mended: list[Word] = []
        words = self._rejoined(self._abbreviated(words) if self._acronyms else words)
        for index, word in enumerate(words):
            if word.stem in self._known or not word.text.isalpha() or len(word.text) > LONGEST_WORD:
                mended.append(word)
                continue
            expected = self._after.get(mended[-1].stem, set()) if mended else set()
            if index + 1 < len(words):
                expected = expected | self._before.get(words[index + 1].stem, set())
            is_listed = self._typos.is_listed(word.text)
            text = (not is_listed and _completion(word.text, expected)) or self._respell(word.text)
            mended += word.respelled(text, guessed=True) if text else [word]
        return mended

    def _respelling(self, text: str) -> str | None:
        related = self._other_form(text) or self._negated(text)
        if is_english(text) or len(text) < 3 or self._typos.is_listed(text):
            return related
        near = self._glued.get(stem(text)) or self._typos.meant(text)
        if near in self._course:
            return near
        if near and not related and text[5:] and is_fumble(text, near):
            return near  # "Thusand" is not "thus and".
        return related or self._in_full(text) or self._unglued(text) or near

    def _in_full(self, text: str) -> str | None:
        """The course's word that was cut short, as "margin" is in "marg"."""
        alike = self._by_opening.get(text[:3], ())
        longer = [word for word in alike if word.startswith(text) and is_english(word)]
        return longer[0] if longer and all(word.startswith(longer[0]) for word in longer) else None

    def _rejoined(self, words: Sequence[Word]) -> list[Word]:
        """Turns "over time" into the course's "overtime", and "F F O" into "ffo"."""
        joined: list[Word] = []
        for word in words:
            joined.append(word)
            if word.text not in self._endings:
                continue
            for size in range(min(MOST_PIECES, len(joined)), 1, -1):
                pieces = [each.text for each in joined[-size:]]
                text = "".join(pieces)
                if text in self._course and self._is_broken(pieces):
                    first = joined[-size]
                    joined[-size:] = [Word(text, stem(text), first.start, word.end, first.definite)]
                    break
        return joined

    def _is_broken(self, pieces: Sequence[str]) -> bool:
        """Short words run together by chance, as "a" and "re" would, unless one is no word."""
        length = sum(map(len, pieces))
        has_scrap = any(len(piece) < 3 and piece not in STOP_WORDS for piece in pieces)
        is_phrase = self._pairs.issuperset(pairwise(pieces))
        return (length > 5 or (length > 2 and has_scrap)) and not is_phrase

    def _abbreviated(self, words: Sequence[Word]) -> list[Word]:
        """Turns "body mass index" into the course's "bmi"."""
        shortened: list[Word] = []
        for word in words:
            shortened.append(word)
            for size in (3, 4):
                run = shortened[-size:]
                initials = "".join(each.text[0] for each in run if len(each.text) > 2)
                is_new = sum(each.stem not in self._known for each in run) > 1
                if is_new and len(initials) == size and initials in self._acronyms:
                    whole = Word(initials, stem(initials), run[0].start, word.end, guessed=True)
                    shortened[-size:] = [whole]
        return shortened

    def _negated(self, text: str) -> str | None:
        if text.endswith("less") and text[:-4] in self._course:
            return f"no {text[:-4]}"
        for prefix in _NEGATIVE_PREFIXES:
            rest = text.removeprefix(prefix)
            if rest != text and len(rest) > 4 and stem(rest) in self._course_stems:
                return f"not {rest}"
        return None

    def _other_form(self, text: str) -> str | None:
        """Finds "specialization" for "specialized", "maint" for "maintenance" and the reverse."""
        alike = self._by_opening.get(text[:3], ()) if self._any_form else ()
        forms = [word for word in alike if are_related(text, word)]
        return max(forms, key=lambda word: Prefix.similarity(text, word), default=None)

    def _unglued(self, text: str) -> str | None:
        for cut in range(3, len(text) - 2):
            left, right = stem(text[:cut]), stem(text[cut:])
            if {left, right} <= self._known:
                return f"{text[:cut]} {text[cut:]}"
        return None


def _completion(text: str, expected: Iterable[str]) -> str | None:
    """The word of a name that the neighbours call for: "net sails", "currant ratio"."""
    if len(text) < 4:
        return None
    limit = 2 if len(text) > 4 else 1
    near = [
        (OSA.distance(text, word), word) for word in expected if word[:2] == text[:2] and word[3:]
    ]
    return min(near)[1] if near and min(near)[0] <= limit else None
