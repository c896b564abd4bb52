"""Routes an event to the feature that answers to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from dialogue.core.context import Context, Person
from dialogue.core.effects import Effect, Fact
from dialogue.core.events import Event, Pressed, Said
from dialogue.core.feature import Command, Feature
from dialogue.core.turn import Floor, Turn
from dialogue.core.values import Json, Named
from reasoning.errors import InputError

H = TypeVar("H")


@dataclass(frozen=True)
class Outcome:
    state: Json
    effects: tuple[Effect, ...]


class Conversation:
    """A kind of conversation. One of its features supplies these presses, for when nothing fits:

    - `unknown`: a command that does not exist
    - `forbidden`: an action that is not for this person
    - `stale`: a button from an earlier step
    - `refused`: an `InputError`, with its message; the turn's other changes are dropped
    """

    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        self._typed = _index((feature, feature.commands) for feature in features)
        self._actions = _index(
            (feature, [*feature.commands, *feature.presses]) for feature in features
        )
        self._listeners = _index((feature, feature.listeners) for feature in features)
        self._links = _index((feature, feature.links) for feature in features)

    def step(self, state: Json, event: Event, context: Context) -> Outcome:
        _ = context.subject.parser  # built by a course's first turn, so no argument waits for it
        turn = Turn(self, state, event, context)
        try:
            self._route(turn, event)
        except InputError as error:
            turn = Turn(self, state, event, context)
            self.act(turn, "refused", str(error))
        return Outcome(turn.state, turn.finish())

    def act(self, turn: Turn, action: str, argument: str = "") -> None:
        feature = self._actions.get(action)
        if feature is None:
            self.act(turn, "unknown", action)
        elif not feature.allowed(turn.person):
            self.act(turn, "forbidden", action)
        elif action in feature.commands:
            feature.commands[action].handle(turn, argument)
        else:
            feature.presses[action](turn, argument)

    def hear(self, turn: Turn, said: Said) -> None:
        """Give plain text to the listener it is meant for."""
        replied_to = [said.answering.partition(":")[0]] if said.answering else []
        for name in (*replied_to, turn.recall(Floor).listener, ""):
            feature = self._listeners.get(name)
            if feature and feature.allowed(turn.person):
                feature.listeners[name](turn, said)
                return

    def resume(self, turn: Turn) -> None:
        """Have whichever feature is listening ask its open question again."""
        for name in (turn.recall(Floor).listener, ""):
            feature = self._listeners.get(name)
            if feature and name in feature.resumes and feature.allowed(turn.person):
                turn.listen(name)
                feature.resumes[name](turn)
                return

    def announce(self, turn: Turn, fact: Fact) -> None:
        for feature in self.features:
            if watch := _for_kind(feature.facts, fact):
                watch(turn, fact)

    def commands_for(self, person: Person) -> dict[str, Command]:
        return {
            name: feature.commands[name]
            for name, feature in self._typed.items()
            if feature.allowed(person) and feature.commands[name].help
        }

    def _route(self, turn: Turn, event: Event) -> None:
        match event:
            case Said() if event.text.lstrip().startswith("/"):
                self._command(turn, event.text)
            case Said():
                self.hear(turn, event)
            case Pressed() if turn.is_stale(event.stamp):
                self.act(turn, "stale")
            case Pressed():
                self.act(turn, event.action, event.argument)
            case _:
                for feature in self.features:
                    if handle := _for_kind(feature.events, event):
                        handle(turn, event)

    def _command(self, turn: Turn, text: str) -> None:
        word, *rest = text.split(maxsplit=1)
        name, argument = word[1:].lower(), "".join(rest).strip()
        prefix, underscore, code = argument.partition("_")
        if name == "start" and underscore and prefix in self._links:
            self._links[prefix].links[prefix](turn, code)
        elif name in self._typed:
            self.act(turn, name, argument)
        else:
            self.act(turn, "unknown", name)


def _index(claims: Iterable[tuple[Feature, Iterable[str]]]) -> dict[str, Feature]:
    owners: dict[str, Feature] = {}
    for feature, names in claims:
        for name in names:
            if owners.setdefault(name, feature) is not feature:
                raise ValueError(f"two features answer to {name!r}")
    return owners


def _for_kind(handlers: Mapping[Any, H], value: Named) -> H | None:
    return next((handlers[kind] for kind in type(value).__mro__ if kind in handlers), None)
