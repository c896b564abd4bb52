"""The hint ladder: an area, the concept, its direction, the whole reason."""

from enum import IntEnum
from random import Random

from dialogue.arguing.cases import NEXT, working_on
from dialogue.arguing.facts import HintTaken
from dialogue.arguing.revising import side_of
from dialogue.arguing.state import accept_button, argue_button, assess, exercise_of
from dialogue.arguing.verdicts import asks_which
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.wording import capital, listed
from reasoning.arguments import Assessment
from reasoning.reasons import Reason

AREA_SIZE = 3


class Rung(IntEnum):
    AREA = 1
    CONCEPT = 2
    DIRECTION = 3
    REASON = 4


DIRECTIONS = {
    ">": "which is on the high side",
    "<": "which is on the low side",
    "=": "and just that is what matters",
    "!": "and what matters is what it is not",
}
NEXT_OFFERS = {
    Rung.AREA: "The next hint names it; that reason then won't count as your own.",
    Rung.CONCEPT: "The next hint says what matters about it, at no further cost.",
    Rung.DIRECTION: "The next hint gives the whole reason, at no further cost.",
}


def hint_buttons(turn: Turn, assessment: Assessment) -> list[Button]:
    """The button with the next hint's price, unless the argument needs no hint."""
    hint = None if asks_which(assessment) else _hint_in_hand(turn, assessment)
    if assessment.working and not (hint or assessment.idle):
        return []
    costly = hint and exercise_of(turn).hinted.get(hint.attribute) == Rung.AREA
    label = "Hint (costs credit)" if costly else "Hint (free)"
    return [turn.button(label, "hint", until="argument")]


def give_hint(turn: Turn, _: str) -> None:
    exercise = working_on(turn)
    if exercise is None:
        return
    if exercise.doubts:
        turn.preface("First, so that I hint at the right argument:")
        turn.run("ask_doubt")
        return
    turn.expire("argument")  # the price on an older button may no longer be right
    assessment = assess(turn)
    if asks_which(assessment):
        _point_at_idle(turn, assessment)
    elif hint := _hint_in_hand(turn, assessment):
        rung = Rung(min(exercise.hinted.get(hint.attribute, 0) + 1, Rung.REASON))
        exercise.hinted[hint.attribute] = rung
        _climb(turn, assessment, hint, rung)
        turn.record(HintTaken(case=exercise.case, attribute=hint.attribute, rung=rung))
    elif assessment.working:
        accept = accept_button(turn)
        turn.say("I have no hint: I know no sound reason that would improve it.", buttons=[accept])
    else:
        turn.say(
            f"I have no hint: I find no sound argument for {turn.words.case(exercise.case)}. "
            "It may just be an exception.",
            buttons=[NEXT],
        )


def _hint_in_hand(turn: Turn, assessment: Assessment) -> Reason | None:
    """The ladder already begun, if it still leads anywhere; otherwise the best."""
    hinted = exercise_of(turn).hinted
    return max(assessment.hints, key=lambda hint: hinted.get(hint.attribute, 0), default=None)


def _climb(turn: Turn, assessment: Assessment, hint: Reason, rung: Rung) -> None:
    exercise, words = exercise_of(turn), turn.words
    name, value = words.name(hint.attribute), words.value(exercise.case, hint.attribute)
    buttons = hint_buttons(turn, assessment)
    match rung:
        case Rung.AREA:
            text = _area(turn, hint.attribute)
        case Rung.CONCEPT:
            text = f"Look at {name}. For {words.case(exercise.case)} it is {value}."
            buttons.append(Button(label="What is that?", action="define", argument=hint.attribute))
        case Rung.DIRECTION:
            text = f"{capital(name)} is {value} here, {DIRECTIONS[side_of(hint)]}."
        case Rung.REASON:
            extended = exercise.argument.adding(hint)
            after = assess(turn, extended)
            reason = words.reason(hint, after.grounded.get(hint), exercise.case)
            text = f"Add {reason}. The quality becomes {after.quality:.2f}."
            buttons = [argue_button(turn, "Add it", extended)]
    if assessment.working:
        buttons.append(accept_button(turn, "Accept as it is"))
    turn.say(text, NEXT_OFFERS.get(rung, ""), title=f"Hint {rung} of {len(Rung)}", buttons=buttons)


def _area(turn: Turn, attribute: str) -> str:
    """The attribute's group, narrowed to a few of its members."""
    spec, exercise = turn.course.spec, exercise_of(turn)
    group = spec.attributes[attribute].group
    argued = {reason.attribute for reason in exercise.argument.reasons} | {attribute}
    cases = turn.course.cases
    known = [
        other
        for other in spec.attributes
        if other not in argued and cases.value(exercise.case, other) is not None
    ]
    others = [other for other in known if spec.attributes[other].group == group]
    if len(others) < AREA_SIZE - 1:
        group, others = "", known
    decoys = Random(exercise.case + attribute).sample(others, min(len(others), AREA_SIZE - 1))
    names = listed(sorted(map(turn.words.name, (attribute, *decoys)), key=str.lower), "or")
    return f"Look under {group}: {names}." if group else f"Look at {names}."


def _point_at_idle(turn: Turn, assessment: Assessment) -> None:
    pruned = exercise_of(turn).argument.without(*assessment.idle)
    turn.say(
        f"Try it without {turn.words.reasons(assessment.idle)}.",
        buttons=[argue_button(turn, "Drop that", pruned)],
    )
