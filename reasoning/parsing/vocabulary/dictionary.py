"""Compiles English and one course's dictionary into a single table of phrases."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from functools import cache
from itertools import product, takewhile

from reasoning.course import Attribute, Course, CourseSpec, Label
from reasoning.course.spec import Saying
from reasoning.parsing.attributes.columns import Column, Columns
from reasoning.parsing.english.grammar import LOOSE_ROLES, ROLES, role_of
from reasoning.parsing.reasons import unique
from reasoning.parsing.terms import ADJECTIVES, Role, Term, roles
from reasoning.parsing.vocabulary.naming import content, is_numeral, label_pieces, short_forms
from reasoning.parsing.words.forms import is_english, unglue
from reasoning.parsing.words.phrases import Phrase, PhraseBook, expand
from reasoning.parsing.words.splitting import rewritten, split, stems
from reasoning.reasons import Comparison, Degree, Reason

SHORT_LABEL = 3
"""A class or category of up to this many words may be called by any word that only it has."""

_SAID: dict[Saying, tuple[Comparison | Degree, float | None]] = {
    "high": ("high", None),
    "low": ("low", None),
    "positive": (">", 0.0),
    "negative": ("<", 0.0),
}
_ECHOES: dict[str, Comparison] = {":": "=", "other than": "!="}
_GIVE_WAY = roles("UNKNOWN UNIT NOUN ROWS")
"""The roles that a word loses when the course has a use of its own for it."""


@cache
def _english() -> dict[Phrase, Term]:
    entries = {stems(phrase): Term(role) for role, text in ROLES.items() for phrase in expand(text)}
    answers: dict[Phrase, Term] = {
        (word,): Term(Role.VALUE, shy=True) for word in stems("yes true false")
    }
    return {**entries, **answers, (",",): Term(Role.COMMA)}


class Dictionary:
    def __init__(self, course: Course, columns: Columns) -> None:
        self.entries = dict(_english())
        self.same_words = _same_words(course.spec)
        self.phrases: set[Phrase] = set()
        """The course's own phrases, as they are spelled."""
        self.name_words: dict[str, frozenset[str]] = {}
        """The words of each attribute's own name."""
        self.bags: dict[frozenset[str], tuple[str, ...]] = {}
        """The attributes that these words name, in whatever order."""
        attributes = course.spec.attributes
        names = {self._key(text) for key, each in attributes.items() for text in (key, each.name)}
        for key, attribute in attributes.items():
            self._add_attribute(key, attribute, names)
        for column in columns.values():
            self._add_categories(column)
        for column in columns.values():
            self._add_families(column)
        self._add_course(course)
        for key, words in self.name_words.items():
            self._add_parts(key, words, is_bare=not course.spec.has_synonyms)
        for role, templates in LOOSE_ROLES.items():
            for phrase in expand(templates):
                self.entries.setdefault(stems(phrase), Term(role))

    def _key(self, text: str) -> Phrase:
        """The stems under which a text is entered. Its spelling is kept for mending typos."""
        words = rewritten(split(text), self.same_words)
        self.phrases.add(tuple(word.text for word in words))
        return tuple(word.stem for word in words)

    def _entry(self, phrase: Phrase) -> Term:
        return self.entries.get(phrase, Term(Role.UNKNOWN))

    def _name(self, phrase: Phrase, **senses: tuple[object, ...]) -> None:
        entry = self._entry(phrase)
        added = {sense: unique(getattr(entry, sense) + new) for sense, new in senses.items()}
        self.entries[phrase] = entry.but(role=Role.NAME, **added)

    def _add_attribute(self, key: str, attribute: Attribute, names: Set[Phrase]) -> None:
        """A synonym cannot take any of the attributes' `names` from its owner."""
        name = " ".join(unglue(word.text) for word in split(attribute.name))
        if attribute.synonyms or not name:
            name = attribute.name
        name = name.removesuffix(" or not")
        self.name_words[key] = content(self._key(name))
        short = [form for form in short_forms(name) if (form,) not in _english()]
        synonyms = [text for text in attribute.synonyms if self._key(text) not in names]
        for text in [name, attribute.name, key, key.lower(), *synonyms, *short]:
            phrase = self._key(text)
            self._name(phrase, attributes=(key,))
            named = self.bags.get(content(phrase), ())
            self.bags[content(phrase)] = unique([*named, key])
        for text in attribute.change_in:
            self._name(self._key(text), changes=(key,))
        for saying, texts in attribute.sayings.items():
            for text in expand(", ".join(texts)):
                reason = Reason(key, *_SAID[saying])
                self._name(self._key(text), attributes=(key,), sayings=(reason,))
        for phrase in map(self._key, attribute.cues):
            entry = self._entry(phrase)
            role = entry.role if entry.role is Role.NAME else Role.CUE
            self.entries[phrase] = entry.but(role=role, cues=(*entry.cues, key))

    def _add_categories(self, column: Column) -> None:
        labels = {name: column.spec.values.get(name, Label()) for name in column.categories}
        self._add_echoes(column, labels)
        if sorted(name.lower() for name in labels) == ["f", "m"]:
            sexes = {"f": "female", "m": "male"}
            labels = {name: Label(name=sexes[name.lower()]) for name in labels}
        for category, phrase, shy in self._label_phrases(labels, self.name_words[column.id]):
            entry = self._entry(phrase)
            values = unique([*entry.values, Reason(column.id, "=", category)])
            is_everyday = entry.role in roles("FILLER HAVE TARGET")
            if is_everyday or entry.role in _GIVE_WAY:
                shy |= is_everyday or len("".join(phrase)) < 2
                entry = entry.but(role=Role.VALUE, shy=shy)
            self.entries[phrase] = entry.but(values=values)

    def _add_families(self, column: Column) -> None:
        """Another column's "car" may also be this one's "car (new)" or "car (used)"."""
        for category in column.categories:
            head = self._key(category.partition("(")[0])
            entry, value = self._entry(head), Reason(column.id, "=", category)
            if "(" in category and entry.role is Role.VALUE and value not in entry.values:
                self.entries[head] = entry.but(values=(*entry.values, value))

    def _add_echoes(self, column: Column, labels: Mapping[str, Label]) -> None:
        """Rebut writes "size: small", and reads that back whatever signs the category holds."""
        name = rewritten(split(column.spec.name), self.same_words)
        for category, label in labels.items():
            value = rewritten(split(label.name or category), self.same_words)
            for joint, op in _ECHOES.items():
                phrase = tuple(word.stem for word in [*name, *split(joint), *value])
                said = (Reason(column.id, op, category),)
                if value and (value[1:] or role_of(value[0].stem) in roles("NO FILLER")):
                    self.entries[phrase] = Term(Role.NAME, attributes=(column.id,), sayings=said)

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
                    self.entries[phrase] = Term(role)
        for label, phrase, shy in self._label_phrases(spec.classes, frozenset()):
            entry = self._entry(phrase)
            gives_way = entry.role in _GIVE_WAY | roles("FILLER IS HAVE") or phrase == ("absent",)
            if not shy and gives_way:
                entry = entry.but(role=Role.CLASS)
            if not shy and entry.role in ADJECTIVES | {Role.CLASS, Role.VALUE}:
                self.entries[phrase] = entry.but(label=label)

    def _add_parts(self, key: str, words: frozenset[str], *, is_bare: bool) -> None:
        """In a bare table with a "contract type", "contract" is no longer a verb."""
        yielding = _GIVE_WAY - {Role.NOUN}
        if is_bare:
            yielding |= roles("RISE FALL HAVE IS MIDDLE")
        for word in sorted(words):
            entry = self._entry((word,))
            if entry.role is not Role.NAME:
                is_shy = entry.shy and len(word) > 3
                gives_way = (entry.role in yielding or is_shy) and not word[0].isdigit()
                role = Role.PART if gives_way else entry.role
                self.entries[word,] = entry.but(role=role, attributes=(*entry.attributes, key))

    def _label_phrases(
        self, labels: Mapping[str, Label], name: frozenset[str]
    ) -> Iterator[tuple[str, Phrase, bool]]:
        """The ways to say each class or category, and whether each is too common by itself."""
        keys = {label: self._key(label) for label in labels}
        counts = Counter(word for phrase in keys.values() for word in set(phrase))
        shared = Counter(piece for label in labels for piece in label_pieces(label))
        for label, phrase in keys.items():
            pieces = [piece for piece in label_pieces(label) if shared[piece] == 1]
            is_very = label[:1] == "v" and role_of(label[1:]) in ADJECTIVES
            pieces += [f"very {label[1:]}"] * is_very
            for text in [label, labels[label].name, *labels[label].synonyms, *pieces]:
                if text.strip() and not is_numeral(self._key(text)):
                    yield label, self._key(text), False
            if len(phrase) == 1 or is_numeral(phrase):
                continue
            for word in takewhile(lambda word: word not in {"no", "not", "non"}, phrase):
                is_own = counts[word] == 1 and word not in name and word.isalpha() and word[2:]
                if is_own and self._entry((word,)).role in ADJECTIVES | {Role.UNKNOWN, Role.VALUE}:
                    yield label, (word,), len(phrase) > SHORT_LABEL


def _same_words(spec: CourseSpec) -> PhraseBook[str]:
    """An abbreviation takes its dot along."""
    return PhraseBook(
        {
            stems(variant) + dot: " ".join(word.text for word in split(usual))
            for usual, variants in spec.same_words.items()
            for variant, dot in product(variants, [(), (".",)])
            if not dot or usual.startswith(variant) or not is_english(variant)
        }
    )
