"""Joins English to one course's dictionary, and tags a message's words with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from spacy.lang.en.stop_words import STOP_WORDS

from reasoning.course import Attribute, Course, Label
from reasoning.parsing import english
from reasoning.parsing.columns import Column
from reasoning.parsing.numbers import NUMBER_WORDS
from reasoning.parsing.phrases import Found, Phrase, PhraseBook, expand
from reasoning.parsing.spelling import Speller, is_english, unglue
from reasoning.parsing.terms import ADJECTIVES, Role, Term
from reasoning.parsing.words import Word, split, stem, stems
from reasoning.reasons import Reason

SHORT_LABEL = 3
"""A class or category of up to this many words may be called by any word that only it has."""

_SAID = {
    "high": ("high", None),
    "low": ("low", None),
    "positive": (">", 0.0),
    "negative": ("<", 0.0),
}
GENERIC = frozenset(
    stems("number level total amount type status count score rate value size num no")
)
_GIVE_WAY = {Role.UNKNOWN, Role.UNIT, Role.NOUN, Role.ROWS}
_GLUE = frozenset(
    {"of", "to", "in", "on", "and", "per", "is", "has", "ever", "for", "by", "at", "from", "/"}
)


@cache
def _english() -> dict[Phrase, Term]:
    entries = {
        stems(phrase): Term(role) for role, text in english.ROLES.items() for phrase in expand(text)
    }
    answers = {(word,): Term(Role.VALUE, shy=True) for word in stems("yes true false")}
    return {**entries, **answers, (",",): Term(Role.COMMA)}


def content(words: Iterable[str]) -> frozenset[str]:
    return frozenset(words) - _GLUE


class Lexicon:
    def __init__(self, course: Course, columns: Mapping[str, Column], other_words: Iterable[str]):
        spec = course.spec
        self._phrases: set[Phrase] = set()
        self._entries = dict(_english())
        self._rewrites = PhraseBook(
            {
                stems(variant) + dot: " ".join(word.text for word in split(usual))
                for usual, variants in spec.same_words.items()
                for variant, dot in product(variants, [(), (".",)])
                if not dot or usual.startswith(variant) or not is_english(variant)
            }
        )
        self.name_words: dict[str, frozenset[str]] = {}
        """The words of each attribute's own name."""
        self.bags: dict[frozenset[str], tuple[str, ...]] = defaultdict(tuple)
        """The attributes that these words name, in whatever order."""
        self.yes_or_no = {key for key, column in columns.items() if column.yes is not None}
        for key, attribute in spec.attributes.items():
            self._add_attribute(key, attribute)
        for column in columns.values():
            self._add_categories(column)
        self._add_course(course)
        for key, words in self.name_words.items():
            self._add_parts(key, words)
        for role, templates in english.LOOSE_ROLES.items():
            for phrase in expand(templates):
                self._entries.setdefault(stems(phrase), Term(role))

        own = {word for phrase in self._phrases for word in phrase}
        paraphrases = _paraphrases(own)
        self._rewrites = PhraseBook({**paraphrases, **self._rewrites.entries})
        self._book = PhraseBook(self._entries)
        usual = [
            phrase
            for templates in [*english.ROLES.values(), *english.LOOSE_ROLES.values()]
            for phrase in expand(templates)
        ]
        variants = [variant for variants in spec.same_words.values() for variant in variants]
        self._speller = Speller(
            english=[*(tuple(text.split()) for text in [*usual, *NUMBER_WORDS]), *paraphrases],
            course=self._phrases | {tuple(variant.lower().split()) for variant in variants},
            other_words=[word for text in other_words for word in text.split()],
            any_form=not any(attribute.synonyms for attribute in spec.attributes.values()),
        )

    def coverage(self, term: Term) -> float:
        """The largest share of a name's telling words that the term holds."""
        words = content(term.stems)
        names = (self.name_words[key] - GENERIC or self.name_words[key] for key in term.attributes)
        return max((len(words & name) / max(len(name), 1) for name in names), default=0)

    def words(self, text: str) -> list[Word]:
        return self._speller.mend(split(text))

    def tag(self, words: Sequence[Word], learned: Sequence[Found[Term]] = ()) -> list[Term]:
        """Every word ends up in one term. The phrases in `learned` come before all others."""
        terms: list[Term] = []
        done = 0
        for phrase in learned:
            terms += self._tag(words[done : phrase.start])
            terms.append(_placed(phrase.meaning, words[phrase.start : phrase.end]))
            done = phrase.end
        return terms + self._tag(words[done:])

    def _tag(self, words: Sequence[Word]) -> list[Term]:
        words = self._rewritten(words)
        terms: list[Term] = []
        done = 0
        for found in self._book.find([word.stem for word in words]):
            terms += [_unlisted(word) for word in words[done : found.start]]
            terms.append(_placed(found.meaning, words[found.start : found.end]))
            done = found.end
        return terms + [_unlisted(word) for word in words[done:]]

    def _rewritten(self, words: Sequence[Word]) -> list[Word]:
        rewritten: list[Word] = []
        done = 0
        for found in self._rewrites.find([word.stem for word in words]):
            first, last = words[found.start], words[found.end - 1]
            whole = Word("", "", first.start, last.end, first.definite, first.guessed)
            rewritten += [*words[done : found.start], *whole.respelled(found.meaning)]
            done = found.end
        return [*rewritten, *words[done:]]

    def _key(self, text: str) -> Phrase:
        words = self._rewritten(split(text) or [Word(text.lower(), text.lower(), 0, 0)])
        self._phrases.add(tuple(word.text for word in words))
        return tuple(word.stem for word in words)

    def _entry(self, phrase: Phrase) -> Term:
        return self._entries.get(phrase, Term(Role.UNKNOWN))

    def _name(self, phrase: Phrase, **senses: tuple[object, ...]) -> None:
        entry = self._entry(phrase)
        added = {
            sense: tuple(dict.fromkeys(getattr(entry, sense) + new))
            for sense, new in senses.items()
        }
        self._entries[phrase] = entry.but(role=Role.NAME, **added)

    def _add_attribute(self, key: str, attribute: Attribute) -> None:
        name = " ".join(unglue(word.text) for word in split(attribute.name))
        if attribute.synonyms or not name:
            name = attribute.name
        self.name_words[key] = content(self._key(name))
        for text in [name, attribute.name, key, *attribute.synonyms, *_short_forms(name)]:
            phrase = self._key(text)
            self._name(phrase, attributes=(key,))
            if key not in self.bags[content(phrase)]:
                self.bags[content(phrase)] += (key,)
        for text in attribute.change_in:
            self._name(self._key(text), changes=(key,))
        for saying, texts in attribute.sayings.items():
            for text in expand(", ".join(texts)):
                reason = Reason(key, *_SAID[saying])  # type: ignore[arg-type]
                self._name(self._key(text), attributes=(key,), sayings=(reason,))
        for phrase in map(self._key, attribute.cues):
            entry = self._entry(phrase)
            role = entry.role if entry.role is Role.NAME else Role.CUE
            self._entries[phrase] = entry.but(role=role, cues=(*entry.cues, key))

    def _add_categories(self, column: Column) -> None:
        labels = {name: column.spec.values.get(name, Label()) for name in column.categories}
        if sorted(name.lower() for name in labels) == ["f", "m"]:
            sexes = {"f": "female", "m": "male"}
            labels = {name: Label(name=sexes[name.lower()]) for name in labels}
        for category, phrase, shy in self._label_phrases(labels, self.name_words[column.id]):
            entry = self._entry(phrase)
            values = tuple(dict.fromkeys([*entry.values, Reason(column.id, "=", category)]))
            if entry.role in _GIVE_WAY | {Role.FILLER, Role.HAVE, Role.TARGET}:
                shy |= entry.role in {Role.FILLER, Role.HAVE, Role.TARGET}
                shy |= len("".join(phrase)) < 3
                entry = entry.but(role=Role.VALUE, shy=shy)
            self._entries[phrase] = entry.but(values=values)

    def _add_course(self, course: Course) -> None:
        spec = course.spec
        for role, texts in [
            (Role.NOUN, [spec.noun, spec.plural]),
            (Role.TARGET, [spec.target_name or spec.target]),
            (Role.ABSENT, spec.absent),
            (Role.FILLER, spec.ignored),
        ]:
            for phrase in map(self._key, texts):
                if self._entry(phrase).role not in {Role.NAME, Role.VALUE, Role.ROWS}:
                    self._entries[phrase] = Term(role)
        for label, phrase, shy in self._label_phrases(spec.classes, frozenset()):
            entry = self._entry(phrase)
            if not shy and entry.role in _GIVE_WAY | {Role.FILLER}:
                entry = entry.but(role=Role.CLASS)
            if not shy and entry.role in ADJECTIVES | {Role.CLASS, Role.VALUE}:
                self._entries[phrase] = entry.but(label=label)

    def _add_parts(self, key: str, words: frozenset[str]) -> None:
        for word in sorted(words):
            entry = self._entry((word,))
            if entry.role is not Role.NAME:
                gives_way = entry.role in _GIVE_WAY - {Role.NOUN} and not word[0].isdigit()
                role = Role.PART if gives_way else entry.role
                self._entries[word,] = entry.but(role=role, attributes=(*entry.attributes, key))

    def _label_phrases(
        self, labels: Mapping[str, Label], name: frozenset[str]
    ) -> Iterator[tuple[str, Phrase, bool]]:
        """The ways to say each class or category, and whether they are too common to stand alone."""
        keys = {label: self._key(label) for label in labels}
        counts = Counter(word for phrase in keys.values() for word in set(phrase))
        for label, phrase in keys.items():
            pieces = label.split("/") if "/" in label else []
            is_very = label[:1] == "v" and english.role_of(label[1:]) in ADJECTIVES
            pieces += [f"very {label[1:]}"] * is_very
            for text in [label, labels[label].name, *labels[label].synonyms, *pieces]:
                if text.strip() and not _is_numeric(self._key(text)):
                    yield label, self._key(text), False
            if len(phrase) == 1 or _is_numeric(phrase) or {"no", "not", "non"} & set(phrase):
                continue
            for word in phrase:
                is_own = counts[word] == 1 and word not in name and word.isalpha() and word[2:]
                if is_own and self._entry((word,)).role in ADJECTIVES | {Role.UNKNOWN, Role.VALUE}:
                    yield label, (word,), len(phrase) > SHORT_LABEL


def _is_numeric(phrase: Phrase) -> bool:
    """Categories such as "2" and ">= 7 years" are read as numbers, not matched as words."""
    words = [
        word for word in phrase if word.isalpha() and word not in {"year", "years", "to", "or"}
    ]
    return any(word[-1].isdigit() for word in phrase) and set(words) <= {"more", "less", "plus"}


def _short_forms(name: str) -> Iterator[str]:
    """A name's glued form and its initials, unless they spell something else."""
    words = [word.text for word in split(name)]
    if len(words) > 1:
        initials = "".join(word[0] for word in words if word not in _GLUE)
        for form in ["".join(words), initials]:
            if form.isalpha() and form[1:] and not is_english(form) and (form,) not in _english():
                yield form


def _paraphrases(own: set[str]) -> dict[Phrase, str]:
    """Rewrites general English into the words that this course uses."""
    used = {stem(word) for word in own}
    rewrites: dict[Phrase, str] = {}
    for group in english.THESAURUS.split(","):
        if usual := next((word for word in group.split() if stem(word) in used), None):
            rewrites |= {(stem(word),): usual for word in group.split()}
    qualities = {
        word: {"higher": f"{word[:-4]}er", "high": word[:-4]}
        for word in own
        if word.endswith("ness")
    }
    for measure, forms in {**qualities, **english.MEASURES}.items():
        if stem(measure) in used:
            for degree, texts in forms.items():
                rewrites |= {stems(text): f"{degree} {measure}" for text in expand(texts)}
    return {
        phrase: text
        for phrase, text in rewrites.items()
        if phrase[1:] or (phrase[0] not in used and phrase[0] not in _KEEP)
    }


_KEEP = frozenset({"mean", "percent", "pct", "year", "years"})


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
    verbal = word.text.endswith(("ed", "ing", "s"))
    return Term(role, (word.stem,), word.start, word.end, definite=word.definite, verbal=verbal)
