"""`/mydata`: a person's own data, as a file."""

from collections.abc import Sequence
from dataclasses import dataclass

from dialogue.core.effects import Effect
from dialogue.core.events import Job
from dialogue.core.replies import Attachment, Reply
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from reasoning.errors import InputError

FILE_NAME = "my-rebut-data.json"
MINUTES_BETWEEN = 5


class Downloads(Part, stored_as="downloads"):
    last_at: float | None = None


class GatherData(Job, stored_as="gather_data", frozen=True):
    pass


@dataclass(frozen=True)
class HandOver(Effect):
    data: bytes
    replaces: Sequence[str]
    """The keys of earlier copies."""


def download(turn: Turn, _: str) -> None:
    downloads = turn.recall(Downloads)
    if downloads.last_at is not None and turn.now < downloads.last_at + MINUTES_BETWEEN * 60:
        raise InputError(f"You have just asked. I make one copy every {MINUTES_BETWEEN} minutes.")
    downloads.last_at = turn.now
    turn.start(GatherData())


def your_data(file: Attachment) -> Reply:
    text = "This is what I keep about you. It opens in a browser or a text editor."
    return Reply(attachment=file, text=f"{text} /forget erases it.")
