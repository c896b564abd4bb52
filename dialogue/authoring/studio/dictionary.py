"""Editing what a course calls things, how it defines them, and which it teaches."""

import re
from collections.abc import Callable

from dialogue import confirming
from dialogue.authoring.correcting import NOUN_QUESTION
from dialogue.authoring.proposing import some
from dialogue.authoring.studio.bench import MENU, Bench, ask, revise
from dialogue.authoring.studio.menu import update_buttons
from dialogue.core.turn import Turn
from dialogue.exhibits import spreads
from dialogue.menus import attribute_menu, lasting
from dialogue.wording import capital, quoted, short_label
from reasoning.authoring import editing
from reasoning.authoring.cells import fold, listing
from reasoning.authoring.specs import find_attribute
from reasoning.authoring.typed_formula import in_words
from reasoning.course import Course
from reasoning.errors import InputError

QUESTIONS = {
    "name": "What should “{}” be called? Its old name will still be understood.",
    "definition": "How would you define “{}” for a student?",
    "synonyms": "What else might students call “{}”? Put commas between the names.",
    "unwanted": "Which of these should no longer mean “{}”? Put commas between them.",
}


def browse(turn: Turn, place: str) -> None:
    turn.listen()
    menu = attribute_menu(turn.subject, place, browse="browse", choose="define")
    turn.say("Which figure do you want to see or edit?", buttons=[*menu, MENU])


def show_entry(turn: Turn, term: str) -> None:
    if not term:
        browse(turn, "")
        return
    spec = turn.course.spec
    key = find_attribute(spec, term)
    entry = spec.attributes[key]
    turn.listen()
    edits = {"name": "Rename", "definition": "Define", "synonyms": "Add synonyms"}
    edits |= {"unwanted": "Drop synonyms"} if entry.synonyms else {}
    turn.say(
        entry.definition or "It has no definition yet.",
        f"= {in_words(spec, key)}" if entry.formula else "",
        f"Also called: {some(entry.synonyms)}." if entry.synonyms else "",
        "Students must master it." if entry.concept else "It is not a target concept.",
        title=capital(entry.name),
        picture=spreads(turn.subject, None, capital(entry.name), [key]),
        buttons=[
            *update_buttons(turn),
            *(lasting(label, "edit_entry", f"{what}:{key}") for what, label in edits.items()),
            lasting("Not a concept", "unset_concept", key)
            if entry.concept
            else lasting("Make it a concept", "set_concept", key),
            lasting("Delete", "ask_delete", key),
            lasting("Other figures", "browse"),
            MENU,
        ],
    )


def edit_entry(turn: Turn, packed: str) -> None:
    what, _, term = packed.partition(":")
    key = find_attribute(turn.course.spec, term)
    entry = turn.course.spec.attributes[key]
    listed = ", ".join(entry.synonyms) if what == "unwanted" else ""
    back = lasting("Back", "define", key)
    ask(turn, what, key, QUESTIONS[what].format(entry.name), listed, buttons=[back])


def set_concept(turn: Turn, key: str) -> None:
    revise(turn, editing.set_concepts(turn.course, [*turn.course.spec.concepts, key]), "saved", key)


def unset_concept(turn: Turn, key: str) -> None:
    others = [other for other in turn.course.spec.concepts if other != key]
    revise(turn, editing.set_concepts(turn.course, others), "saved", key)


def saved(turn: Turn, key: str) -> None:
    turn.preface("Saved.")
    show_entry(turn, key)


def ask_delete(turn: Turn, key: str) -> None:
    turn.say(
        f"Delete {quoted(turn.words.name(key))} and its values?",
        "Students' records stay, but their rules that use it would go.",
        buttons=confirming.answers(
            turn,
            turn.button("Yes, delete it", "delete", key, until="course"),
            lasting("Keep it", "define", key),
        ),
    )


def delete(turn: Turn, key: str) -> None:
    turn.recall(Bench).steps = []
    revise(turn, editing.remove_attribute(turn.course, key), "menu", "Deleted.")


def show_wording(turn: Turn, note: str) -> None:
    spec, words = turn.course.spec, turn.words
    turn.listen()
    turn.preface(note)
    turn.say(
        spec.description or "It has no welcome text yet.",
        f"One {spec.noun}, two {spec.plural}. Classes: {some(map(words.label, spec.classes))}.",
        title=spec.title,
        buttons=[
            *update_buttons(turn),
            lasting("Title", "reword", "title"),
            lasting("Welcome text", "reword", "description"),
            lasting("Word for a case", "reword", "noun"),
            *(
                lasting(short_label(f"Class: {words.label(key)}"), "name_class", key)
                for key in spec.classes
            ),
            MENU,
        ],
    )


def reword(turn: Turn, what: str) -> None:
    question = {
        "title": "What should the course be called?",
        "description": "What should students read when they join?",
        "noun": NOUN_QUESTION,
    }[what]
    ask(turn, what, "", question, buttons=[lasting("Back", "wording")])


def name_class(turn: Turn, key: str) -> None:
    question = f"What should the class {quoted(turn.words.label(key))} be called?"
    advice = "Add any synonyms after it, with commas between."
    ask(turn, "class", key, question, advice, buttons=[lasting("Back", "wording")])


def take_answer(turn: Turn, question: str, about: str, text: str) -> None:
    if edit := ENTRY_EDITS.get(question):
        revise(
            turn, edit(turn.course, find_attribute(turn.course.spec, about), text), "saved", about
        )
    elif question == "class":
        revise(turn, editing.name_class(turn.course, about, _items(text)), "wording", "Saved.")
    else:
        revise(turn, REWORDINGS[question](turn.course, text), "wording", "Saved.")


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()] or [text]


def _add_synonyms(course: Course, key: str, text: str) -> Course:
    return editing.set_synonyms(course, key, [*course.spec.attributes[key].synonyms, *_items(text)])


def _drop_synonyms(course: Course, key: str, text: str) -> Course:
    held = {fold(word): word for word in course.spec.attributes[key].synonyms}
    if strangers := [word for word in _items(text) if fold(word) not in held]:
        raise InputError(f"It has no synonym {listing(strangers, 'or')}.")
    unwanted = set(map(fold, _items(text)))
    return editing.set_synonyms(course, key, (held[word] for word in held if word not in unwanted))


ENTRY_EDITS: dict[str, Callable[[Course, str, str], Course]] = {
    "name": editing.rename,
    "definition": editing.define,
    "synonyms": _add_synonyms,
    "unwanted": _drop_synonyms,
}
REWORDINGS = {
    "title": editing.retitle,
    "description": editing.describe,
    "noun": editing.name_cases,
}
