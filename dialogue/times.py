"""Dates in a class's time zone, typed and shown."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dialogue.core.values import Setting
from dialogue.wording import quoted
from reasoning.errors import InputError

# No 03/05/2027: half the world reads it as March.
DAYS = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
HOURS = ("%H:%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p")
YEARS = range(2000, 2200)


class ClassZone(Setting, stored_as="time_zone", frozen=True):
    name: str = ""
    """Empty until an instructor sets it. No date is read before then."""

    def show(self, moment: float) -> str:
        local = datetime.fromtimestamp(moment, ZoneInfo(self.name or "UTC"))
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"

    def read(self, typed: str, *, end_of_day: bool = False) -> float:
        """A day without an hour stands for its start, or its end."""
        local = _wall_time(typed, end_of_day).replace(tzinfo=ZoneInfo(self.name))
        if local.utcoffset() != local.replace(fold=1).utcoffset():
            raise InputError(f"The clocks change at {quoted(typed)}. Choose an hour outside that.")
        return local.timestamp()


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
        f"I can't read {quoted(typed)} as a time. Write it like 2027-05-03 09:00 or 3 May 2027 9am."
    )
