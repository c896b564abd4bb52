"""What an instructor reads while slow work goes on."""

from enum import StrEnum

from dialogue.core.effects import Say
from dialogue.core.replies import Reply
from dialogue.wording import meter


class Doing(StrEnum):
    READING = "Reading your file…"
    LEARNING = "Learning from the cases…"
    MEASURING = "Measuring accuracy…"
    PACKING = "Packing the course…"


def progress_note(doing: Doing, share: float, slot: str) -> Say:
    text = f"{doing}\n{meter(share)} {share:.0%}" if share else doing.value
    return Say(Reply(text=text), slot=slot)
