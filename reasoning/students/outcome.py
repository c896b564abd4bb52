from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Outcome:
    """One exercise as the network sees it. A student's outcomes, in order, are their log."""

    item: str
    concepts: tuple[str, ...]
    success: bool
    weight: float = 1.0
    """How much of a full exercise this is worth, from 0 to 1, as evidence and as practice."""
    guess: float = 0.0
    """The chance of succeeding by luck alone, such as 1/3 among three options."""
    looked_up: tuple[str, ...] = ()
    day: float | None = None
    """When it happened, in days from any fixed moment."""
