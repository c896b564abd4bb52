"""The week's points, and leaving the list."""

from collections.abc import Iterator, Sequence

from dialogue.core.effects import Say
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.groups.clock import local, week_after, week_start
from dialogue.groups.posts import DEMO, MEDALS, Line, named, note, passage, this_minute
from dialogue.groups.requests import CountPoints, MemberPoints, PointsCounted, SetListed

PLACES_SHOWN = 10
SWITCH = {"on": True, "off": False}
OFF = "You are off every leaderboard. Your work still counts. /leaderboard on puts you back."
ON = "You are on the leaderboards again."


def in_group(turn: Turn, typed: str) -> None:
    if typed.lower() not in SWITCH:
        _count(turn, week_start(turn), this_minute(turn, "leaders"))
    elif turn.person.id:
        _switch(turn, typed.lower())
    else:
        note(turn, "Send that in your own name.")


def in_private(turn: Turn, typed: str) -> None:
    if (listed := SWITCH.get(typed.lower())) is not None:
        turn.do(SetListed(listed))
        turn.say(ON if listed else OFF)
    else:
        turn.say(
            "A study group's weekly leaderboard shows your name and points, and nothing else.",
            buttons=[
                Button(label="Leave me out", action="leaderboard", argument="off"),
                Button(label="Count me in", action="leaderboard", argument="on"),
            ],
        )


def leave(turn: Turn, shown: str) -> None:
    since, _, slot = shown.partition(" ")
    _switch(turn, "off")
    _count(turn, float(since), slot)


def _count(turn: Turn, since: float, slot: str) -> None:
    turn.do(CountPoints(since, week_after(turn, since), slot))


def _switch(turn: Turn, position: str) -> None:
    turn.do(SetListed(SWITCH[position]))
    note(turn, ON if SWITCH[position] else OFF)


def show(turn: Turn, counted: PointsCounted) -> None:
    monday, shown = local(turn, counted.since), f"{counted.since} {counted.slot}"
    reply = Reply(
        lead=DEMO if turn.classroom.is_demo else "",
        title=f"Leaderboard, week of {monday.day} {monday:%B}",
        text="" if counted.standings else "No points yet. /practice starts a round.",
        passage=passage(_places(counted.standings)),
        buttons=in_rows([Button(label="Leave me out", action="leave_leaders", argument=shown)]),
    )
    turn.do(Say(reply, slot=counted.slot))


def _places(standings: Sequence[MemberPoints]) -> Iterator[Line]:
    points = [standing.points for standing in standings]
    for standing in standings:
        place = points.index(standing.points)  # equals share one
        badge = MEDALS[place] if place < len(MEDALS) else f"{place + 1}."
        yield [f"{badge} ", named(standing.name), f" {standing.points}"]
