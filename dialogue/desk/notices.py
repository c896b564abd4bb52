"""What a student hears from the desk."""

from collections.abc import Sequence

from dialogue.basics.fallbacks import CARRY_ON
from dialogue.core.effects import Say
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.desk.asking import LISTENER
from dialogue.desk.orders import Replied
from dialogue.desk.threads import Request, Words
from dialogue.wording import quoted, shortened
from reasoning.answers.twins import subject_words

QUOTED_BACK = 300

PASSED_ON = {
    "question": "I've passed that on to your instructor.",
    "stuck": "This one is tricky, so I've asked your instructor to look at it with you.",
    "unread": "I've asked your instructor to help me read that.",
}


def passed_on(thread: int, request: Request) -> Say:
    text = f"{PASSED_ON[request.kind]} Their answer will come here. You can keep practising."
    # After a forward of Rebut's own, the student's buttons are in the message just above.
    buttons = [] if request.automatic else [CARRY_ON]
    return in_thread(thread, Reply(text=text, buttons=in_rows(buttons)))


def followed_up(thread: int) -> Say:
    return in_thread(thread, Reply(text="Passed on. Their answer will come here."))


def complaint_passed_on(thread: int) -> Say:
    text = "Sorry about that. I've passed it on to your instructor, and will be more careful."
    return in_thread(thread, Reply(text=text))


def already_waiting() -> Say:
    return Say(Reply(text="Your instructor already has that. Their answer will come here."))


def too_many_waiting() -> Say:
    text = (
        "Several of your messages are still waiting for your instructor, so I have not passed "
        "this one on. Send it again once they have answered."
    )
    return Say(Reply(text=text))


def no_longer_staffed() -> Say:
    return Say(Reply(text="I can no longer reach that class's instructor, so I can't pass it on."))


def reused(thread: int, request: Request, answer: Words, new_words: Sequence[str]) -> Say:
    stuck = request.kind == "stuck"
    unhelpful = Button(label="That didn't help", action="thread_complain", argument=str(thread))
    reply = Reply(
        lead="Others got stuck here in the same way." if stuck else _likeness(request, new_words),
        title="Your instructor's earlier answer",
        quote=asked(request),
        text=answer.text,
        attachment=answer.attachment,
        buttons=in_rows([unhelpful, CARRY_ON]),
    )
    return in_thread(thread, reply)


def _likeness(request: Request, new_words: Sequence[str]) -> str:
    """What the answer was written for, told in this student's words and never in another's."""
    shared = [word for word in subject_words(request.words.text) if word not in new_words]
    about = f"an earlier question about {quoted(' '.join(shared))}" if shared else "a like question"
    unlike = f", which did not mention {quoted(' '.join(new_words))}" if new_words else ""
    return f"This was written for {about}{unlike}."


def deliver(turn: Turn, replied: Replied) -> None:
    write_back = Button(label="Reply", action="thread_reply", argument=str(replied.thread))
    reply = Reply(
        title=f"From {replied.author or 'your instructor'}, {turn.classroom.name}",
        quote=replied.asked,
        text=replied.words.text,
        attachment=replied.words.attachment,
        buttons=in_rows([write_back, CARRY_ON]),
    )
    turn.do(in_thread(replied.thread, reply))


def asked(request: Request, follow_up: str | None = None) -> str:
    """What an answer quotes, so that the student knows what it answers."""
    if request.kind == "stuck" and not follow_up:
        return f"About {request.case_title}"
    return shortened(follow_up or request.words.text, QUOTED_BACK)


def in_thread(thread: int, reply: Reply) -> Say:
    return Say(reply, tag=f"{LISTENER}:{thread}")
