"""What earns points: the quality that an argument adds to those before it."""

from collections.abc import Sequence
from dataclasses import dataclass

from dialogue.groups.state import Entry, Round, hundredths
from reasoning.arguments import Analyst, Assessment
from reasoning.reasons import Condition
from reasoning.rules.coverage import leans_alike

FOR_THE_VOTE = 5
FOR_A_REBUTTAL = 5
FOR_THE_WIN = 10
MOST_REBUTTALS_PAID = 3


@dataclass(frozen=True)
class Contribution:
    gain: int
    """In hundredths of quality."""
    source: Entry | None = None
    """The best earlier argument that shares a reason with it."""
    repeats: Entry | None = None
    """An earlier one that already says all that it says."""


def working_conditions(assessment: Assessment) -> tuple[Condition, ...]:
    return tuple(c for c in assessment.conditions if c.attribute in assessment.working)


def contribution(
    analyst: Analyst, assessment: Assessment, earlier: Sequence[Entry]
) -> Contribution:
    """Only reasons that do work count, whatever their thresholds, so padding disguises nothing.

    An argument with a new reason must beat what it borrows. One without must beat every
    argument that it borrows from.
    """
    working = working_conditions(assessment)
    if not working:
        return Contribution(0)
    related = [entry for entry in earlier if any(_says(entry, c) for c in working)]
    source = max(related, key=lambda entry: entry.quality, default=None)
    borrowed = [c for c in working if any(_says(entry, c) for entry in related)]
    if source is None:
        to_beat = assessment.chance
    elif len(borrowed) == len(working):
        to_beat = source.quality
    else:
        reasons = [reason for reason, c in assessment.grounded.items() if c in borrowed]
        to_beat = max(assessment.chance, analyst.assess(assessment.case, reasons).quality)
    gain = hundredths(assessment.quality) - hundredths(to_beat)
    if gain > 0:
        return Contribution(gain, source)
    covering = (entry for entry in related if all(_says(entry, c) for c in working))
    return Contribution(0, source, next(covering, None))


def _says(entry: Entry, condition: Condition) -> bool:
    return any(leans_alike(condition, own) for own in entry.working)


def points_of(round_: Round, member: int, label: str | None) -> int:
    """So far. `label` is the case's class."""
    rebuttals = sum(r.member == member for entry in round_.entries for r in entry.rebuttals)
    voted_right = label is not None and round_.votes.get(member) == label
    winner = round_.leader if round_.phase == "over" else None
    won = winner is not None and winner.member == member
    return (
        round_.members[member].earned
        + FOR_A_REBUTTAL * min(rebuttals, MOST_REBUTTALS_PAID)
        + FOR_THE_VOTE * voted_right
        + FOR_THE_WIN * won
    )
