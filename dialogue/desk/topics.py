"""Whether words are about one case. In doubt they are, which only costs reuse."""

import re
from collections.abc import Iterable

from dialogue.desk.threads import Thread
from reasoning.course import Course

POINTING = (
    *("this", "that one", "these", "those", "it", "its", "here", "they", "their", "them"),
    *("argument", "reason", "reasons", "rule", "quality", "hint", "counter", "counterexample"),
    *("wrong", "stuck", "picture", "chart", "figure", "figures", "number", "numbers"),
)


def named_case(course: Course, text: str) -> str | None:
    """The 7 of "Why is company 7 bad?"."""
    pattern = rf"\b(?:{re.escape(course.spec.noun)}|case)\s*#?\s*([\w-]+)"
    named = re.findall(pattern, text, re.IGNORECASE)
    return next((case for case in named if case in course.cases.rows), None)


def speaks_of_case(course: Course, text: str, case: str) -> bool:
    spec = course.spec
    figures = (attribute.name for attribute in spec.attributes.values())
    return mentions(text, (spec.noun, "case", case, *figures))


def asks_about_case(course: Course, text: str, case: str) -> bool:
    classes = (known.name or label for label, known in course.spec.classes.items())
    names_a_class = mentions(text, (*course.cases.classes, *classes))
    return is_pointing(text) or names_a_class or speaks_of_case(course, text, case)


def is_pointing(text: str) -> bool:
    return mentions(text, POINTING)


def scope_of_reply(course: Course, thread: Thread, reply: str) -> str | None:
    """The case that an answer is kept to, until an instructor says otherwise."""
    case = thread.request.case
    if case is None or thread.request.about_case:
        return case
    asked = any(asks_about_case(course, words.text, case) for words in thread.from_student)
    return case if asked or speaks_of_case(course, reply, case) else None


def mentions(text: str, phrases: Iterable[str]) -> bool:
    padded = f" {plain(text)} "
    return any(f" {words} " in padded for words in map(plain, phrases) if words)


def plain(text: str) -> str:
    """Its words alone, in lower case."""
    return " ".join(re.findall(r"\w+", text.casefold()))
