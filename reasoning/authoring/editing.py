"""An instructor's changes to a course. Each returns a new course, and no attribute's id changes."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from reasoning.authoring import drafting, formula
from reasoning.authoring.cells import fold, fold_heading, listing
from reasoning.authoring.specs import changed, find_attribute, without
from reasoning.authoring.typed_formula import resolve
from reasoning.course import Attribute, Course, CourseSpec
from reasoning.errors import InputError
from reasoning.parsing.words.splitting import stems

MAX_ATTRIBUTES = 250
MAX_NAME_LENGTH = 60
MAX_SYNONYMS = 100
MAX_DEFINITION_LENGTH = 1000


def add_concept(course: Course, equation: str, definition: str = "", unit: str = "") -> Course:
    """With a last attribute made from "name = formula", as a target concept."""
    spec, cases = course.spec, course.cases
    name, equals, typed = equation.partition("=")
    if not equals:
        raise InputError("Give a name and a formula, as in: margin = profit / sales")
    if len(spec.attributes) >= MAX_ATTRIBUTES:
        raise InputError(f"A course can have up to {MAX_ATTRIBUTES} attributes.")
    name, stored = _free_name(spec, name), resolve(spec, typed)
    values = formula.evaluate(stored, cases.column)
    if len(np.unique(values[~np.isnan(values)])) < 2:
        raise InputError("The formula cannot tell cases apart: it gives them one value, or none.")
    key = re.sub(r"\W+", "_", fold(name)).strip("_")
    while key in (*spec.attributes, spec.target, spec.id_column):
        key += "_2"
    groups = {a.group for a in spec.attributes.values() if a.concept}
    concept = Attribute(
        name=name,
        unit=unit,
        group=groups.pop() if len(groups) == 1 else "",
        definition=_checked_definition(definition),
        concept=True,
        formula=stored,
    )
    return replace(
        course,
        spec=changed(_claim(spec, [name]), attributes=spec.attributes | {key: concept}),
        cases=replace(
            cases,
            attributes=(*cases.attributes, key),
            values=np.vstack([cases.values.T, values]).T,
        ),
    )


def remove_attribute(course: Course, attribute: str) -> Course:
    key = find_attribute(course.spec, attribute)
    if course.spec.concepts == (key,):
        raise InputError("A course needs at least one target concept.")
    cases = course.cases
    return replace(
        course,
        spec=without(course.spec, {key}),
        cases=replace(
            cases,
            attributes=tuple(other for other in cases.attributes if other != key),
            values=np.delete(cases.values.T, cases.attributes.index(key), axis=0).T,
            categories={other: v for other, v in cases.categories.items() if other != key},
        ),
    )


def rename(course: Course, attribute: str, name: str) -> Course:
    """The old name becomes a synonym, since students have learnt it."""
    key = find_attribute(course.spec, attribute)
    old, name = course.spec.attributes[key], _free_name(course.spec, name, owner=key)
    synonyms = [word for word in _distinct([*old.synonyms, old.name]) if fold(word) != fold(name)]
    return _edit(course, _claim(course.spec, [name]), key, name=name, synonyms=synonyms)


def set_synonyms(course: Course, attribute: str, synonyms: Iterable[str]) -> Course:
    key = find_attribute(course.spec, attribute)
    words = _distinct(checked_name(word) for word in synonyms if word.strip())
    if len(words) > MAX_SYNONYMS:
        raise InputError(f"An attribute can have up to {MAX_SYNONYMS} synonyms.")
    for word in words:
        if word not in course.spec.attributes[key].synonyms:
            _check_synonym(course.spec, key, word)
    return _edit(course, _claim(course.spec, words), key, synonyms=words)


def define(course: Course, attribute: str, definition: str) -> Course:
    key = find_attribute(course.spec, attribute)
    return _edit(course, course.spec, key, definition=_checked_definition(definition))


def set_concepts(course: Course, attributes: Iterable[str]) -> Course:
    return replace(course, spec=drafting.with_concepts(course.spec, attributes))


def retitle(course: Course, title: str) -> Course:
    return replace(course, spec=changed(course.spec, title=checked_name(title)))


def describe(course: Course, description: str) -> Course:
    return replace(course, spec=changed(course.spec, description=_checked_definition(description)))


def name_cases(course: Course, typed: str) -> Course:
    return replace(course, spec=changed(course.spec, **read_nouns(typed)))


def read_nouns(typed: str) -> dict[str, str]:
    """`noun` and `plural`, from "firm" or "mouse, mice"."""
    noun, *others = (checked_name(word) for word in re.split(r"[,/]", typed, maxsplit=1))
    noun = noun.lower() if noun.istitle() else noun
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|z|ch|sh)$", r"\1e", noun))
    return {"noun": noun, "plural": others[0] if others else stem + "s"}


def name_class(course: Course, key: str, words: Iterable[str]) -> Course:
    """The first word is what the class is called, and the others are synonyms."""
    classes = course.spec.classes
    name, *synonyms = _distinct(map(checked_name, words))
    taken = {
        fold(word)
        for other, label in classes.items()
        if other != key
        for word in (other, label.name, *label.synonyms)
    }
    if clashes := [word for word in (name, *synonyms) if fold(word) in taken]:
        raise InputError(f"Another class already goes by {listing(clashes)}.")
    old = classes[key]
    known = _distinct(filter(None, [*old.synonyms, old.name, *synonyms]))
    others = [word for word in known if fold(word) != fold(name)][-MAX_SYNONYMS:]
    label = changed(old, name=name, synonyms=others)
    return replace(course, spec=changed(course.spec, classes=classes | {key: label}))


def _edit(course: Course, spec: CourseSpec, key: str, **changes: object) -> Course:
    attributes = spec.attributes | {key: changed(spec.attributes[key], **changes)}
    return replace(course, spec=changed(spec, attributes=attributes))


def _claim(spec: CourseSpec, terms: Iterable[str]) -> CourseSpec:
    """Terms that now name an attribute are no longer absent from the course."""
    taken = set(map(fold_heading, terms))
    return changed(spec, absent=[term for term in spec.absent if fold_heading(term) not in taken])


def _free_name(spec: CourseSpec, name: str, owner: str | None = None) -> str:
    name = checked_name(name)
    taken = [spec.target, spec.target_name]
    taken += [term for key, a in spec.attributes.items() if key != owner for term in (key, a.name)]
    if fold_heading(name) in map(fold_heading, taken):
        raise InputError(f"The course already has something called {listing([name])}.")
    return name


def _check_synonym(spec: CourseSpec, owner: str, word: str) -> None:
    """Attributes may share a synonym, about which the student is asked, but not a name."""
    for key, other in spec.attributes.items():
        if key != owner and any(_is_same_term(word, term) for term in (key, other.name)):
            raise InputError(
                f"{listing([word])} cannot be a synonym: students who write it mean "
                f"{listing([other.name])}, which the course has too. Send the list without it."
            )


def _is_same_term(one: str, other: str) -> bool:
    return fold_heading(one) == fold_heading(other) or stems(one) == stems(other)


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalpha, name)):
        raise InputError(f"A name needs a letter, and at most {MAX_NAME_LENGTH} characters.")
    return name


def _checked_definition(definition: str) -> str:
    if len(definition) > MAX_DEFINITION_LENGTH:
        raise InputError(f"A definition can have up to {MAX_DEFINITION_LENGTH:,} characters.")
    return definition.strip()


def _distinct(words: Iterable[str]) -> list[str]:
    return list({fold(word): word for word in words}.values())
