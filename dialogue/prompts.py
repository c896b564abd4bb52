"""Questions with buttons, each of which can also be typed."""

import re
from collections.abc import Iterable, Sequence

from dialogue.core.pictures import Picture
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part

QUESTION = "question"
"""Buttons that last until this go stale with the next question or case."""
WORD = re.compile(r"[-−]?\d+(?:[.,]\d+)*|\w+")
LEAD_IN = re.compile(
    r"^\s*(?:(?:i think|i guess|i'?d say|maybe|probably|about|it is|it'?s|the answer is) )+",
    re.IGNORECASE,
)
BETWEEN_VERDICTS = re.compile(r"\b(?:or|and|vs)\b|[/?]", re.IGNORECASE)
MOST_VERDICTS = 4


class Prompt(Part, stored_as="prompt"):
    buttons: tuple[Button, ...] = ()
    yes_or_no: bool = False
    """Whether "yes" stands for the first button and "no" for the last."""


def ask(
    turn: Turn,
    listener: str,
    *paragraphs: str,
    options: Iterable[Button] = (),
    others: Iterable[Button] = (),
    yes_or_no: bool = False,
    title: str = "",
    picture: Picture | None = None,
    table: Iterable[tuple[str, str]] = (),
) -> None:
    """`options` go stale once the question has passed; `others` stay usable."""
    turn.expire(QUESTION)
    turn.listen(listener)
    fleeting = (turn.button(b.label, b.action, b.argument, until=QUESTION) for b in options)
    prompt = turn.keep(Prompt(buttons=(*fleeting, *others), yes_or_no=yes_or_no))
    turn.say(*paragraphs, title=title, picture=picture, table=table, buttons=prompt.buttons)


def plain_words(text: str) -> tuple[str, ...]:
    return tuple(w.replace("−", "-").replace(",", ".") for w in WORD.findall(text.casefold()))


def label_typed(text: str, labels: Sequence[str]) -> int | None:
    """The position of the label that the text is, or else of the only one it begins or ends."""
    typed, known = plain_words(text), [plain_words(label) for label in labels]
    if not typed:
        return None
    if typed in known:
        return known.index(typed)
    size = len(typed)
    partial = [n for n, label in enumerate(known) if typed in (label[:size], label[-size:])]
    return partial[0] if len(partial) == 1 else None


def press_typed(turn: Turn, text: str) -> bool:
    """Press the button that the text names, and tell whether it named one."""
    buttons = turn.recall(Prompt).buttons
    labels = [button.label for button in buttons]
    position = label_typed(text, labels)
    if position is None:
        position = label_typed(LEAD_IN.sub("", text), labels)
    if position is not None:
        press(turn, position)
    return position is not None


def verdict_typed(turn: Turn, text: str) -> str | None:
    """The class that the text settles on, as "good or bad" does not."""
    parts = BETWEEN_VERDICTS.split(text, maxsplit=MOST_VERDICTS)
    claims = {turn.subject.parser.read(part).claim for part in parts} - {None}
    return claims.pop() if len(claims) == 1 else None


def press(turn: Turn, position: int) -> None:
    button = turn.recall(Prompt).buttons[position]
    if turn.is_stale(button.stamp):
        turn.preface("Things have changed since I asked that.")
        turn.run("resume")
    else:
        turn.run(button.action, button.argument)
