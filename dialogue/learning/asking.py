"""Offers: questions that the student is free to ignore."""

from dialogue.arguing import listening, replying
from dialogue.arguing.facts import Move
from dialogue.core.events import Said
from dialogue.core.turn import Floor, Turn
from dialogue.learning.facts import LookedUp
from dialogue.prompts import Prompt, press, press_typed

OFFER = "offer"
"""Their listener."""


def hear_offer(turn: Turn, said: Said) -> None:
    turn.listen()
    if press_typed(turn, said.text):
        return
    intent = replying.read(turn, said.text).intent
    if intent in {"yes", "no"} and turn.recall(Prompt).yes_or_no:
        press(turn, 0 if intent == "yes" else -1)
    else:
        turn.listen(OFFER if intent in {"define", "dictionary"} else "")
        listening.hear(turn, said)


def lapse(turn: Turn, move: Move) -> None:
    """Once the student is back at work on a case, an "ok" is no answer to an old offer."""
    if turn.recall(Floor).listener == OFFER and not isinstance(move, LookedUp):
        turn.listen()


def drop_offer(turn: Turn) -> None:
    turn.listen()
    turn.run("resume")
