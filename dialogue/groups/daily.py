"""A case every day, at an hour of the group's choosing."""

import re
from datetime import date, time, timedelta

from dialogue.core.effects import Tell
from dialogue.core.events import Event
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.groups.clock import GroupZone, local, moment_of, zone_name
from dialogue.groups.posts import note
from dialogue.groups.requests import PrepareRound
from dialogue.groups.rounds import NO_CASE, UNHURRIED, is_in_channel, is_in_charge
from dialogue.groups.state import Round
from dialogue.times import zone_named
from reasoning.errors import InputError

HOUR_AND_ZONE = re.compile(
    r"(?:at\s+)?([0-9]{1,2})(?:[:.]([0-5][0-9]))?\s*(?:([ap])m)?(?:\s+(?:in\s+)?(\D.*))?",
    re.IGNORECASE,
)
EXAMPLE = "/daily 09:00 Europe/Oslo"
RETRY_SECONDS = 5 * 60


class Daily(Part, stored_as="daily"):
    hour: time | None = None
    in_channel: bool = False
    due: float = 0
    """The one timer that counts."""
    last_posted: date | None = None


class DailyDue(Event, stored_as="daily_due", frozen=True):
    due: float


def schedule(turn: Turn, typed: str) -> None:
    daily = turn.recall(Daily)
    if not typed:
        note(turn, _plan(turn) if daily.hour else f"An admin can set a daily case: {EXAMPLE}")
    elif not is_in_charge(turn):
        note(turn, "The daily case is for an admin to set.")
    elif typed.lower() in ("off", "stop"):
        stop(turn)
        turn.say("No more daily cases.")
    else:
        daily.hour, zone = _read(typed)
        if zone:
            turn.recall(GroupZone).name = zone_named(zone).name
        if not zone_name(turn):
            raise InputError(f"In which time zone? Name it too, as in {EXAMPLE}")
        daily.in_channel = is_in_channel(turn)
        _set_timer(turn, _next_time(turn, daily.hour))
        turn.say(_plan(turn))


def stop(turn: Turn) -> None:
    daily = turn.recall(Daily)
    daily.hour, daily.due = None, 0


def ring(turn: Turn, timer: DailyDue) -> None:
    """After downtime, today's case is posted late. Those of earlier days are not made up."""
    daily, today = turn.recall(Daily), local(turn, turn.now).date()
    if daily.hour is None or timer.due != daily.due:
        return
    if turn.classroom.archived:
        stop(turn)
        return
    if daily.last_posted != today and moment_of(turn, today, daily.hour) <= turn.now:
        if turn.recall(Round).phase != "over":
            _set_timer(turn, turn.now + RETRY_SECONDS)
            return
        daily.last_posted = today
        if turn.subject.casebook.critical():
            turn.do(PrepareRound(UNHURRIED, daily.in_channel, daily=True))
        else:  # a refusal would undo this turn, and tomorrow's timer with it
            note(turn, NO_CASE)
    _set_timer(turn, _next_time(turn, daily.hour))


def _read(typed: str) -> tuple[time, str]:
    found = HOUR_AND_ZONE.fullmatch(typed)
    if found is None or int(found[1]) > (12 if found[3] else 23):
        raise InputError(f"I can't read that as a time of day. Try {EXAMPLE}, or /daily off.")
    hour, half = int(found[1]), (found[3] or "").lower()
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return time(hour, int(found[2] or 0)), found[4] or ""


def _next_time(turn: Turn, hour: time) -> float:
    today = local(turn, turn.now).date()
    moment = moment_of(turn, today, hour)
    if moment > turn.now and turn.recall(Daily).last_posted != today:
        return moment
    return moment_of(turn, today + timedelta(days=1), hour)


def _set_timer(turn: Turn, due: float) -> None:
    daily = turn.recall(Daily)
    if due != daily.due:
        daily.due = due
        turn.do(Tell(turn.context.conversation, DailyDue(due=due), at=due))


def _plan(turn: Turn) -> str:
    daily = turn.recall(Daily)
    is_today = local(turn, daily.due).date() == local(turn, turn.now).date()
    return (
        f"A case every day at {daily.hour:%H:%M} ({zone_name(turn)}), "
        f"next {'today' if is_today else 'tomorrow'}. /daily off stops it."
    )
