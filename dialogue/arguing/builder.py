"""Building and editing an argument by buttons alone."""

from dialogue.arguing.cases import working_on
from dialogue.arguing.state import Argument, argue_button, drop_buttons, exercise_of, pick_button
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.menus import attribute_menu
from dialogue.wording import capital
from reasoning.reasons import MAX_REASONS, Reason

MOST_EXCLUDED = 4


def edit(turn: Turn, _: str) -> None:
    exercise = working_on(turn)
    if exercise is None:
        return
    argument = exercise.argument
    if not argument.reasons:
        pick_attribute(turn, "")
        return
    buttons = drop_buttons(turn)
    if len(argument.reasons) < MAX_REASONS:
        buttons.append(pick_button(turn, "Add a reason"))
    buttons.append(argue_button(turn, "Start again", Argument()))
    turn.say("What should change? You can also just tell me.", buttons=buttons)


def pick_attribute(turn: Turn, place: str) -> None:
    def button(label: str, action: str, argument: str) -> Button:
        return turn.button(label, action, argument, until="case")

    menu = attribute_menu(turn.subject, place, button, browse="build", choose="build_on")
    turn.say("Which figure is your reason about?", buttons=menu)


def pick_direction(turn: Turn, attribute: str) -> None:
    exercise, words = exercise_of(turn), turn.words
    if (
        attribute not in turn.course.spec.attributes
        or len(exercise.argument.reasons) >= MAX_REASONS
    ):
        edit(turn, "")
        return
    same = (reason for reason in exercise.argument.reasons if reason.attribute == attribute)
    rest = exercise.argument.without(*same)
    turn.say(
        what_about(turn, attribute),
        buttons=[
            argue_button(turn, capital(words.reason(reason)), rest.adding(reason))
            for reason in reasons_about(turn, attribute)
        ],
    )


def what_about(turn: Turn, attribute: str) -> str:
    case, name = exercise_of(turn).case, turn.words.name(attribute)
    if turn.course.cases.value(case, attribute) is None:
        return f"{turn.words.case(case)} has no figure for {name}, so choose another."
    return f"{capital(name)}: {turn.words.value(case, attribute)}. What about it?"


def reasons_about(turn: Turn, attribute: str) -> tuple[Reason, ...]:
    """What a student might say about an attribute of the case in hand."""
    own = turn.course.cases.value(exercise_of(turn).case, attribute)
    if own is None:
        return ()
    if attribute not in turn.course.cases.categories:
        return Reason(attribute, "high"), Reason(attribute, "low")
    others = [c for c in turn.subject.histogram(attribute).categories if c != own]
    excluded = [Reason(attribute, "!=", c) for c in others[:MOST_EXCLUDED] if len(others) > 1]
    return (Reason(attribute, "=", own), *excluded)
