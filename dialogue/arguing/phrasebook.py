from pydantic import Field

from dialogue.core.turn import Turn
from dialogue.core.values import Setting, Value
from reasoning.reasons import Reason

LONGEST_PHRASE = 200


class TaughtPhrase(Value):
    reasons: tuple[Reason, ...]
    author: int
    """The student whose words they are."""


class Phrasebook(Setting, stored_as="phrasebook", frozen=True):
    """Phrases that the class's instructors have explained to the parser."""

    phrases: dict[str, TaughtPhrase] = Field(default_factory=dict)


def phrase_of(text: str) -> str:
    return " ".join(text.lower().split())


def taught_phrases(turn: Turn) -> dict[str, tuple[Reason, ...]]:
    attributes = turn.course.spec.attributes
    return {
        phrase: taught.reasons
        for phrase, taught in turn.classroom.setting(Phrasebook).phrases.items()
        if all(reason.attribute in attributes for reason in taught.reasons)
    }
