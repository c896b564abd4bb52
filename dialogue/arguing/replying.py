"""Reading a message in the light of what Rebut has just asked."""

import re
from dataclasses import replace

from dialogue.arguing.phrasebook import taught_phrases
from dialogue.arguing.state import assess, exercise_of
from dialogue.arguing.verdicts import asks_which
from dialogue.core.turn import Turn
from reasoning.parsing import Context, Doubt, Reading
from reasoning.writing.sentences import split_words

THE_ONE = re.compile(r"(the(?: [\w-]+){1,2}) one\W*", re.IGNORECASE)
LETTING_GO = re.compile(r"(?:never ?mind|nvm|forget (?:it|that))\W*", re.IGNORECASE)
HEDGES = frozenset({"think", "guess", "pretty", "say", "seems", "looks", "side", "bit", "way"})


def read(turn: Turn, text: str) -> Reading:
    exercise, parser = exercise_of(turn), turn.subject.parser
    if LETTING_GO.fullmatch(text.strip()):
        return Reading("skip_part")
    context = Context(
        reasons=exercise.argument.reasons,
        case=exercise.case or None,
        counter_example=next(iter(exercise.counter_examples), None),
        learned=taught_phrases(turn),
    )
    alone = parser.read(text, context)
    if (named := THE_ONE.fullmatch(text.strip())) and any(r.value == 1 for r in alone.reasons):
        text = named[1]  # "the flipper one" gives no length
        alone = parser.read(text, context)
    if not exercise.doubts:
        return _as_idle_reason(turn, text, alone, context) or alone
    answer = parser.read(text, replace(context, doubt=exercise.doubts[0]))
    return alone if _is_about_something_else(text, alone, answer) else answer


def _is_about_something_else(text: str, alone: Reading, answer: Reading) -> bool:
    """ "It is low" answers "What about it?", and "my battery is low" does not."""
    if alone.mentions or alone.doubts or not any(r.value is None for r in answer.reasons):
        return False
    named = " ".join(reason.attribute for reason in answer.reasons).casefold()
    words = [w for w in split_words(text) if w.meaning and w.key not in HEDGES]
    return sum(word.key not in named for word in words) > 1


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
