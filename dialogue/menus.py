"""Buttons that several subjects offer, and a menu of attributes: by group, a page at a time."""

from collections.abc import Callable

from dialogue.core.replies import Button
from dialogue.exhibits import groups
from dialogue.wording import Wording, capital
from reasoning.subject import Subject

PAGE = 12

MakeButton = Callable[[str, str, str], Button]


def lasting(label: str, action: str, argument: str = "") -> Button:
    return Button(label=label, action=action, argument=argument)


GO_ON = lasting("Go on", "resume")
NOT_NOW = lasting("Not now", "resume")
SKIP_TO_A_CASE = lasting("Skip to a case", "next")


def attribute_menu(
    subject: Subject, place: str, button: MakeButton = lasting, *, browse: str, choose: str
) -> list[Button]:
    """`browse` buttons carry the `place` to show next; `choose` buttons carry an attribute."""
    grouped, words = groups(subject), Wording(subject.course)
    start, _, heading = place.partition(":")
    if len(grouped) > 1 and (not place or heading not in grouped):
        return [button(heading or "Other", browse, f"0:{heading}") for heading in grouped]
    attributes = grouped.get(heading) or next(iter(grouped.values()))
    first = int(start or 0)
    page = attributes[first : first + PAGE]
    buttons = [button(capital(words.name(attribute)), choose, attribute) for attribute in page]
    if first + PAGE < len(attributes):
        buttons.append(button("More…", browse, f"{first + PAGE}:{heading}"))
    return buttons
