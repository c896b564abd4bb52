"""Buttons that several subjects offer, and a menu of attributes: by group, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from dialogue.core.replies import Button
from dialogue.exhibits import groups
from dialogue.wording import Wording, capital
from reasoning.subject import Subject

T = TypeVar("T")

PAGE = 12

MakeButton = Callable[[str, str, str], Button]


def lasting(label: str, action: str, argument: str = "") -> Button:
    return Button(label=label, action=action, argument=argument)


GO_ON = lasting("Go on", "resume")
NOT_NOW = lasting("Not now", "resume")
SKIP_TO_A_CASE = lasting("Skip to a case", "next")


def page_of(items: Sequence[T], start: int) -> tuple[Sequence[T], int | None]:
    """A page, and where the next one starts."""
    end = start + PAGE
    return items[start:end], end if end < len(items) else None


def attribute_menu(
    subject: Subject, place: str, button: MakeButton = lasting, *, browse: str, choose: str
) -> list[Button]:
    """`browse` buttons carry the `place` to show next; `choose` buttons carry an attribute."""
    grouped, words = groups(subject), Wording(subject.course)
    start, _, heading = place.partition(":")
    if len(grouped) > 1 and (not place or heading not in grouped):
        return [button(heading or "Other", browse, f"0:{heading}") for heading in grouped]
    attributes = grouped.get(heading) or next(iter(grouped.values()))
    page, more = page_of(attributes, int(start or 0))
    buttons = [button(capital(words.name(attribute)), choose, attribute) for attribute in page]
    if more:
        buttons.append(button("More…", browse, f"{more}:{heading}"))
    return buttons
