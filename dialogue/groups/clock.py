"""The group's days, hours and weeks."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.times import ClassZone
from dialogue.wording import counted


class GroupZone(Part, stored_as="group_zone"):
    name: str = ""
    """Empty for the class's."""


def zone_name(turn: Turn) -> str:
    return turn.recall(GroupZone).name or turn.classroom.setting(ClassZone).name


def local(turn: Turn, moment: float) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(zone_name(turn) or "UTC"))


def moment_of(turn: Turn, day: date, hour: time) -> float:
    """An hour that the clocks skip comes an hour later; one that they repeat, the first time."""
    return datetime.combine(day, hour, local(turn, turn.now).tzinfo).timestamp()


def week_start(turn: Turn) -> float:
    today = local(turn, turn.now).date()
    return moment_of(turn, today - timedelta(days=today.weekday()), time.min)


def week_after(turn: Turn, moment: float) -> float:
    """By the wall clock, on which a week may be an hour short or long."""
    return (local(turn, moment) + timedelta(weeks=1)).timestamp()


def hour_of(turn: Turn, moment: float) -> str:
    return f"{local(turn, moment):%H:%M %Z}"


def duration(minutes: int) -> str:
    return counted(minutes, "minute") if minutes % 60 else counted(minutes // 60, "hour")
