"""One conversation from two, when a person turns out to have worked in a class twice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import singledispatch

from dialogue.arguing.state import KEPT_ARGUMENTS, Portfolio, remember
from dialogue.core.turn import Floor
from dialogue.core.values import Json, Part
from dialogue.learning.state import Effort

# Facts and parts whose stored name begins so are evidence of an exam.
EXAM = "exam"


@dataclass(frozen=True)
class Progress:
    """What one account has in one class."""

    state: Json
    facts: Mapping[str, int]
    """How many there are of each kind."""

    @property
    def began_exam(self) -> bool:
        parts = (name for name, data in self.state.items() if _is_exam(name) and _used(name, data))
        return any(parts) or any(map(_is_exam, self.facts))


def merged_state(one: Progress, other: Progress) -> Json:
    """The side with an exam leads, so that it stays taken; otherwise the side with more work."""
    lead, rest = sorted((one, other), key=lambda p: (not p.began_exam, -sum(p.facts.values())))
    state = rest.state | lead.state
    for name in lead.state.keys() & rest.state.keys():
        both = combine(_part(name, lead.state[name]), _part(name, rest.state[name]))
        state[name] = both.model_dump(mode="json")
    return state


@singledispatch
def combine(lead: Part, other: Part) -> Part:
    """A part that accumulates registers how two of it add up."""
    return other if lead == type(lead)() else lead


@combine.register
def _combine_floors(lead: Floor, other: Floor) -> Floor:
    """Both chats' buttons go stale, or one's would act on the other's case."""
    generations = Counter(lead.generations) + Counter(other.generations)
    return Floor(listener=lead.listener, generations={s: n + 1 for s, n in generations.items()})


@combine.register
def _combine_portfolios(lead: Portfolio, other: Portfolio) -> Portfolio:
    both = other.model_copy(deep=True)
    for name in ("finished", "hinted_and_left", "seen", "used"):
        for entry in getattr(lead, name):
            remember(getattr(both, name), entry)
    by_case = {argued.case: argued for argued in (*other.accepted, *lead.accepted)}
    both.accepted = list(by_case.values())[-KEPT_ARGUMENTS:]
    # The older version, so that the next turn checks all of it against today's course.
    both.course_version = min(lead.course_version, other.course_version)
    return both


@combine.register
def _combine_efforts(lead: Effort, other: Effort) -> Effort:
    """Or one account could scout cases for the other to prove its mastery on."""
    if lead == Effort():
        return other
    both = lead.model_copy(deep=True)
    in_hand = [other.work.case] if other.work and other.work.is_begun else []
    for case in (*other.tried, *in_hand):
        both.expose(case)
    return both


def _part(name: str, data: Json) -> Part:
    return Part.load({"is": name, **data})


def _used(name: str, data: Json) -> bool:
    part = _part(name, data)
    return part != type(part)()


def _is_exam(name: str) -> bool:
    return name.startswith(EXAM)
