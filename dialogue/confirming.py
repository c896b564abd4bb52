"""Confirmations, which take a typed yes, no or label as well as a press."""

from dialogue.arguing import replying
from dialogue.core.events import Said
from dialogue.core.feature import Feature
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.prompts import Prompt, press, press_typed

LISTENER = "confirmation"
OPEN_SECONDS = 600
"""Any later, an "ok" may be about something else. The buttons go on working."""
POSITIONS = {"yes": 0, "no": -1, "skip_part": -1}


class Confirming(Part, stored_as="confirming"):
    asked_at: float = 0


def answers(turn: Turn, *buttons: Button) -> list[Button]:
    """The buttons of a question that is about to be asked: first its yes, and last its no."""
    turn.keep(Prompt(buttons=buttons, yes_or_no=True))
    turn.keep(Confirming(asked_at=turn.now))
    turn.listen(LISTENER)
    return list(buttons)


def hand_back(turn: Turn, said: Said) -> None:
    """The message is no answer to the open question, so treat it as if none had been asked."""
    turn.listen()
    turn.conversation.hear(turn, said.model_copy(update={"answering": None}))


def hear(turn: Turn, said: Said) -> None:
    turn.listen()
    position = POSITIONS.get(replying.read(turn, said.text).intent)
    if turn.now <= turn.recall(Confirming).asked_at + OPEN_SECONDS:
        if press_typed(turn, said.text):
            return
        if position is not None:
            press(turn, position)
            return
    elif position is not None:
        turn.say("I asked that a while ago. If you still mean it, press its button.")
        return
    hand_back(turn, said)


FEATURE = Feature(listeners={LISTENER: hear})
