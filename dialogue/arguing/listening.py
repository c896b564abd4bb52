"""Reading a student's message, and doing what it asks."""

from dialogue.arguing import doubts, glossary
from dialogue.arguing.facts import Unread
from dialogue.arguing.readings import LONGEST_MESSAGE, take_up, unused_note
from dialogue.arguing.replying import read
from dialogue.arguing.second_readings import own_values
from dialogue.arguing.state import (
    TOO_MANY_REASONS,
    accept_button,
    argue_button,
    exercise_of,
    pick_button,
)
from dialogue.basics.fallbacks import CARRY_ON, unsupported
from dialogue.core.events import Said
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.desk.threads import has_desk
from dialogue.menus import lasting
from dialogue.wording import capital
from reasoning.errors import InputError
from reasoning.parsing import Reading

MOST_GUESSES = 3

ACTIONS = {
    "accept": "accept",
    "build": "edit",
    "dictionary": "define",
    "dont_know": "dont_know",
    "exam": "exam",
    "exception": "exception",
    "help": "help",
    "hint": "hint",
    "more_examples": "examples",
    "progress": "progress",
    "resume": "resume",
    "rules": "rules",
    "statement": "statement",
    "undo": "undo",
    "write": "write",
}


def hear(turn: Turn, said: Said) -> None:
    if len(said.text) > LONGEST_MESSAGE:
        raise InputError(
            f"That is longer than the {LONGEST_MESSAGE:,} characters I read. "
            "A sentence or two is enough here; for a paragraph, use /write."
        )
    if said.attachment and said.attachment.kind == "document" and turn.person.is_instructor:
        turn.run("document")
    elif said.text.strip():
        turn.preface("I can't open attachments, so I read the caption." if said.attachment else "")
        if not glossary.explain(turn, said.text):
            act_on(turn, said.text, read(turn, said.text))
    elif said.attachment:
        unsupported(turn, said)
    else:
        turn.preface("That message was empty.")
        turn.run("resume")


def act_on(turn: Turn, text: str, reading: Reading) -> None:
    match reading.intent:
        case "define" | "clarify" if reading.attribute or _asks_for_a_term(reading):
            _define(turn, reading)
        case "argument" | "clarify":
            take_up(turn, text, reading)
        case "next":
            turn.run("case" if reading.case else "next", reading.case or "")
        case "question":
            turn.run("ask", text)
        case "too_many_reasons":
            raise InputError(TOO_MANY_REASONS)
        case "yes" if exercise_of(turn).case and not exercise_of(turn).is_open:
            turn.run("next")
        case "skip_part" if exercise_of(turn).doubts:
            turn.run("skip")
        case "yes" | "no" | "small_talk" | "skip_part":
            _steer_back(turn)
        case intent if intent in ACTIONS:
            turn.run(ACTIONS[intent])
        case _:
            _admit_unread(turn, text, reading)


def _asks_for_a_term(reading: Reading) -> bool:
    return any(doubt.about == "define" for doubt in reading.doubts)


def _define(turn: Turn, reading: Reading) -> None:
    if reading.attribute:
        turn.run("define", reading.attribute)
        return
    turn.say(
        "Which one do you mean?",
        buttons=[
            Button(label=capital(turn.words.name(term)), action="define", argument=term)
            for term in reading.doubts[0].candidates[: doubts.MOST_CANDIDATES]
        ],
    )


def _steer_back(turn: Turn) -> None:
    exercise, words = exercise_of(turn), turn.words
    if not exercise.is_open or exercise.doubts:
        turn.run("resume")
    elif exercise.argument.reasons:
        turn.say(
            f"We are on {words.case(exercise.case)}. Add a reason, drop one, or accept.",
            buttons=[accept_button(turn), CARRY_ON],
        )
    else:
        question = f"Why is {words.case(exercise.case)} {words.verdict(exercise.case)}?"
        turn.say(f"I'm listening. {question}", buttons=[CARRY_ON])


def _admit_unread(turn: Turn, text: str, reading: Reading) -> None:
    exercise, words = exercise_of(turn), turn.words
    if not exercise.is_open:
        turn.preface("I couldn't read that.")
        turn.run("resume")
        return
    if exercise.doubts:
        turn.preface("I couldn't read that as an answer to my question.")
        turn.run("ask_doubt")
        return
    exercise.unread_in_a_row += 1
    guessed = [guess.reason for guess in reading.guesses if guess.reason][:MOST_GUESSES]
    named = [guess.attribute for guess in reading.guesses if guess.attribute and not guess.reason]
    turn.say(
        f"I found no reason in that, so I have not scored it. {unused_note(reading)}".strip(),
        "Did you mean one of these?"
        if guessed
        else f"Name a figure and what about it, as in {words.example}.",
        buttons=[
            *(
                argue_button(turn, capital(words.reason(r)), exercise.argument.adding(r))
                for r in guessed
            ),
            *own_values(turn, [*(m.attribute for m in reading.mentions), *named][:MOST_GUESSES]),
            pick_button(turn),
            *([lasting("Ask my instructor", "ask", text)] if has_desk(turn.classroom) else []),
        ],
    )
    turn.record(Unread(case=exercise.case, text=text, in_a_row=exercise.unread_in_a_row))
