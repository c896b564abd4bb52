"""What the dialogue asks of the desk's services, and what they tell it."""

import json
from dataclasses import dataclass

from dialogue.core.effects import Effect
from dialogue.core.events import Event, Job
from dialogue.core.replies import Button
from dialogue.core.values import Named, Text
from dialogue.desk.threads import Request, Words
from reasoning.reasons import Reason


class Consult(Job, stored_as="desk_consult", frozen=True):
    """Give an earlier answer if one is sure to fit, and otherwise forward."""

    request: Request


@dataclass(frozen=True)
class FollowUp(Effect):
    thread: int
    words: Words
    in_exam: bool


@dataclass(frozen=True)
class Complain(Effect):
    thread: int


@dataclass(frozen=True)
class Withdraw(Effect):
    """The student is no longer stuck on this case."""

    case: str


@dataclass(frozen=True)
class ReportUnreachable(Effect):
    thread: int | None = None
    """The one whose reply did not arrive; without it, all that are waiting."""


class Replied(Event, stored_as="desk_replied", frozen=True):
    thread: int
    asked: Text
    author: Text
    words: Words


class ReadingPicked(Event, stored_as="desk_reading_picked", frozen=True):
    thread: int
    text: Text
    case: str
    reasons: tuple[Reason, ...]
    in_class: bool
    """Whether the student's chat is still in the thread's class."""


class DeskTimer(Event, stored_as="desk_timer", frozen=True):
    pass


class Tend(Effect):
    """Post the cards and reminders that are due."""


class Order(Named, Effect, frozen=True):
    """Something an instructor does. A button can carry one whole, as it stays on the server."""

    def button(self, label: str) -> Button:
        return Button(label=label, action="desk_order", argument=json.dumps(self.dump()))


class Answering(Order, frozen=True):
    thread: int
    anyway: bool = False
    """Although a colleague has taken the thread, or answered it."""


class SendReply(Answering, stored_as="desk_send_reply", frozen=True):
    words: Words


class Pick(Answering, stored_as="desk_pick", frozen=True):
    answer: int


class ReadAs(Answering, stored_as="desk_read_as", frozen=True):
    reasons: tuple[Reason, ...]


class Take(Answering, stored_as="desk_take", frozen=True):
    pass


class Dismiss(Answering, stored_as="desk_dismiss", frozen=True):
    pass


class ConfirmReading(Order, stored_as="desk_confirm_reading", frozen=True):
    """Ask whether a reply is a reading of the student's message, or a message to them."""

    thread: int
    words: Words
    reasons: tuple[Reason, ...]


class PickForAll(Order, stored_as="desk_pick_for_all", frozen=True):
    threads: tuple[int, ...]
    answer: int


class Unteach(Order, stored_as="desk_unteach", frozen=True):
    thread: int


class OpenEarlier(Order, stored_as="desk_open_earlier", frozen=True):
    """Give the unread message before a thread's own a card too."""

    thread: int


class ShowQueue(Order, stored_as="desk_show_queue", frozen=True):
    after: int = 0


class ShowThreads(Order, stored_as="desk_show_threads", frozen=True):
    threads: tuple[int, ...]


class ShowReused(Order, stored_as="desk_show_reused", frozen=True):
    before: int | None = None


class ListAnswers(Order, stored_as="desk_list_answers", frozen=True):
    start: int = 0


class ShowAnswer(Order, stored_as="desk_show_answer", frozen=True):
    answer: int


class Approve(Order, stored_as="desk_approve", frozen=True):
    answer: int
    case: str | None


class Reword(Order, stored_as="desk_reword", frozen=True):
    answer: int
    words: Words


class Retire(Order, stored_as="desk_retire", frozen=True):
    answer: int


class Merge(Order, stored_as="desk_merge", frozen=True):
    answer: int
    into: int
