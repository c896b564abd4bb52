"""What an assignment asks for, by when, and how far a student is."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from dialogue.core.values import Value
from dialogue.times import ClassZone
from dialogue.wording import Wording, listed, quoted
from reasoning.errors import InputError

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ORDINAL = re.compile(r"(?<=[0-9])(st|nd|rd|th)\b")
YEARLESS = re.compile(r"([0-9]{1,2} [a-z]+|[a-z]+ [0-9]{1,2})(?!,? [0-9]{4})((?:,? .*)?)")
DAY = 24 * 3600
FURTHEST_DAYS = 300
"""Under a year, so that a day just past is not taken for next year's."""


class Goal(Value):
    """So many new cases from now on, or mastery of some concepts."""

    cases: int = 0
    concepts: tuple[str, ...] = ()
    due_at: float

    @property
    def size(self) -> int:
        return self.cases or len(self.concepts)

    def task(self, words: Wording) -> str:
        if self.cases:
            return f"Explain {words.cases(self.cases)}"
        return f"Master {listed(map(words.name, self.concepts))}"


class Assignment(Goal):
    id: int
    set_at: float


class Standing(Value):
    assignment: Assignment
    done: int = 0
    missing: tuple[str, ...] = ()
    """The concepts still to master."""
    completed_at: float | None = None

    @property
    def is_late(self) -> bool:
        return self.completed_at is not None and self.completed_at > self.assignment.due_at


class Tally(Value):
    assignment: Assignment
    students: int
    on_time: int
    late: int

    def __str__(self) -> str:
        late = f", and {self.late:,} late" if self.late else ""
        return f"{self.on_time:,} of {self.students:,} done{late}."


def read_deadline(typed: str, zone: ClassZone, now: float) -> float:
    """A day without an hour stands for its end, and one without a year for the next such day."""
    if not zone.name:
        raise InputError("First tell me the class's time zone, as in /timezone Europe/Oslo")
    today = datetime.fromtimestamp(now, ZoneInfo(zone.name)).date()
    readings = (zone.read(text, end_of_day=True) for text in _spelt_out(typed.casefold(), today))
    due = next((moment for moment in readings if moment > now), None)
    if due is None or due > now + FURTHEST_DAYS * DAY:
        raise InputError(f"{quoted(typed)} is past, or over {FURTHEST_DAYS} days away.")
    return due


def _spelt_out(typed: str, today: date) -> list[str]:
    """The full dates that it may stand for, earliest first."""
    is_next = typed.startswith("next ")
    typed = ORDINAL.sub("", typed.removeprefix("next "))
    word, _, hour = typed.partition(" ")
    ahead = {"today": [0], "tomorrow": [1]}
    for number, name in enumerate(WEEKDAYS):
        days = (number - today.weekday()) % 7
        ahead[name] = ahead[name[:3]] = [days or 7] if is_next else [days, days + 7]
    if word in ahead:
        return [f"{today + timedelta(days)} {hour}" for days in ahead[word]]
    if day := YEARLESS.fullmatch(typed):
        return [f"{day[1]} {year}{day[2]}" for year in (today.year, today.year + 1)]
    return [typed]
