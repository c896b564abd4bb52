from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from dialogue.core.context import Person
from dialogue.core.effects import Fact
from dialogue.core.events import Event, Said
from dialogue.core.turn import Turn

Action = Callable[[Turn, str], None]


def anyone(person: Person) -> bool:
    return True


def its_instructors(person: Person) -> bool:
    return person.teaches


def any_instructor(person: Person) -> bool:
    return person.is_instructor


def the_owner(person: Person) -> bool:
    return person.is_owner


@dataclass(frozen=True)
class Command:
    """An action that can be typed as `/name argument`, so its argument may be anything."""

    handle: Action
    help: str = ""
    """Its line in `/help`. Without one it is not listed."""


@dataclass(frozen=True)
class Feature:
    """Everything one feature answers to."""

    commands: Mapping[str, Command] = field(default_factory=dict)
    presses: Mapping[str, Action] = field(default_factory=dict)
    """Actions that only Rebut's own buttons carry."""
    links: Mapping[str, Action] = field(default_factory=dict)
    """`/start prefix_code`, by prefix."""
    listeners: Mapping[str, Callable[[Turn, Said], None]] = field(default_factory=dict)
    """Plain text: after `turn.listen(name)`, or in reply to a message tagged `name:...`."""
    resumes: Mapping[str, Callable[[Turn], None]] = field(default_factory=dict)
    """By listener: how to ask its open question again."""
    events: Mapping[type[Event], Callable[[Turn, Any], None]] = field(default_factory=dict)
    facts: Mapping[type[Fact], Callable[[Turn, Any], None]] = field(default_factory=dict)
    """Watchers of what any feature records in this conversation."""
    allowed: Callable[[Person], bool] = anyone
    """Who may use its commands, presses and listeners. Checked at every use."""
