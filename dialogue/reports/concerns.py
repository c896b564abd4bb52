"""Who is stuck, and why. Each sign can show within a student's first few cases."""

from collections.abc import Iterator
from dataclasses import dataclass

from dialogue.durations import DAY
from dialogue.reports.standing import Ending, Fault, StudentStanding
from dialogue.wording import Wording

UNREAD_IN_A_ROW = 2
FAULTS_OF_A_KIND = 3
SLOW_START = 2 * DAY
SILENCE = 7 * DAY

# For each, its label and what the arguments did.
FAULTS: dict[Fault, tuple[str, str]] = {
    "false_reason": ("False reasons", "gave a reason that the figures contradict"),
    "wrong_class": ("Wrong class", "argued for the wrong class"),
    "backwards": ("Backwards", "gave a reason that speaks for another class"),
}
# For each, how many recent cases are a concern, its label, and what the student did.
ENDINGS: dict[Ending, tuple[int, str, str]] = {
    "gave_up": (2, "Giving up", "Gave up on"),
    "weak": (3, "Settling", "Accepted a weak argument on"),
    "hinted": (4, "Leans on hints", "Needed hints on"),
}


@dataclass(frozen=True)
class Concern:
    label: str
    why: str
    is_absence: bool = False


def concerns(
    standing: StudentStanding, joined_at: float, now: float, words: Wording
) -> list[Concern]:
    """The most pressing first."""
    found = list(_struggles(standing, words))
    silent = now - (standing.last_active or joined_at)
    if not standing.arguments and not found and now - joined_at >= SLOW_START:
        why = f"Joined {(now - joined_at) // DAY:.0f} days ago, and has sent no argument."
        return [Concern("Not started", why, is_absence=True)]
    if silent >= SILENCE:
        found.append(
            Concern("Gone quiet", f"No work for {silent // DAY:.0f} days.", is_absence=True)
        )
    return found


def _struggles(standing: StudentStanding, words: Wording) -> Iterator[Concern]:
    if standing.is_stuck:
        case = words.case(standing.case)
        yield Concern("Stuck", f"{standing.setbacks} tries on {case} without getting further.")
    if standing.unread_in_a_row >= UNREAD_IN_A_ROW:
        why = f"Rebut could not read their last {standing.unread_in_a_row} messages."
        yield Concern("Not understood", why)
    for fault, (label, did) in FAULTS.items():
        if (count := standing.faults.count(fault)) >= FAULTS_OF_A_KIND:
            yield Concern(label, f"{count} of their last {len(standing.faults)} arguments {did}.")
    for ending, (enough, label, did) in ENDINGS.items():
        if (count := standing.endings.count(ending)) >= enough:
            yield Concern(label, f"{did} {count} of their last {len(standing.endings)} cases.")
