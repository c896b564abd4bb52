"""What instructors see of a thread.

A stored message has one owner, so none holds the words of two students.
"""

from collections.abc import Iterator, Sequence

from dialogue.core.effects import Say
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.desk.orders import (
    Dismiss,
    OpenEarlier,
    Pick,
    ReadAs,
    ShowAnswer,
    ShowThreads,
    Take,
    Unteach,
)
from dialogue.desk.repertoire import compose_button, excerpt
from dialogue.desk.threads import Note, Thread, Words
from dialogue.durations import DAY, HOUR, MINUTE
from dialogue.wording import bullets, capital, counted, shortened

CARD, UNREAD_CARD = "desk", "desk_unread"
NO_THREAD = f"{CARD}:"

STEPS_SHOWN = 6
NOTES_SHOWN = 3
EXCERPT_ON_CARD = 200
EXCERPT_ON_BUTTON = 24

HEADINGS = {"question": "{} asks", "stuck": "{} is stuck", "unread": "I can't read {}"}
SOMEONE = "an instructor"
UNAPPROVED = "written for one student so far"


def tag_of(thread: Thread) -> str:
    """What lets a reply to a message find its thread."""
    return f"{UNREAD_CARD if _wants_reading(thread) else CARD}:{thread.id}"


def aside(reply: Reply) -> Say:
    """A message about no one thread. Whoever replies to it is told where replies go."""
    return Say(reply, tag=NO_THREAD)


def card(thread: Thread, alike: Sequence[int] = ()) -> Reply:
    request, is_open = thread.request, thread.status == "open"
    attachments = (words.attachment for words in reversed(thread.from_student))
    paragraphs = (
        "⚠ Asked during the exam." if request.in_exam else "",
        _whereabouts(thread) if is_open or request.kind == "stuck" else "",
        "\n".join(_history(thread)),
        *(_guesses(thread) if is_open else ()),
        also_asked(alike) if alike else "",
        f"⚠ {thread.student} has blocked the bot." if thread.unreachable else "",
        _status(thread),
    )
    buttons = list(_open_buttons(thread, alike) if is_open else _closed_buttons(thread))
    if request.earlier:
        buttons.append(OpenEarlier(thread=thread.id).button("Teach the one before"))
    return Reply(
        title=f"#{thread.id} {HEADINGS[request.kind].format(thread.student)}",
        quote=request.words.text,
        text="\n\n".join(filter(None, paragraphs)),
        attachment=next(filter(None, attachments), None),
        buttons=in_rows(buttons),
    )


def _wants_reading(thread: Thread) -> bool:
    return thread.request.kind == "unread" and not thread.taught


def _whereabouts(thread: Thread) -> str:
    request = thread.request
    if not request.case:
        return ""
    steps = request.path[-STEPS_SHOWN:] if thread.status == "open" else ()
    return f"On {request.case_title}" + (f":\n{bullets(steps)}" if steps else ".")


def _history(thread: Thread) -> Iterator[str]:
    for note in thread.notes[-NOTES_SHOWN:]:
        unanswered = thread.status == "open" and note.by == "student" and note.words.text
        said = note.words.text if unanswered else excerpt(note.words, EXCERPT_ON_CARD)
        yield f"{_speaker(thread, note)}: {said}"
        if note.by == "rebut" and thread.complained:
            yield f"{thread.student}: That didn't help."


def _speaker(thread: Thread, note: Note) -> str:
    if note.by == "rebut":
        return "I sent your earlier answer"
    return thread.student if note.by == "student" else note.author or capital(SOMEONE)


def _guesses(thread: Thread) -> Iterator[str]:
    if _wants_reading(thread) and (readings := thread.request.readings):
        yield "My guesses:\n" + bullets(f"{r.label} ({r.confidence:.0%})" for r in readings)
    if thread.suggestions:
        yield "Earlier answers that may fit:\n" + bullets(
            f"{excerpt(each.answer.words, EXCERPT_ON_CARD)} ({each.confidence:.0%}"
            + (")" if each.answer.approved else f"; {UNAPPROVED})")
            for each in thread.suggestions
        )


def _status(thread: Thread) -> str:
    who = thread.taken_by or SOMEONE
    match thread.status:
        case "open" if thread.taken_by is not None:
            return f"✋ {capital(who)} has this one."
        case "open" if _wants_reading(thread):
            return "Pick a reading, or answer with a plain phrasing or a message."
        case "open":
            return "Waiting for your answer."
        case "answered":
            return f"✓ Answered by {who}."
        case "reused":
            return "You can add to it, or put it right."
    return "✓ They worked it out." if thread.taken_by is None else f"✓ Closed by {who}."


def _open_buttons(thread: Thread, alike: Sequence[int]) -> Iterator[Button]:
    if _wants_reading(thread):
        for each in thread.request.readings:
            yield ReadAs(thread=thread.id, reasons=(each.reason,)).button(capital(each.label))
        yield Button(label="Another reading…", action="desk_browse", argument=f"{thread.id}:")
    for suggestion in thread.suggestions:
        label = _send_label(suggestion.answer.words)
        yield Pick(thread=thread.id, answer=suggestion.answer.id).button(label)
    yield compose_button("Answer", tag_of(thread))
    if alike:
        yield alike_button(alike)
    if thread.taken_by is None:
        yield Take(thread=thread.id).button("I'll take it")
    yield Dismiss(thread=thread.id).button("Close")


def _closed_buttons(thread: Thread) -> Iterator[Button]:
    if thread.taught:
        yield Unteach(thread=thread.id).button("Forget this phrase")
    if thread.status != "closed":
        yield compose_button("Write to them", f"{CARD}:{thread.id}")
    if thread.status == "reused" and thread.reused:
        yield ShowAnswer(answer=thread.reused).button(f"Open answer {thread.reused}")


def without_suggestion(card: Reply, answer: Words) -> Reply:
    """A card that no longer shows this answer. A press is a position, so no button moves."""
    erased = {_send_label(answer): "[erased]"}
    buttons = tuple(
        tuple(b.model_copy(update={"label": erased.get(b.label, b.label)}) for b in row)
        for row in card.buttons
    )
    text = card.text.replace(f"• {excerpt(answer, EXCERPT_ON_CARD)} (", "• [erased] (")
    return card.model_copy(update={"text": text, "buttons": buttons})


def _send_label(answer: Words) -> str:
    return f"Send: {excerpt(answer, EXCERPT_ON_BUTTON)}"


def also_asked(alike: Sequence[int]) -> str:
    return f"{counted(len(alike), 'more student')} asked much the same."


def alike_button(alike: Sequence[int]) -> Button:
    return ShowThreads(threads=tuple(alike)).button(f"See {len(alike)} alike")


def clash(thread: Thread) -> str:
    who = capital(thread.taken_by or SOMEONE)
    done = {"open": "is answering", "closed": "has closed"}.get(thread.status, "has answered")
    return f"{who} {done} #{thread.id}."


def undelivered(thread: Thread) -> Reply:
    return Reply(
        text=f"⚠ The answer to #{thread.id} did not reach {thread.student}, "
        "who seems to have blocked the bot.",
        quote=shortened(thread.request.words.text),
    )


def waiting(count: int, longest: float) -> str:
    return f"{counted(count, 'question')} waiting, the oldest for {_duration(longest)}."


def reminder(count: int, longest: float) -> Reply:
    return Reply(text=f"⏰ {waiting(count, longest)} /queue shows them.")


def overflow(count: int) -> Reply:
    return Reply(
        text=f"It's busy: {counted(count, 'question')} waiting. I'll post a few each minute."
    )


def _duration(seconds: float) -> str:
    for size, unit in (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"):
        if seconds >= size:
            return counted(int(seconds // size), unit)
    return "a moment"
