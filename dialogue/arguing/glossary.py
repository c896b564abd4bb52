"""Questions about Rebut's own words, which need no instructor."""

import re

from dialogue.arguing.state import exercise_of
from dialogue.basics.fallbacks import CARRY_ON
from dialogue.core.turn import Turn
from dialogue.exam.state import Final, is_sitting
from reasoning.students import MASTERY

QUESTION = re.compile(r"\b(?:whats?|how|why|do|does|is|are|will|means?|meaning|explain|define)\b")
ASKING = re.compile(
    r"\b(?:what|whats|how|why|do|does|did|is|are|s|the|a|an|this|that|it|i|you|by|of|to|me|here"
    r"|mean|means|meaning|meant|explain|define|work|works|calculated|computed|measured|measure"
    r"|exactly|please|even|so|wait|much|anything|will|can|don|dont|t|understand|get|about|tell)\b"
)
"""Words that leave a question about a term no more than that."""

MEANINGS = {
    "quality|quality score|score": (
        "Quality runs from 0 to 1. Of the {plural} that fit all your reasons, it is about the "
        "share that have this {noun}'s class. An argument that fits only a few is marked down, "
        "since it may be luck."
    ),
    r"potential|reach(?: [\d ]+)?": (
        "“It can reach” gives your argument's potential: the quality that I know it can get to, "
        "by adding sound reasons and dropping idle ones."
    ),
    "counter ?examples?": (
        "A counter-example fits all your reasons and yet has another class. Add a reason that is "
        "true of your {noun} and not of that one, and it goes away."
    ),
    "too specific|adds nothing": (
        "An argument is too specific when it would do as well without one of its reasons. "
        "Name that reason, and I drop it."
    ),
    "(?:no |not clearly )?better than chance|chance": (
        "An argument is no better than chance when the {plural} that fit it have this class "
        "no more often than any others do. It is not clearly better when its lead is very slight, "
        "or rests on so few {plural} that it may be luck."
    ),
    "master(?:y|ed)?(?: concepts?)?": (
        "Mastery is how sure I am that you can use a concept, and you master one at "
        f"{MASTERY:.0%}. It grows when you make the concept work in a new argument of your own. "
        "/progress shows yours."
    ),
    "(?:hints? costs?|costs? hints?|costs?)(?: credit| points)?|hints? free": (
        "The first hint is free. The second names a figure, and that reason then no longer counts "
        "as your own toward mastery. The third and fourth cost nothing more."
    ),
}
WHAT_TO_SAY = re.compile(
    r"(?:what|how) (?:should|do|can|shall|am) i (?:supposed to )?(?:write|type|say|put|answer)"
    r"(?: here| now)?"
)
MY_MISTAKES = re.compile(
    r"(?:what|which)(?: \w+)? did i (?:get wrong|miss)(?: [io]n the \w+)?"
    r"|(?:show me |what (?:are|were) )?my mistakes"
)
LONGEST_QUESTION = 120


def explain(turn: Turn, text: str) -> bool:
    """Answer the text if it is one of these questions, and tell whether it was."""
    if len(text) > LONGEST_QUESTION:
        return False
    plain, spec = _plain(text), turn.course.spec
    term = " ".join(ASKING.sub("", plain).split())
    meaning = next((m for names, m in MEANINGS.items() if re.fullmatch(names, term)), None)
    is_the_courses = any(entry.name.casefold() == term for entry in spec.attributes.values())
    if meaning and QUESTION.search(plain) and not is_the_courses:
        turn.say(meaning.format(noun=spec.noun, plural=spec.plural), buttons=[CARRY_ON])
    elif WHAT_TO_SAY.fullmatch(plain) and not is_sitting(turn):
        turn.say(
            f"Say what gives the {spec.noun} its class. Name a figure and what about it, as in "
            f"{turn.words.example}. Two or three reasons are enough.",
            buttons=[CARRY_ON],
        )
    elif MY_MISTAKES.fullmatch(plain):
        _show_mistakes(turn)
    else:
        return False
    return True


def _show_mistakes(turn: Turn) -> None:
    exercise = exercise_of(turn)
    if turn.recall(Final).sitting and not (exercise.is_open and exercise.text):
        turn.run("exam", "review")
    else:
        turn.run("resume" if exercise.is_open else "progress")


def asks_what_to_say(text: str) -> bool:
    return bool(WHAT_TO_SAY.fullmatch(_plain(text)))


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
