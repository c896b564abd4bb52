"""Showing how a table was read, and asking one thing at a time about what is unclear."""

from collections.abc import Iterable, Iterator

from dialogue.authoring.draft import LISTENER, Draft, Upload, choice
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.prompts import Prompt
from dialogue.wording import bullets, capital, counted, listed, quoted, short_label, shortened
from reasoning.authoring.plan import Choices, Proposal
from reasoning.authoring.review import too_few
from reasoning.authoring.specs import changed
from reasoning.authoring.target import joined

MOST_NAMED = 8
MOST_REMARKS = 4
KINDS = {"number": "Numbers", "category": "Categories"}
ROSTER_EXTRAS = 3
"""A list of people with more usable columns than this is taken to be meant as a course."""


def choosing(turn: Turn, label: str, upload: Upload, **changes: object) -> Button:
    """A button that has the file read again with these choices changed."""
    chosen = changed(upload.choices, **changes).model_dump_json(include=set(changes))
    return choice(turn, short_label(label), "draft_choose", chosen)


def column_choices(
    turn: Turn, upload: Upload, heading: str, labels: dict[str, str]
) -> list[Button]:
    """`labels` are by what becomes of the column: `number`, `category` or `aside`."""
    chosen = upload.choices
    keep, drop = ([h for h in headings if h != heading] for headings in (chosen.keep, chosen.drop))

    def changes(fate: str) -> dict[str, object]:
        if fate == "aside":
            return {"keep": keep, "drop": [*drop, heading]}
        return {"keep": [*keep, heading], "drop": drop, "kinds": chosen.kinds | {heading: fate}}

    return [choosing(turn, label, upload, **changes(fate)) for fate, label in labels.items()]


def typeable(turn: Turn, *buttons: Button, yes_first: bool = False) -> tuple[Button, ...]:
    """Lets the buttons' labels be typed, and "yes" for the first if that agrees to something."""
    return turn.keep(Prompt(buttons=buttons, yes_or_no=yes_first)).buttons


def show(turn: Turn, _: str = "") -> None:
    draft = turn.recall(Draft)
    upload, proposal = draft.upload, draft.proposal
    if upload is None:
        return
    draft.asking = ""
    turn.listen(LISTENER)
    usable = len(proposal.spec.attributes) if proposal else 0
    if draft.layout.lists_people and usable <= ROSTER_EXTRAS and not upload.replaces:
        turn.preface("If this is your class list, send /roster and then the file again.")
    if proposal is None:
        turn.say(draft.problem, buttons=typeable(turn, *_changes(turn, upload)))
    elif proposal.questions:
        _ask(turn, upload, proposal)
    else:
        label = "Use this table" if upload.replaces else "Make the course"
        agreeing = choice(turn, label, "draft_build")
        turn.say(
            *_account(proposal),
            "Is that right?",
            title=proposal.spec.title,
            buttons=typeable(turn, agreeing, *_changes(turn, upload), yes_first=True),
        )


def _account(proposal: Proposal) -> Iterator[str]:
    spec = proposal.spec
    total = counted(sum(proposal.classes.values()), spec.noun, spec.plural)
    classes = some(f"{shortened(name)} ({size:,})" for name, size in proposal.classes.items())
    yield f"{total}. Students will explain {quoted(spec.target)}: {classes}."
    yield too_few(proposal.practice_cases)
    for kind, heading in KINDS.items():
        if kept := [c.heading for c in proposal.columns if c.kind == kind and not c.set_aside]:
            yield f"{heading}: {some(map(shortened, kept))}."
    aside: dict[str, list[str]] = {}
    for column in proposal.columns:
        if column.set_aside:
            aside.setdefault(column.set_aside, []).append(shortened(column.heading))
    if aside:
        yield "Set aside:\n" + bullets(f"{some(names)}: {why}" for why, names in aside.items())
    yield f"Concepts to master: {some(spec.attributes[key].name for key in spec.concepts)}."
    yield f"{spec.exam_share:.0%} are kept for the exam." if spec.exam_share else "No exam."
    yield "\n".join(proposal.remarks[:MOST_REMARKS])


def some(names: Iterable[str]) -> str:
    shown = list(names)
    if len(shown) > MOST_NAMED + 1:
        shown[MOST_NAMED:] = [f"{len(shown) - MOST_NAMED} more"]
    return listed(shown)


def _ask(turn: Turn, upload: Upload, proposal: Proposal) -> None:
    doubtful = [column for column in proposal.columns if column.doubt and not column.set_aside]
    if proposal.misspelt:
        written, meant = next(iter(proposal.misspelt.items()))
        mended = joined(upload.choices.merges, {meant: (written,)})
        question = proposal.questions[0]
        answers = [choosing(turn, f"Yes, it is {meant}", upload, merges=mended)]
    elif proposal.needs_decimal:
        question = "Your file has numbers like 1.234 or 1,234. How do you write one and a half?"
        answers = [choosing(turn, f"1{mark}5", upload, decimal=mark) for mark in ".,"]
    else:
        question = f"{doubtful[0].doubt} What should I do?"
        labels = {
            "number": "Treat such cells as missing",
            "category": "Read the column as categories",
            "aside": "Set the column aside",
        }
        answers = column_choices(turn, upload, doubtful[0].heading, labels)
    turn.say(
        question,
        "Or send me a corrected file.",
        title="A question first",
        buttons=typeable(
            turn, *answers, *_changes(turn, upload, asking=True), yes_first=bool(proposal.misspelt)
        ),
    )


def _changes(turn: Turn, upload: Upload, *, asking: bool = False) -> list[Button]:
    draft = turn.recall(Draft)
    is_new, is_clear = not upload.replaces, draft.proposal is not None and not asking
    untouched = upload.choices == Choices(title=upload.choices.title) and not upload.sheet
    offers = {
        ("class column", "draft_target"): is_new,
        ("merge grades", "draft_merge"): True,
        ("columns", "draft_columns"): is_clear,
        ("sheet", "draft_sheet"): len(draft.layout.sheets) > 1,
        ("title", "draft_title"): is_new and is_clear,
        ("word for a case", "draft_noun"): is_new and is_clear,
        ("exam share", "draft_exam"): is_new and is_clear,
        ("start over", "draft_reset"): not untouched,
        ("cancel", "draft_cancel"): True,
    }
    return [
        choice(turn, capital(label), action) for (label, action), fits in offers.items() if fits
    ]
