"""Mends typos, and maps a student's forms of words onto the course's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq, Prefix
from spacy.lang.en.stop_words import STOP_WORDS

from reasoning.parsing.english import NEGATIVE_PREFIXES
from reasoning.parsing.forms import LONGEST_WORD, are_related, frequencies, is_english
from reasoning.parsing.phrases import Phrase
from reasoning.parsing.words import MAX_REMEMBERED_WORDS, Word, stem

_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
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
        self._course = {word for phrase in phrases for word in phrase if word.isalpha()}
        self._endings = {word[cut:] for word in self._course for cut in range(1, len(word))}
        self._course_stems = {stem(word) for word in self._course}
        grammar = self._course | {word for phrase in usual for word in phrase if word.isalpha()}
        self._known = {stem(word) for word in grammar}
        # "Special" is known only from "nothing special", so it may still be the course's "spec".
        in_idioms = grammar - self._course - {phrase[0] for phrase in usual if not phrase[1:]}
        self._choices = sorted(grammar | {word for word in other_words if word.isalpha()})
        self._spelled = {stem(word) for word in self._choices}
        self._pairs = {pair for phrase in phrases for pair in pairwise(phrase)}
        self._glued = {
            stem("".join(pair)): " ".join(pair)
            for pair in sorted({*self._pairs, *(pair for text in usual for pair in pairwise(text))})
            if len(pair[0]) > 1 and len(pair[1]) > 1
        }
        self._acronyms = {w for w in self._course if any_form and w[2:] and not is_english(w)}
        self._any_form = any_form
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._course):
            self._by_opening[word[:3]].append(word)
        self._by_consonants: dict[str, list[str]] = defaultdict(list)
        for word in sorted(grammar):
            self._by_consonants[_consonants(word)].append(word)
        self._after: dict[str, set[str]] = defaultdict(set)
        self._before: dict[str, set[str]] = defaultdict(set)
        for left, right in self._pairs:
            self._after[stem(left)].add(right)
            self._before[stem(right)].add(left)
        self._known -= {stem(word) for word in in_idioms if word[4:] and self._other_form(word)}
        self._respell = lru_cache(maxsize=MAX_REMEMBERED_WORDS)(self._respelling)
        frequencies()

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
            is_listed = word.stem in self._spelled
            text = (not is_listed and _completion(word.text, expected)) or self._respell(word.text)
            mended += word.respelled(text, guessed=True) if text else [word]
        return mended

    def _respelling(self, text: str) -> str | None:
        related = self._other_form(text) or self._negated(text)
        if is_english(text) or len(text) < 3 or stem(text) in self._spelled:
            return related
        near = self._glued.get(stem(text)) or self._unstretched(text) or self._nearest(text)
        near = near or self._inflected(text) or self._with_vowels(text)
        if near in self._course:
            return near
        if near and not related and text[5:] and _is_fumble(text, near):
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
        for prefix in NEGATIVE_PREFIXES:
            rest = text.removeprefix(prefix)
            if rest != text and len(rest) > 4 and stem(rest) in self._course_stems:
                return f"not {rest}"
        return None

    def _other_form(self, text: str) -> str | None:
        """Finds "specialization" for "specialized", "maint" for "maintenance" and the reverse."""
        alike = self._by_opening.get(text[:3], ()) if self._any_form else ()
        forms = [word for word in alike if are_related(text, word)]
        return max(forms, key=lambda word: Prefix.similarity(text, word), default=None)

    def _unstretched(self, text: str) -> str | None:
        runs = [(letter, len(list(run))) for letter, run in groupby(text)]
        forms = ("".join(letter * min(count, most) for letter, count in runs) for most in (2, 1))
        return next((form for form in forms if stem(form) in self._spelled), None)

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
        return next((form for form in forms if stem(form) in self._spelled), None)

    def _nearest(self, text: str) -> str | None:
        limit = 2 if len(text) > 6 and text not in frequencies() else 1
        for form in dict.fromkeys([text, text.removesuffix("s")]):
            near = process.extract(
                form, self._choices, scorer=OSA.distance, score_cutoff=limit, limit=None
            )
            ranked = sorted(
                (distance, not _is_fumble(form, word), word not in self._course, word)
                for word, distance, _ in near
                if _is_likely_slip(form, word, distance)
            )
            best = [rank[-1] for rank in ranked if rank[:-1] == ranked[0][:-1]]
            if best and best[0] in self._course and len({stem(word) for word in best}) > 1:
                return None
            if best:
                return max(best, key=lambda word: frequencies().get(word, 0))
        return None

    def _unglued(self, text: str) -> str | None:
        for cut in range(3, len(text) - 2):
            left, right = stem(text[:cut]), stem(text[cut:])
            if {left, right} <= self._known:
                return f"{text[:cut]} {text[cut:]}"
        return None


def _consonants(word: str) -> str:
    return word[0] + "".join(letter for letter, _ in groupby(word[1:]) if letter not in "aeiou")


def _is_likely_slip(typed: str, word: str, distance: float) -> bool:
    if len(typed) <= 3:
        return len(word) > 2 and _is_fumble(typed, word) and typed[0] in word
    return distance < 2 or typed[0] == word[0]


def _is_fumble(typed: str, word: str) -> bool:
    """Whether fingers explain it: letters swapped, doubled or dropped, or a neighbouring key."""
    if set(typed) <= set(word):
        return len(typed) != len(word) or sorted(typed) == sorted(word)
    wrong = [hit + meant for hit, meant in zip(typed, word, strict=False) if hit != meant]
    is_near = len(wrong) == 1 and (wrong[0] in _KEYBOARD or wrong[0][::-1] in _KEYBOARD)
    return len(typed) == len(word) and is_near


def _completion(text: str, expected: Iterable[str]) -> str | None:
    """The word of a name that the neighbours call for: "net sails", "currant ratio"."""
    if len(text) < 4:
        return None
    limit = 2 if len(text) > 4 else 1
    near = [
        (OSA.distance(text, word), word) for word in expected if word[:2] == text[:2] and word[3:]
    ]
    return min(near)[1] if near and min(near)[0] <= limit else None
