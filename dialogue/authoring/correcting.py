"""Overruling the proposal. Each change has the file read again."""

import json
from collections.abc import Sequence
from itertools import chain

from dialogue.authoring.draft import LISTENER, Draft, Upload, choice, examine
from dialogue.authoring.proposing import choosing, column_choices, some, typeable
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.menus import page_of
from dialogue.prompts import plain_words
from dialogue.wording import LABEL_LENGTH, quoted, shortened
from reasoning.authoring.editing import checked_name, read_nouns
from reasoning.authoring.plan import Choices, Column
from reasoning.authoring.specs import changed
from reasoning.authoring.target import read_merges
from reasoning.errors import InputError

EXAM_SHARES = (0, 0.1, 0.2, 0.3, 0.4, 0.5)
FATE_LENGTH = 12
"""The room that a column's button keeps for what becomes of the column."""
NOUN_QUESTION = "What is one row? Say “firm”, for example, or with its plural: “child, children”."


def _upload(turn: Turn) -> Upload:
    if upload := turn.recall(Draft).upload:
        return upload
    raise InputError("Send me a spreadsheet first.")


def _change(turn: Turn, **changes: object) -> None:
    upload = _upload(turn)
    examine(turn, upload.model_copy(update={"choices": changed(upload.choices, **changes)}))


def choose(turn: Turn, packed: str) -> None:
    _change(turn, **json.loads(packed))


def _offer(turn: Turn, *text: str, buttons: Sequence[Button] = (), asking: str = "") -> None:
    turn.recall(Draft).asking = asking
    turn.listen(LISTENER)
    turn.say(*text, buttons=typeable(turn, *buttons, choice(turn, "Back", "draft_show")))


def _page(turn: Turn, buttons: Sequence[Button], action: str, start: str) -> list[Button]:
    page, more = page_of(buttons, int(start or 0))
    return [*page, choice(turn, "More…", action, str(more))] if more else list(page)


def pick_target(turn: Turn, start: str) -> None:
    draft, upload = turn.recall(Draft), _upload(turn)
    likely = draft.proposal.other_targets if draft.proposal else ()
    buttons = [
        choosing(turn, heading, upload, target=heading, merges={})
        for heading in dict.fromkeys([*likely, *draft.layout.headings])
    ]
    _offer(
        turn,
        "Which column should students explain?",
        buttons=_page(turn, buttons, "draft_target", start),
    )


def pick_column(turn: Turn, start: str) -> None:
    buttons = [choice(turn, _label(c), "draft_column", c.heading) for c in _columns(turn)]
    _offer(
        turn, "Which column should change?", buttons=_page(turn, buttons, "draft_columns", start)
    )


def _columns(turn: Turn) -> tuple[Column, ...]:
    proposal = turn.recall(Draft).proposal
    return proposal.columns if proposal else ()


def _label(column: Column) -> str:
    heading = shortened(column.heading, LABEL_LENGTH - FATE_LENGTH)
    return f"{heading}: {_fate(column)}"


def _fate(column: Column) -> str:
    return "aside" if column.set_aside else column.kind


def change_column(turn: Turn, heading: str) -> None:
    column = next(column for column in _columns(turn) if column.heading == heading)
    labels = {"number": "Use as numbers", "category": "Use as categories", "aside": "Set aside"}
    del labels[_fate(column)]
    if column.set_aside:
        state = f"is set aside, because {column.set_aside}"
    else:
        held = "categories" if column.kind == "category" else "numbers"
        state = f"holds {held}" + (f" in {column.unit}" if column.unit else "")
    gaps = f" Missing: {column.missing:,}." if column.missing else ""
    buttons = column_choices(turn, _upload(turn), heading, labels)
    _offer(turn, f"{quoted(heading)} {state}.{gaps}", buttons=buttons)


def is_merge(turn: Turn, text: str) -> bool:
    """Whether it names classes, as "A and B are good" does and "this is wrong" does not."""
    if "=" in text:
        return True
    try:
        merges = read_merges([text])
    except InputError:
        return False
    proposal = turn.recall(Draft).proposal
    if proposal is None:
        return bool(merges)
    known = chain(proposal.classes, *proposal.choices.merges.values())
    named = plain_words(" ".join(chain(*merges.values())))
    return not set(named).isdisjoint(plain_words(" ".join(known)))


def merge(turn: Turn, typed: str) -> None:
    if typed:
        _change(turn, merges=read_merges([typed]))
        return
    upload, proposal = _upload(turn), turn.recall(Draft).proposal
    merges = upload.choices.merges
    now = "; ".join(f"{name} = {', '.join(grades)}" for name, grades in merges.items())
    now = now or (some(proposal.classes) if proposal else "")
    _offer(
        turn,
        f"Now: {now}." if now else "",
        "Use the course's own classes: a new table cannot change them." if upload.replaces else "",
        "Tell me all the classes you want, like this:\ngood = A, B; bad = C, D",
        "For points:\nfail = up to 49; pass = 50 or more",
        buttons=[choosing(turn, "Merge nothing", upload, merges={})] if merges else [],
        asking="draft_merge",
    )


def pick_sheet(turn: Turn, start: str) -> None:
    sheets = turn.recall(Draft).layout.sheets
    buttons = [choice(turn, sheet, "draft_read_sheet", sheet) for sheet in sheets]
    _offer(turn, "Which sheet has the cases?", buttons=_page(turn, buttons, "draft_sheet", start))


def start_over(turn: Turn, sheet: str) -> None:
    upload = _upload(turn)
    fresh = {"sheet": sheet or None, "choices": Choices(title=upload.choices.title)}
    examine(turn, upload.model_copy(update=fresh))


def retitle(turn: Turn, typed: str) -> None:
    if typed:
        _change(turn, title=checked_name(typed))
    else:
        _offer(turn, "What should the course be called?", asking="draft_title")


def name_cases(turn: Turn, typed: str) -> None:
    if typed:
        _change(turn, **read_nouns(typed))
    else:
        _offer(turn, NOUN_QUESTION, asking="draft_noun")


def pick_exam_share(turn: Turn, _: str) -> None:
    buttons = [choosing(turn, f"{s:.0%}", _upload(turn), exam_share=s) for s in EXAM_SHARES]
    _offer(turn, "How much should I keep back for the exam?", buttons=buttons)
