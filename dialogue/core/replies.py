"""A reply in no medium's format. None of its text is markup, so users' text stays text."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BeforeValidator, PlainSerializer

from dialogue.core.pictures import Picture
from dialogue.core.values import Json, Text, Value

# About what fits side by side on a narrow phone.
ROW_WIDTH = 42
BUTTON_PADDING = 4


class Button(Value):
    """Its action stays on the server; a medium sends back only which button was pressed."""

    label: str
    action: str = ""
    argument: str = ""
    stamp: str = ""
    """Set by `Turn.button` on a button that goes stale."""
    url: str = ""


class Attachment(Value):
    kind: Literal["photo", "voice", "document"]
    held_by: Literal["telegram", "database"]
    key: str
    name: Text = ""
    size: int = 0


class Phrase(Value):
    text: str
    mark: Literal["strong", "weak"] | None = None


def _revive(picture: Picture | Json) -> Picture:
    return Picture.load(picture) if isinstance(picture, dict) else picture


AnyPicture = Annotated[Picture, BeforeValidator(_revive), PlainSerializer(Picture.dump)]


class Reply(Value):
    """Shown in the order of its fields."""

    picture: AnyPicture | None = None
    attachment: Attachment | None = None
    lead: str = ""
    """A word on what just happened, before the reply's own subject."""
    title: str = ""
    quote: str = ""
    text: str = ""
    passage: tuple[Phrase, ...] = ()
    """A student's own text, with phrases marked."""
    table: tuple[tuple[str, str], ...] = ()
    """Rows of a name and a value. A row without a value is a heading."""
    buttons: tuple[tuple[Button, ...], ...] = ()

    def as_text(self) -> str:
        rows = "\n".join(f"{name}: {value}" if value else name for name, value in self.table)
        passage = "".join(phrase.text for phrase in self.passage)
        return "\n".join(
            filter(None, (self.lead, self.title, self.quote, self.text, passage, rows))
        )


def in_rows(buttons: Iterable[Button]) -> tuple[tuple[Button, ...], ...]:
    """Buttons in a row share its width equally, so the longest label decides how many fit."""
    rows: list[list[Button]] = []
    for button in buttons:
        row = [*rows[-1], button] if rows else []
        if row and len(row) * (max(len(b.label) for b in row) + BUTTON_PADDING) <= ROW_WIDTH:
            rows[-1] = row
        else:
            rows.append([button])
    return tuple(tuple(row) for row in rows)
