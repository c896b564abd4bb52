"""Receiving a file, and seeing it through to a course."""

from dialogue.arguing import replying
from dialogue.authoring import correcting, proposing, shelf
from dialogue.authoring.draft import (
    LISTENER,
    Build,
    Built,
    Draft,
    Examined,
    Turnover,
    Upload,
    choice,
    discard,
    examine,
    set_to_work,
)
from dialogue.core.events import Pressed, Said
from dialogue.core.turn import Turn
from dialogue.prompts import Prompt, press, press_typed
from reasoning.authoring.plan import Choices
from reasoning.authoring.titles import title_from

AGREEMENTS = frozenset({"go", "go ahead", "looks good", "make it"})
REFUSALS = frozenset({"cancel", "stop", "never mind"})


def invite(turn: Turn, _: str = "") -> None:
    """`/newcourse`, which may be a file's caption."""
    _await_file(turn, "")
    if isinstance(turn.event, Said) and _has_document(turn.event):
        receive(turn, "")
    else:
        resume(turn)


def invite_new_table(turn: Turn, course: str) -> None:
    _await_file(turn, course)
    resume(turn)


def _await_file(turn: Turn, replaces: str) -> None:
    discard(turn)
    turn.recall(Draft).replaces = replaces
    turn.listen(LISTENER)


def receive(turn: Turn, _: str) -> None:
    """A file that nobody asked for is a new course."""
    if isinstance(turn.event, Said):
        _take(turn, turn.event, "")


def _take(turn: Turn, said: Said, replaces: str) -> None:
    if file := said.attachment:
        title = None if replaces else title_from(file.name.rsplit(".", 1)[0])
        turn.keep(Draft(replaces=replaces))
        examine(turn, Upload(file=file, choices=Choices(title=title), replaces=replaces))


def _has_document(said: Said) -> bool:
    return said.attachment is not None and said.attachment.kind == "document"


def hear(turn: Turn, said: Said) -> None:
    draft, text = turn.recall(Draft), said.text.strip()
    gist = text.lower().rstrip(".!")
    if _has_document(said):
        _take(turn, said, draft.replaces)
    elif gist in REFUSALS and not draft.is_busy:
        cancel(turn, "")
    elif draft.asking and text:
        turn.run(draft.asking, text)
    elif draft.is_busy or not draft.upload:
        resume(turn)
    elif correcting.is_merge(turn, text):
        correcting.merge(turn, text)
    elif turn.recall(Prompt).yes_or_no and (
        gist in AGREEMENTS or replying.read(turn, text).intent == "yes"
    ):
        press(turn, 0)
    elif not press_typed(turn, text):
        turn.preface("Nothing has changed. Choose below, or merge grades: good = A, B; bad = C, D")
        resume(turn)


def resume(turn: Turn) -> None:
    draft = turn.recall(Draft)
    cancelling = [choice(turn, "Cancel", "draft_cancel")]
    if draft.is_busy:
        turn.say("I'm still working on your file, and will write when I'm done.")
    elif draft.upload:
        proposing.show(turn)
    elif draft.replaces:
        turn.say(
            "Send me the whole new table, with the same columns, or the edited zip file.",
            "Cases I know keep their numbers, and exam cases stay in the exam. "
            "No class changes until you say so.",
            buttons=cancelling,
        )
    else:
        turn.say(
            "Send me a spreadsheet (xlsx, CSV, TSV or Orange's .tab): a row for each case, "
            "and a column with the class that students should explain.",
            "It needn't be tidy. I'll show you how I read it before I make anything. "
            "A zipped course works too.",
            buttons=cancelling,
        )


def examined(turn: Turn, event: Examined) -> None:
    draft = turn.recall(Draft)
    if draft.upload != event.upload:  # a later file has taken its place
        return
    draft.layout = event.layout or draft.layout
    draft.proposal, draft.problem, draft.is_busy = event.proposal, event.problem, False
    if draft.layout.headings:
        proposing.show(turn)
        return
    turn.keep(Draft(replaces=draft.replaces))
    turn.say(
        event.problem,
        "Send another file when you're ready.",
        buttons=[choice(turn, "Cancel", "draft_cancel")],
    )


def build(turn: Turn, _: str) -> None:
    draft = turn.recall(Draft)
    if draft.upload and draft.proposal and not (draft.proposal.questions or draft.is_busy):
        set_to_work(turn, Build(upload=draft.upload))
    else:
        resume(turn)


def built(turn: Turn, event: Built) -> None:
    opening = Pressed(action="menu", argument="Your course is ready.")
    if event.turnover:
        opening = Pressed(action="new_table_in", argument=_account(event.turnover))
    if turn.recall(Draft).upload == event.upload:
        discard(turn)
        shelf.visit(turn, event.name, opening)
    else:  # they have gone on to another file, which keeps the floor
        turn.start(shelf.Visit(course=event.name, event=opening.dump()))


def _account(change: Turnover) -> str:
    tally = f"{change.kept:,} known, {change.added:,} new, {change.gone:,} gone"
    loss = " Work on those that are gone still counts, but leaves students' lists of rules."
    return f"The new table is in: {tally}.{loss if change.gone else ''}"


def cancel(turn: Turn, _: str) -> None:
    discard(turn)
    turn.say("Cancelled. Nothing was changed.", buttons=[shelf.ALL_COURSES])
