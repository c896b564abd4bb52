from dataclasses import replace

from dialogue.arguing.facts import Move
from dialogue.core.events import BotRemoved, Undelivered, Unsupported
from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.core.turn import Turn
from dialogue.desk import asking, notices, readings, staffing
from dialogue.desk.cards import CARD, UNREAD_CARD
from dialogue.desk.orders import (
    DeskTimer,
    ReadingPicked,
    Replied,
    ReportUnreachable,
    ShowReused,
    Tend,
)


def _undelivered(turn: Turn, event: Undelivered) -> None:
    kind, _, thread = event.tag.partition(":")
    if kind == asking.LISTENER:
        turn.do(ReportUnreachable(int(thread)))
    elif kind in (CARD, UNREAD_CARD) and thread and turn.person.enrolled:
        turn.say(
            "I couldn't reach your instructor's chat. Your message is kept in their queue, "
            "but if it is urgent, please contact them another way."
        )


ASKING = Feature(
    commands={"ask": Command(asking.ask, "ask your instructor")},
    presses={
        "thread_complain": asking.complain,
        "thread_reply": asking.start_follow_up,
        "thread_try": readings.try_later,
    },
    listeners={asking.LISTENER: asking.hear},
    resumes={asking.LISTENER: asking.never_mind},
    events={
        Replied: notices.deliver,
        ReadingPicked: readings.give_feedback,
        Undelivered: _undelivered,
        BotRemoved: lambda turn, _: turn.do(ReportUnreachable()),
    },
    facts={Move: asking.watch},
)

STAFFING = Feature(
    commands={
        "queue": Command(staffing.queue, "the questions that are waiting"),
        "reply": Command(staffing.reply, "answer a question by its number"),
        "use": Command(staffing.use, "in reply to a question: send a saved answer"),
        "answers": Command(staffing.answers, "list, reword and retire your answers"),
        "merge": Command(staffing.merge, "replace one saved answer with another"),
        "sent": Command(lambda turn, _: turn.do(ShowReused()), "what I have sent for you"),
    },
    presses={
        "desk_order": staffing.give_order,
        "desk_compose": staffing.compose,
        "desk_browse": readings.browse,
        "desk_choose": readings.choose,
    },
    listeners={
        **dict.fromkeys(staffing.CARDS, staffing.hear),
        staffing.COMPOSING: staffing.hear_composed,
    },
    resumes={staffing.COMPOSING: staffing.never_mind},
    facts={Move: lambda turn, _: staffing.hand_back(turn)},
)

TENDING = Feature(
    events={DeskTimer: lambda turn, _: turn.do(Tend()), Unsupported: staffing.cannot_carry}
)

PRIVATE = (ASKING, replace(STAFFING, allowed=its_instructors))
DESK = (STAFFING, TENDING)
