"""`/name`: what instructors call a person. Telegram supplies one; a browser does not."""

from dataclasses import dataclass
from unicodedata import category

from dialogue.core.effects import Effect
from dialogue.core.feature import Command, Feature
from dialogue.core.turn import Turn
from reasoning.errors import InputError

LONGEST_NAME = 64
# Persian and Indic names need these two; other invisible characters only disguise a name.
JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class Rename(Effect):
    name: str


def guest_name(person_id: int) -> str:
    return f"Guest {person_id}"


def is_guest(person_id: int, name: str) -> bool:
    return name == guest_name(person_id)


def clean_name(typed: str) -> str:
    visible = (c for c in typed if c.isspace() or c in JOINERS or not category(c).startswith("C"))
    name = " ".join("".join(visible).split())
    if not name.strip(JOINERS) or len(name) > LONGEST_NAME:
        raise InputError(f"A name needs 1 to {LONGEST_NAME} characters.")
    return name


def rename(turn: Turn, typed: str) -> None:
    if typed:
        name = clean_name(typed)
        turn.do(Rename(name))
        turn.say(f"I'll call you {name}.")
    else:
        turn.say(f"You are {turn.person.name}. To change that, send /name and your name.")


FEATURE = Feature(commands={"name": Command(rename, "change your name")})
