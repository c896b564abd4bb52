"""The studio's conversation, and how its effects pass into the private chat."""

from collections.abc import Iterator
from dataclasses import replace

from dialogue import confirming
from dialogue.arguing import features as arguing
from dialogue.arguing import feedback, listening
from dialogue.arguing.facts import CaseClosed
from dialogue.arguing.state import exercise_of
from dialogue.authoring.shelf import into_studio
from dialogue.authoring.studio import dictionary, expert, menu
from dialogue.authoring.studio.bench import ANSWER, MENU, Bench
from dialogue.authoring.studio.requests import (
    Check,
    Checked,
    Holding,
    Measured,
    Request,
    Zip,
    Zipped,
)
from dialogue.basics import fallbacks
from dialogue.core.context import Context
from dialogue.core.conversation import Conversation, Outcome
from dialogue.core.effects import Effect, Record, Say
from dialogue.core.events import Event, Pressed, Said
from dialogue.core.feature import Command, Feature
from dialogue.core.replies import Button, in_rows
from dialogue.core.turn import Turn
from dialogue.core.values import Json

PRIVATE_CHAT_ACTIONS = frozenset({"courses", "leave_studio", "new_class_on", "new_table"})
BUNDLED_ACTIONS = frozenset({"check", "copy", "download", "menu"})


def _hear(turn: Turn, said: Said) -> None:
    text = said.text.strip()
    if expert.is_equation(turn, text):
        expert.take_formula(turn, text)
    elif exercise_of(turn).case:
        listening.hear(turn, said)
    else:
        menu.show(turn, "Choose below, or type a formula to add a concept.")


def _take_answer(turn: Turn, said: Said) -> None:
    bench, text = turn.recall(Bench), said.text.strip()
    if not text or text.lower() == "cancel":
        turn.listen()
        _resume(turn)
    elif bench.asking == "formula" or (bench.asking == "meaning" and _corrects(bench, text)):
        expert.take_formula(turn, text)
    elif bench.asking == "meaning":
        expert.add(turn, bench.about, text)
    else:
        dictionary.take_answer(turn, bench.asking, bench.about, text)


def _corrects(bench: Bench, text: str) -> bool:
    """Whether they typed the concept's equation anew, instead of its definition."""
    name, equals, _ = text.partition("=")
    return bool(equals) and name.strip() == bench.about.partition("=")[0].strip()


def _resume(turn: Turn) -> None:
    if exercise_of(turn).is_open:
        feedback.resume(turn)
    else:
        menu.show(turn)


def _new_table_in(turn: Turn, note: str) -> None:
    turn.recall(Bench).steps = []
    menu.show(turn, note)


def _elsewhere(turn: Turn, _: str) -> None:
    turn.say("That is for a class, and here we are working on the course.", buttons=[MENU])


_LOOP = arguing.PRIVATE[0]
FEATURES = (
    replace(
        _LOOP,
        commands={
            **_LOOP.commands,
            "hint": Command(expert.hint),
            "next": Command(expert.next_case),
        },
        listeners={"": _hear, ANSWER: _take_answer},
        resumes={"": _resume},
    ),
    Feature(
        presses={
            "add_concept": expert.ask_for_formula,
            "add_undefined": expert.add,
            "after_case": lambda turn, _: None,  # where a student would get a quiz
            "ask_delete": dictionary.ask_delete,
            "ask_remove": menu.ask_remove,
            "browse": dictionary.browse,
            "check": lambda turn, _: turn.do(Check()),
            "concept_added": expert.added,
            "copy": menu.copy,
            "define": dictionary.show_entry,
            "delete": dictionary.delete,
            "download": lambda turn, _: turn.do(Zip()),
            "edit_entry": dictionary.edit_entry,
            "expert": expert.begin,
            "help": expert.begin,
            "menu": menu.show,
            "name_class": dictionary.name_class,
            "new_table_in": _new_table_in,
            "remove": menu.remove,
            "reword": dictionary.reword,
            "saved": dictionary.saved,
            "set_concept": dictionary.set_concept,
            "unset_concept": dictionary.unset_concept,
            "update_class": menu.update_class,
            "wording": dictionary.show_wording,
        },
        events={Checked: menu.report, Measured: expert.measured, Zipped: menu.send_zip},
        facts={CaseClosed: expert.case_closed},
    ),
    confirming.FEATURE,
    Feature(presses={**fallbacks.IN_PRIVATE.presses, "unknown": _elsewhere}),
)
STUDIO = Conversation(FEATURES)
ACTIONS = frozenset(name for each in FEATURES for name in (*each.commands, *each.presses))


def step(state: Json, event: Event, context: Context) -> Outcome:
    """A studio's turn. Its effects are ready for the private chat, but for its requests."""
    if context.classroom.setting(Holding).is_bundled and not _fits_bundled(event):
        event = Pressed(action="menu")
    outcome = STUDIO.step(state, event, context)
    effects = _for_the_chat(outcome, context.classroom.name)
    return Outcome(outcome.state, tuple(effects))


def _fits_bundled(event: Event) -> bool:
    if isinstance(event, Pressed):
        return event.action in BUNDLED_ACTIONS
    return not isinstance(event, Said)


def _for_the_chat(outcome: Outcome, course: str) -> Iterator[Effect]:
    more_follows = any(isinstance(effect, Request) for effect in outcome.effects)
    for effect in outcome.effects:
        if isinstance(effect, Say):
            rows = () if more_follows else effect.reply.buttons
            buttons = _carried([button for row in rows for button in row], course)
            reply = effect.reply.model_copy(update={"buttons": in_rows(buttons)})
            yield replace(effect, reply=reply)
        elif not isinstance(effect, Record):  # an expert's arguments are no student's work
            yield effect


def _carried(buttons: list[Button], course: str) -> Iterator[Button]:
    """The loop's replies lose what is for students, and gain the expert's ways out."""
    if any(button.action in (*_LOOP.commands, *_LOOP.presses) for button in buttons):
        buttons = list(dict.fromkeys([*buttons, expert.ADD_CONCEPT, MENU]))
    for button in buttons:
        if button.action in PRIVATE_CHAT_ACTIONS:
            yield button
        elif button.action in ACTIONS:
            yield into_studio(course, button)
