"""What an instructor hears back."""

from collections.abc import Mapping, Sequence

from dialogue.core.effects import Say, Toast
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.desk import cards
from dialogue.desk.orders import Answering, Merge, Order, PickForAll, Retire
from dialogue.desk.repertoire import excerpt, reuse_buttons, reword_button, standing
from dialogue.desk.threads import SavedAnswer, Sent, Thread
from dialogue.wording import Wording, bullets, counted

TAKEN = Toast("It's yours. Colleagues can see that.")
CLOSED = Toast("Closed, with no message to the student.")
FORGOTTEN = Toast("I have forgotten that phrase.")
NOTHING_REUSED = cards.aside(Reply(text="I have not sent anything for you yet."))


def sent(words: Wording, sent: Sent) -> Say:
    thread, answer, alike = sent.thread, sent.answer, sent.alike
    paragraphs = [f"✓ Sent to {thread.student}. {standing(words, answer)}"]
    buttons = [_stop_button(answer)] if answer.approved else reuse_buttons(words, answer)
    if answer.personal:
        buttons.append(reword_button(answer))
    elif thread.request.about_case and not thread.request.case and not answer.approved:
        paragraphs.append("The question may be about what was on their screen.")
    if alike:
        approves = "" if answer.approved else " If you send it to them, I'll reuse it too."
        paragraphs.append(f"{cards.also_asked(alike)}{approves}")
        buttons += [
            PickForAll(threads=alike, answer=answer.id).button(f"Send to {len(alike)} more"),
            cards.alike_button(alike),
        ]
    return _about(thread, Reply(text="\n\n".join(paragraphs), buttons=in_rows(buttons)))


def sent_to_all(words: Wording, count: int, answer: SavedAnswer) -> Say | Toast:
    if not count:
        return Toast("Those have been dealt with. /queue has any that are left.")
    text = f"✓ Sent to {counted(count, 'more student')}. {standing(words, answer)}"
    return cards.aside(Reply(text=text, buttons=in_rows([_stop_button(answer)])))


def taught(thread: Thread) -> Toast:
    learnt = "I'll know that phrase from now on." if thread.taught else "It is too long to learn."
    return Toast(f"Sent to {thread.student}. {learnt}")


def held_back(thread: Thread, order: Answering) -> Say:
    theirs = [note.words for note in thread.notes if note.by == "instructor"]
    reply = Reply(
        lead=cards.clash(thread),
        quote=excerpt(theirs[-1], cards.EXCERPT_ON_CARD) if theirs else "",
        text=f"So I have sent {thread.student} nothing from you.",
        buttons=in_rows([order.model_copy(update={"anyway": True}).button("Go ahead anyway")]),
    )
    return _about(thread, reply)


def changed(words: Wording, answer: SavedAnswer) -> Toast:
    return Toast(standing(words, answer), alert=True)


def merged(order: Merge) -> str:
    return f"✓ This now stands in for answer {order.answer} too."


def queue_summary(
    classroom: str, waits: Sequence[float], more: Order | None, elsewhere: Mapping[str, int]
) -> Say:
    text = f"Nothing is waiting in {classroom}."
    if waits:
        text = f"{classroom}: {cards.waiting(len(waits), max(waits))}"
    if elsewhere:
        others = bullets(f"{name}: {count:,}" for name, count in elsewhere.items())
        text += f"\n\nWaiting in your other classes:\n{others}\n/classes switches class."
    return cards.aside(
        Reply(text=text, buttons=in_rows([more.button("Next ones")] if more else []))
    )


def and_more(more: Order) -> Say:
    return cards.aside(Reply(text="There are more.", buttons=in_rows([more.button("Next ones")])))


def _stop_button(answer: SavedAnswer) -> Button:
    return Retire(answer=answer.id).button("Stop reusing")


def _about(thread: Thread, reply: Reply) -> Say:
    return Say(reply, tag=f"{cards.CARD}:{thread.id}", about=thread.student_id)
