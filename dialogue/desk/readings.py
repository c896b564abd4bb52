"""A message that Rebut could not read: an instructor picks its reading, and the student goes on."""

from dialogue.arguing.feedback import argue
from dialogue.arguing.phrasebook import LONGEST_PHRASE, Phrasebook, TaughtPhrase, phrase_of
from dialogue.arguing.state import Argument, exercise_of
from dialogue.core.effects import Say
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.desk.asking import is_practising
from dialogue.desk.cards import NO_THREAD, UNREAD_CARD, tag_of
from dialogue.desk.notices import QUOTED_BACK, in_thread
from dialogue.desk.orders import ConfirmReading, ReadAs, ReadingPicked, SendReply
from dialogue.desk.threads import Thread, Words
from dialogue.menus import attribute_menu
from dialogue.wording import Wording, capital, shortened
from reasoning.course import Course
from reasoning.parsing import Context
from reasoning.reasons import MAX_REASONS, Reason

# The phrasebook is read at every turn of every student.
MOST_PHRASES = 300
MOST_CATEGORIES = 12


def teach(book: Phrasebook, text: str, taught: TaughtPhrase | None) -> Phrasebook:
    """With the phrase explained anew or, for None, forgotten. The oldest make room."""
    phrase = phrase_of(text)
    entries = [entry for entry in book.phrases.items() if entry[0] != phrase]
    if taught and len(phrase) <= LONGEST_PHRASE:
        entries.append((phrase, taught))
    return Phrasebook(phrases=dict(entries[-MOST_PHRASES:]))


def fit(course: Course, reasons: tuple[Reason, ...]) -> bool:
    """A button can be older than the course's version."""
    categories = course.cases.categories
    return all(
        reason.value in categories[reason.attribute]
        if reason.attribute in categories
        else reason.attribute in course.cases.attributes and not isinstance(reason.value, str)
        for reason in reasons
    )


def reply_or_reading(turn: Turn, thread: int, words: Words) -> None:
    reasons = turn.subject.parser.read(words.text, Context()).reasons
    if reasons and not words.attachment:
        turn.do(ConfirmReading(thread=thread, words=words, reasons=reasons))
    else:
        turn.do(SendReply(thread=thread, words=words))


def confirmation(words: Wording, thread: Thread, order: ConfirmReading) -> Say:
    buttons = [
        ReadAs(thread=thread.id, reasons=order.reasons).button("Yes, read it so"),
        SendReply(thread=thread.id, words=order.words).button("No, send my message"),
    ]
    reply = Reply(
        quote=thread.request.words.text,
        text=f"Does that mean {words.reasons(order.reasons)}?",
        buttons=in_rows(buttons),
    )
    return Say(reply, tag=tag_of(thread), about=thread.student_id)


def browse(turn: Turn, argument: str) -> None:
    thread, _, place = argument.partition(":")

    def button(label: str, action: str, argument: str) -> Button:
        return Button(label=label, action=action, argument=f"{thread}:{argument}")

    menu = attribute_menu(turn.subject, place, button, browse="desk_browse", choose="desk_choose")
    _offer(turn, thread, f"Which figure is #{thread} about?", menu, first=not place)


def choose(turn: Turn, argument: str) -> None:
    thread, _, attribute = argument.partition(":")
    categories = turn.course.cases.categories.get(attribute, ())[:MOST_CATEGORIES]
    reasons = [Reason(attribute, "=", category) for category in categories]
    buttons = [
        ReadAs(thread=int(thread), reasons=(reason,)).button(capital(turn.words.reason(reason)))
        for reason in reasons or (Reason(attribute, "high"), Reason(attribute, "low"))
    ]
    buttons.append(Button(label="Back", action="desk_browse", argument=f"{thread}:"))
    _offer(turn, thread, f"What does #{thread} say about it?", buttons, first=False)


def _offer(turn: Turn, thread: str, question: str, buttons: list[Button], *, first: bool) -> None:
    """One message, edited as the instructor narrows it down."""
    hint = "\nOr answer the card with a plain phrasing." if first else ""
    reply = Reply(text=question + hint, buttons=in_rows(buttons))
    turn.do(Say(reply, tag=f"{UNREAD_CARD}:{thread}", slot=f"{NO_THREAD}menu:{thread}"))


def give_feedback(turn: Turn, picked: ReadingPicked) -> None:
    """The reading is scored only if the student is still where they wrote it."""
    exercise = exercise_of(turn)
    argument = _extended(exercise.argument, picked.reasons)
    in_place = picked.in_class and _is_on(turn, picked.case)
    score_now = in_place and not exercise.doubts and len(argument.reasons) <= MAX_REASONS
    later = turn.button(
        f"Try it on {turn.words.case(picked.case)}",
        "thread_try",
        picked.model_dump_json(),
        until="reading",
    )
    reply = Reply(
        quote=shortened(picked.text, QUOTED_BACK),
        text=f"Your instructor reads that as {turn.words.reasons(picked.reasons)}.",
        buttons=in_rows([later] if picked.in_class and not score_now else []),
    )
    turn.do(in_thread(picked.thread, reply))
    if score_now:
        argue(turn, argument.model_dump_json(), text=picked.text)


def try_later(turn: Turn, packed: str) -> None:
    picked = ReadingPicked.model_validate_json(packed)
    if not _is_on(turn, picked.case):
        turn.run("case", picked.case)
    if _is_on(turn, picked.case):
        argue(turn, Argument(reasons=picked.reasons).model_dump_json(), text=picked.text)


def _is_on(turn: Turn, case: str) -> bool:
    return is_practising(turn) and exercise_of(turn).case == case


def _extended(argument: Argument, reasons: tuple[Reason, ...]) -> Argument:
    """The reading is their latest word on its attributes."""
    restated = {reason.attribute for reason in reasons}

    def others(earlier: tuple[Reason, ...]) -> tuple[Reason, ...]:
        return tuple(reason for reason in earlier if reason.attribute not in restated)

    return Argument(
        reasons=(*others(argument.reasons), *dict.fromkeys(reasons)),
        against=others(argument.against),
    )
