"""An instructor's messages and commands, in the desk's group or their own chat."""

import json
import re

from dialogue.core.context import private_chat
from dialogue.core.effects import Say
from dialogue.core.events import Said, Unsupported
from dialogue.core.replies import Reply
from dialogue.core.turn import Floor, Turn
from dialogue.core.values import Part
from dialogue.desk import readings
from dialogue.desk.cards import CARD, UNREAD_CARD
from dialogue.desk.orders import (
    ListAnswers,
    Merge,
    Order,
    Pick,
    Reword,
    SendReply,
    ShowAnswer,
    ShowQueue,
    ShowThreads,
)
from dialogue.desk.repertoire import ANSWER_CARD, compose_button
from dialogue.desk.threads import Words
from reasoning.errors import InputError

CARDS = (CARD, UNREAD_CARD, ANSWER_CARD)
COMPOSING = "desk_composing"
NUMBER = r"#?([0-9]{1,15})"


class Composing(Part, stored_as="desk_composing"):
    tag: str = ""
    """Of the card that the next message answers."""
    interrupted: str = ""
    """The listener to hand back to."""


def compose(turn: Turn, tag: str) -> None:
    """With no tag, stop composing."""
    hand_back(turn)
    if not tag:
        turn.say("All right. I'm not waiting for an answer.")
        return
    kind, number = _parse(tag, rf"({'|'.join(CARDS)}):{NUMBER}", "/queue to see what is waiting")
    what = f"new wording of answer {number}" if kind == ANSWER_CARD else f"answer to #{number}"
    # In a group, someone's next message may well be meant for their colleagues.
    if turn.context.conversation != private_chat(turn.person.id):
        turn.do(Say(Reply(text=f"Reply to this message with your {what}."), tag=tag))
        return
    turn.keep(Composing(tag=tag, interrupted=turn.recall(Floor).listener))
    turn.listen(COMPOSING)
    turn.say(f"Send your {what}.", buttons=[compose_button("Never mind", "")])


def hand_back(turn: Turn) -> None:
    if turn.recall(Floor).listener == COMPOSING:
        turn.listen(turn.recall(Composing).interrupted)


def never_mind(turn: Turn) -> None:
    hand_back(turn)
    turn.run("resume")


def hear_composed(turn: Turn, said: Said) -> None:
    _pass_on(turn, said, turn.recall(Composing).tag)


def hear(turn: Turn, said: Said) -> None:
    _pass_on(turn, said, said.answering or "")


def _pass_on(turn: Turn, said: Said, tag: str) -> None:
    hand_back(turn)
    kind, _, number = tag.partition(":")
    if not number:
        raise InputError("Reply to the question itself, so I know who it is for. /queue has them.")
    words = Words(text=said.text.strip(), attachment=said.attachment)
    if said.in_album:
        raise InputError("I can pass on one photo at a time. Please send them singly.")
    if kind == ANSWER_CARD:
        turn.do(Reword(answer=int(number), words=words))
    elif kind == UNREAD_CARD:
        readings.reply_or_reading(turn, int(number), words)
    else:
        turn.do(SendReply(thread=int(number), words=words))


def cannot_carry(turn: Turn, _: Unsupported) -> None:
    turn.say("I did not pass that on. I can send text, a photo, a voice message or a file.")


def give_order(turn: Turn, packed: str) -> None:
    hand_back(turn)
    turn.do(Order.load(json.loads(packed)))


def queue(turn: Turn, typed: str) -> None:
    if typed:
        (thread,) = _parse(typed, NUMBER, "/queue, or /queue 12 for question 12")
        turn.do(ShowThreads(threads=(int(thread),)))
    else:
        turn.do(ShowQueue())


def reply(turn: Turn, typed: str) -> None:
    hand_back(turn)
    thread, text = _parse(typed, rf"{NUMBER}\s+(.+)", "/reply 12 and then your answer")
    words = Words(text=text, attachment=getattr(turn.event, "attachment", None))
    turn.do(SendReply(thread=int(thread), words=words))


def use(turn: Turn, typed: str) -> None:
    usage = "/use 3 in reply to a question, to send answer 3"
    composing = turn.recall(Composing).tag if turn.recall(Floor).listener == COMPOSING else ""
    hand_back(turn)
    kind, _, thread = (getattr(turn.event, "answering", None) or composing).partition(":")
    (answer,) = _parse(typed if thread and kind in (CARD, UNREAD_CARD) else "", NUMBER, usage)
    turn.do(Pick(thread=int(thread), answer=int(answer)))


def answers(turn: Turn, typed: str) -> None:
    if typed:
        (answer,) = _parse(typed, NUMBER, "/answers, or /answers 3 for answer 3")
        turn.do(ShowAnswer(answer=int(answer)))
    else:
        turn.do(ListAnswers())


def merge(turn: Turn, typed: str) -> None:
    answer, into = _parse(typed, rf"{NUMBER}\D+{NUMBER}", "/merge 7 3 to replace answer 7 with 3")
    turn.do(Merge(answer=int(answer), into=int(into)))


def _parse(typed: str, pattern: str, usage: str) -> tuple[str, ...]:
    if match := re.fullmatch(pattern, typed, re.DOTALL):
        return match.groups()
    raise InputError(f"Send {usage}.")
