"""Reading a message in the light of what Rebut has just asked."""

from dataclasses import replace

from dialogue.arguing.phrasebook import taught_phrases
from dialogue.arguing.state import assess, exercise_of
from dialogue.arguing.verdicts import asks_which
from dialogue.core.turn import Turn
from reasoning.parsing import Context, Doubt, Reading


def read(turn: Turn, text: str) -> Reading:
    exercise = exercise_of(turn)
    context = Context(
        reasons=exercise.argument.reasons,
        doubt=next(iter(exercise.doubts), None),
        case=exercise.case or None,
        counter_example=next(iter(exercise.counter_examples), None),
        learned=taught_phrases(turn),
    )
    reading = turn.subject.parser.read(text, context)
    return reading if context.doubt else _as_idle_reason(turn, text, reading, context) or reading


def _as_idle_reason(turn: Turn, text: str, alone: Reading, context: Context) -> Reading | None:
    """The answer to "One reason adds nothing. Which?"."""
    is_bare = alone.edit == "unspecified" and not alone.claim
    if not (exercise_of(turn).is_open and context.reasons and is_bare):
        return None
    assessment = assess(turn)
    if alone.intent not in {"argument", "clarify", "unread"} or not asks_which(assessment):
        return None
    if alone.reasons and not alone.doubts and set(alone.reasons) <= set(assessment.idle):
        return Reading("argument", edit="drop", dropped=alone.reasons)
    argued = tuple(dict.fromkeys(reason.attribute for reason in context.reasons))
    if any(reason.attribute not in argued for reason in alone.reasons):
        return None  # a new reason, which leaves the question unanswered
    asked = replace(context, doubt=Doubt(text, argued, about="drop"))
    answer = turn.subject.parser.read(text, asked)
    is_answer = answer.edit == "drop" and 0 < len(answer.dropped) < len(context.reasons)
    return answer if is_answer else None
