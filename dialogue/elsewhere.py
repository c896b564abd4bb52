"""A private chat's command, typed in a group."""

from collections.abc import Sequence
from functools import partial

from pydantic import Field

from dialogue.core.events import Said
from dialogue.core.feature import Command, Feature
from dialogue.core.turn import Turn
from dialogue.core.values import Part

QUIET_SECONDS = 600
"""So that a class that all try the same command does not fill the group with answers."""


class Pointed(Part, stored_as="pointed_to_private"):
    at: dict[str, float] = Field(default_factory=dict)


def pointing_to(private: Sequence[Feature], *own: Feature) -> tuple[Feature, ...]:
    """A group's own features, and one that answers the commands that only `private` has."""
    names = {name for feature in private for name in feature.commands}
    names -= {name for feature in own for name in (*feature.commands, *feature.presses)}
    return (*own, Feature(commands={name: Command(partial(_point, name)) for name in names}))


def _point(name: str, turn: Turn, _: str) -> None:
    pointed = turn.recall(Pointed).at
    is_broadcast = isinstance(turn.event, Said) and turn.event.in_channel
    if not is_broadcast and turn.now >= pointed.get(name, 0) + QUIET_SECONDS:
        pointed[name] = turn.now
        turn.say(f"/{name} works in your private chat with me.")
