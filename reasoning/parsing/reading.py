"""What the parser is given beside a message, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from reasoning.reasons import Comparison, Degree, Reason

Intent = Literal[
    "argument",
    "clarify",
    "define",
    "hint",
    "next",
    "dont_know",
    "accept",
    "exception",
    "more_examples",
    "build",
    "skip_part",
    "resume",
    "statement",
    "progress",
    "exam",
    "write",
    "rules",
    "dictionary",
    "help",
    "undo",
    "yes",
    "no",
    "question",
    "small_talk",
    "too_many_reasons",
    "unread",
]

Edit = Literal["unspecified", "add", "drop", "replace", "afresh"]


@dataclass(frozen=True)
class Doubt:
    """Words that fit several attributes, or name one without saying what about it."""

    words: str
    candidates: tuple[str, ...]
    op: Comparison | Degree | None = None
    value: float | str | None = None
    about: Literal["reason", "drop", "define"] = "reason"
    """What the chosen attribute is wanted for."""
    options: tuple[Reason, ...] = ()
    """For each candidate where it is known, the reason that choosing it gives. They can differ:
    "high leverage" is high debt but a low equity ratio."""

    @classmethod
    def between(cls, words: str, candidates: tuple[str, ...], options: tuple[Reason, ...]) -> Self:
        said = {(reason.op, reason.value) for reason in options}
        op, value = said.pop() if len(said) == 1 else (None, None)
        return cls(words, candidates, op, value, options=options)

    def choose(self, attribute: str) -> Reason | None:
        """The reason meant, or None if its direction or category must still be asked."""
        return next((reason for reason in self.options if reason.attribute == attribute), None)


@dataclass(frozen=True)
class Mention:
    """Where the message gives a reason, or quotes an attribute's figure, or both."""

    attribute: str
    start: int
    end: int
    reason: Reason | None = None
    figure: float | None = None
    """In the attribute's own unit: the 14 of "ROA (14%) is high"."""


@dataclass(frozen=True)
class Guess:
    """What an unread message may have meant. It is offered, never scored."""

    intent: Intent
    confidence: float
    attribute: str | None = None
    reason: Reason | None = None


@dataclass(frozen=True)
class Context:
    """The conversation so far."""

    reasons: tuple[Reason, ...] = ()
    doubt: Doubt | None = None
    """The question that Rebut has just asked."""
    case: str | None = None
    counter_example: str | None = None
    learned: Mapping[str, tuple[Reason, ...]] = field(default_factory=dict)
    """Phrases that the class's instructor has explained."""


@dataclass(frozen=True)
class Reading:
    intent: Intent
    claim: str | None = None
    """The class that the student argues for, if they name one."""
    reasons: tuple[Reason, ...] = ()
    """The clear reasons, which a `clarify` reading may have too."""
    alternatives: tuple[tuple[Reason, ...], ...] = ()
    """Further arguments, each complete: "A and B, or C" has reasons A, B and one alternative."""
    against: tuple[Reason, ...] = ()
    """What the student concedes: "despite the loss"."""
    doubts: tuple[Doubt, ...] = ()
    unused: tuple[str, ...] = ()
    """Stretches of the message that seemed to carry a reason but could not be used."""
    edit: Edit = "unspecified"
    dropped: tuple[Reason, ...] = ()
    """The reasons of the current argument that a drop or a replacement takes out."""
    attribute: str | None = None
    """What to define."""
    case: str | None = None
    """The case that a `next` asks for by its id."""
    mentions: tuple[Mention, ...] = ()
    guesses: tuple[Guess, ...] = ()
    confidence: float = 1.0
