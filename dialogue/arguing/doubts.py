"""Asking what the student meant. Nothing is scored until every doubt is settled."""

from dialogue.arguing.builder import reasons_about, what_about
from dialogue.arguing.facts import Misread
from dialogue.arguing.feedback import judge
from dialogue.arguing.state import Argument, Unfinished, checked, exercise_of, pick_button
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.menus import GO_ON
from dialogue.wording import capital, quoted
from reasoning.parsing import Doubt

MOST_CANDIDATES = 8


def settle_or_judge(turn: Turn, *notes: str) -> None:
    exercise = exercise_of(turn)
    exercise.argument.check_length()
    if exercise.doubts:
        for note in notes:
            turn.preface(note)
        ask(turn)
    else:
        judge(turn, *notes)


def ask(turn: Turn, _: str = "") -> None:
    exercise, words = exercise_of(turn), turn.words
    doubt = exercise.doubts[0]
    turn.expire("argument")
    clear = [r for r in exercise.argument.reasons if r not in exercise.before.reasons]
    if doubt.about == "reason" and len(doubt.candidates) == 1 and not doubt.options:
        question = what_about(turn, doubt.candidates[0])
    elif doubt.about == "drop":
        question = "Which one should I drop?"
    else:
        question = f"By {quoted(doubt.words)}, do you mean:"
    turn.say(
        f"I read: {words.reasons(clear)}." if clear else "",
        question,
        buttons=[*_choices(turn, doubt), turn.button("Skip that part", "skip", until="argument")],
    )


def _choices(turn: Turn, doubt: Doubt) -> list[Button]:
    argument, words = exercise_of(turn).argument, turn.words

    def settling(label: str, settled: Argument) -> Button:
        return turn.button(capital(label), "settle", settled.model_dump_json(), until="argument")

    if doubt.about == "drop":
        held = [reason for reason in argument.reasons if reason.attribute in doubt.candidates]
        twice = len({reason.attribute for reason in held}) < len(held)
        return [
            settling(words.reason(r) if twice else words.name(r.attribute), argument.without(r))
            for r in held or argument.reasons
        ]
    if len(doubt.candidates) == 1:
        options = doubt.options or reasons_about(turn, doubt.candidates[0])
        return [settling(words.reason(reason), argument.adding(reason)) for reason in options]
    return [
        settling(words.reason(reason), argument.adding(reason))
        if (reason := doubt.choose(attribute))
        else turn.button(capital(words.name(attribute)), "narrow", attribute, until="argument")
        for attribute in doubt.candidates[:MOST_CANDIDATES]
    ]


def settle(turn: Turn, packed: str) -> None:
    exercise = exercise_of(turn)
    exercise.argument, exercise.doubts = Argument.model_validate_json(packed), exercise.doubts[1:]
    settle_or_judge(turn)


def narrow(turn: Turn, attribute: str) -> None:
    """The attribute is known now, but not yet what is said about it."""
    doubts = exercise_of(turn).doubts
    doubts[:1] = [Doubt(turn.words.name(attribute), (attribute,))]
    ask(turn)


def skip(turn: Turn, _: str) -> None:
    exercise = exercise_of(turn)
    exercise.doubts = exercise.doubts[1:]
    news = set(exercise.argument.reasons) - set(exercise.before.reasons)
    if exercise.doubts or news:
        settle_or_judge(turn)
    else:
        exercise.argument = exercise.before
        turn.expire("argument")
        turn.run("resume")


def undo(turn: Turn, _: str) -> None:
    """Take the last message back or, on a case not yet argued, return to the one just left."""
    exercise, words = exercise_of(turn), turn.words
    left = turn.recall(Unfinished).arguments
    if left and exercise.is_open and not (exercise.text or exercise.argument.reasons):
        turn.run("go_back", left[-1][0])
        return
    if not (exercise.is_open and exercise.text):
        turn.say("There is nothing to take back.", buttons=[GO_ON])
        return
    text, exercise.text = exercise.text, ""
    exercise.argument, exercise.doubts = checked(turn, exercise.before), []
    exercise.claim, exercise.quality, exercise.counter_examples = None, None, ()
    turn.expire("argument")
    kept = exercise.argument.reasons
    turn.say(
        "Sorry, I take that reading back. It does not count against you.",
        f"Your argument is still: {words.reasons(kept)}." if kept else "",
        "Say it another way, or pick it from a list.",
        buttons=[pick_button(turn)],
    )
    turn.record(Misread(case=exercise.case, text=text))
