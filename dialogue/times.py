"""Dates in a class's time zone, typed and shown."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dialogue.core.values import Setting
from dialogue.durations import DAY
from dialogue.wording import quoted
from reasoning.errors import InputError

# No 03/05/2027: half the world reads it as March.
DAYS = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
HOURS = ("%H:%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p")
YEARS = range(2000, 2200)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ORDINAL = re.compile(r"(?<=[0-9])(st|nd|rd|th)\b")
YEARLESS = re.compile(r"([0-9]{1,2} [a-z]+|[a-z]+ [0-9]{1,2})(?!,? [0-9]{4})((?:,? .*)?)")
FURTHEST_DAYS = 300
"""Under a year, so that a day just past is not taken for next year's."""


class ClassZone(Setting, stored_as="time_zone", frozen=True):
    name: str = ""
    """Empty until an instructor sets it. No date is read before then."""

    def show(self, moment: float) -> str:
        local = datetime.fromtimestamp(moment, ZoneInfo(self.name or "UTC"))
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"

    def read(self, typed: str, now: float, *, end_of_day: bool = False) -> float:
        """A day without an hour stands for its start, or its end.

        "Friday" and "3 May" are the next such day that is not over.
        """
        if not self.name:
            raise InputError("First tell me the class's time zone, as in /timezone Europe/Oslo")
        today = datetime.fromtimestamp(now, ZoneInfo(self.name)).date()
        dates = _spelt_out(typed.casefold(), today)
        upcoming = (d for d in dates if is_upcoming(self._moment(d, end_of_day=True), now))
        return self._moment(next(upcoming, dates[0]), end_of_day=end_of_day)

    def _moment(self, typed: str, *, end_of_day: bool) -> float:
        local = _wall_time(typed, end_of_day).replace(tzinfo=ZoneInfo(self.name))
        if local.utcoffset() != local.replace(fold=1).utcoffset():
            raise InputError(f"The clocks change at {quoted(typed)}. Choose an hour outside that.")
        return local.timestamp()


def is_upcoming(moment: float, now: float) -> bool:
    return now < moment <= now + FURTHEST_DAYS * DAY


def zone_named(typed: str) -> ClassZone:
    """By its full name or its city, in any letter case."""
    wanted = "_".join(typed.casefold().split())
    found = [name for name in _zones() if name.casefold() == wanted] or [
        name for name in _zones() if wanted and name.casefold().endswith(f"/{wanted}")
    ]
    # In the zone database, Etc/GMT+2 is two hours behind Greenwich.
    if not found or found[0].startswith(("Etc/GMT+", "Etc/GMT-")):
        raise InputError(
            f"I know no time zone {quoted(typed)}. Name one like Europe/Oslo or America/New_York."
        )
    if len(found) > 1:
        raise InputError(f"Which do you mean: {', '.join(found)}?")
    return ClassZone(name=found[0])


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())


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


def _wall_time(typed: str, end_of_day: bool) -> datetime:
    text = " ".join(word for word in typed.replace(",", " ").split() if word != "at")
    for day in DAYS:
        for hour in ("", *HOURS):
            with suppress(ValueError):
                found = datetime.strptime(text, f"{day} {hour}".strip())  # noqa: DTZ007
                if found.year in YEARS:
                    last_second = found.replace(hour=23, minute=59, second=59)
                    return last_second if end_of_day and not hour else found
    raise InputError(
        f"I can't read {quoted(typed)} as a time. Try Friday, 3 May 9am or 2027-05-03 09:00."
    )
