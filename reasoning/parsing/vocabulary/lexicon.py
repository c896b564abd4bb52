"""Tags the words of a message with what English and the course's dictionary know of them."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process
from spacy.lang.en.stop_words import STOP_WORDS

from reasoning.course import Course
from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.english.grammar import LOOSE_ROLES, ROLES
from reasoning.parsing.english.numerals import NUMBER_WORDS
from reasoning.parsing.english.requests import REQUEST_WORDS
from reasoning.parsing.english.thesaurus import abbreviations, paraphrases
from reasoning.parsing.english.units import UNIT_WORDS
from reasoning.parsing.terms import Role, Term
from reasoning.parsing.vocabulary.dictionary import Dictionary
from reasoning.parsing.vocabulary.naming import GENERIC, content
from reasoning.parsing.words.forms import is_english
from reasoning.parsing.words.phrases import Found, PhraseBook, expand, stretches
from reasoning.parsing.words.spelling import Speller
from reasoning.parsing.words.splitting import CONTRACTIONS, Word, rewritten, split

ALIKE = 70
"""The similarity, out of 100, from which an unknown word is offered as a guess at a name."""


class Lexicon:
    def __init__(self, course: Course, columns: Columns) -> None:
        known = Dictionary(course, columns)
        self.name_words, self.bags = known.name_words, known.bags
        self.yes_or_no = {key for key, column in columns.items() if column.yes is not None}
        self._short_names = sorted(word for bag in self.bags if len(bag) == 1 for word in bag)
        self._book = PhraseBook(known.entries)
        general = paraphrases({word for phrase in known.phrases for word in phrase})
        if not course.spec.has_synonyms:
            general = {**abbreviations(known.phrases, known.entries), **general}
        self._rewrites = PhraseBook({**general, **known.same_words.entries})
        usual = expand(", ".join([*ROLES.values(), *LOOSE_ROLES.values()]))
        variants = [text for texts in course.spec.same_words.values() for text in texts]
        self._speller = Speller(
            english=[*(tuple(text.split()) for text in [*usual, *NUMBER_WORDS]), *general],
            course=known.phrases | {tuple(text.lower().split()) for text in variants},
            other_words=[*CONTRACTIONS, "the", *REQUEST_WORDS, *UNIT_WORDS],
            any_form=not course.spec.has_synonyms,
        )

    def coverage(self, term: Term) -> float:
        """The largest share of a name's telling words that the term holds."""
        words = content(term.stems)
        names = (self.name_words[key] - GENERIC or self.name_words[key] for key in term.attributes)
        return max((len(words & name) / max(len(name), 1) for name in names), default=0)

    def has_words(self, attribute: str, words: frozenset[str]) -> bool:
        """Whether one of the attribute's names holds all these words."""
        return any(attribute in keys and words <= bag for bag, keys in self.bags.items())

    def resembling(self, word: str) -> tuple[str, ...]:
        """The attributes whose one-word name is like this word, though not its typo."""
        near = process.extractOne(word, self._short_names, scorer=fuzz.ratio, score_cutoff=ALIKE)
        return self.bags[frozenset([near[0]])] if near else ()

    def words(self, text: str) -> list[Word]:
        return self._speller.mend(split(text))

    def tag(self, words: Sequence[Word], learned: Sequence[Found[Term]]) -> list[Term]:
        """Every word ends up in one term. The phrases in `learned` come before all others."""
        terms: list[Term] = []
        for stretch, meaning in stretches(words, learned):
            terms += [_placed(meaning, stretch)] if meaning else self._tag(stretch)
        return terms

    def _tag(self, words: Sequence[Word]) -> list[Term]:
        words = rewritten(words, self._rewrites)
        terms: list[Term] = []
        for stretch, meaning in stretches(words, self._book.find([word.stem for word in words])):
            terms += [_placed(meaning, stretch)] if meaning else map(_unlisted, stretch)
        return terms


def _placed(meaning: Term, words: Sequence[Word]) -> Term:
    return meaning.but(
        stems=tuple(word.stem for word in words),
        start=words[0].start,
        end=words[-1].end,
        definite=words[0].definite,
        guessed=any(word.guessed for word in words),
    )


def _unlisted(word: Word) -> Term:
    is_adverb = word.text.endswith("ly") and len(word.text) > 5
    is_scrap = not word.text[-1].isalnum() or (word.text.isalpha() and len(word.text) < 3)
    role = Role.FILLER if is_adverb or is_scrap or word.text in STOP_WORDS else Role.UNKNOWN
    return Term(
        role,
        (word.stem,),
        word.start,
        word.end,
        definite=word.definite,
        verbal=word.text.endswith(("ed", "ing", "s")),
        nominal=is_english(word.text),
    )
