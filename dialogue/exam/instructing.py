"""`/setexam`: the window, the attempts and the review's release."""

from dataclasses import dataclass

from dialogue.core.effects import ChangeSetting, Effect
from dialogue.core.turn import Turn
from dialogue.exam.state import ExamRules, Release
from dialogue.menus import lasting
from dialogue.times import ClassZone, zone_named
from dialogue.wording import quoted
from reasoning.errors import InputError

MOST_ATTEMPTS = 20
USAGE = """/setexam zone Europe/Oslo
/setexam opens 2027-05-03 09:00
/setexam closes Friday 12:00
/setexam attempts 2
/setexam review now"""
RELEASES: dict[str, Release] = {"closed": "closed", "now": "handed_in", "never": "withheld"}
RELEASE_WORDS = {
    "closed": "once the exam has closed",
    "handed_in": "on handing in",
    "withheld": "withheld",
}


@dataclass(frozen=True)
class CollectPapers(Effect):
    """Set the closing timer for everyone who is in the middle of the exam."""

    at: float


def set_exam(turn: Turn, typed: str) -> None:
    """Takes one change, or several on lines of their own."""
    before = rules = turn.classroom.setting(ExamRules)
    zone = turn.classroom.setting(ClassZone)
    lines = filter(str.strip, typed.replace(";", "\n").splitlines())
    changes = (" ".join(line.removeprefix("/setexam").split()).partition(" ") for line in lines)
    # The zone first, since the dates beside it are meant in it.
    for name, _, value in sorted(changes, key=lambda change: change[0].casefold() != "zone"):
        if name.casefold() == "zone":
            zone = zone_named(value)
            turn.do(ChangeSetting(zone))
        else:
            rules = rules.model_copy(update=_change(turn, zone, name.casefold(), value.casefold()))
    if rules.opens and rules.closes and rules.closes <= rules.opens:
        raise InputError(
            f"The exam would open on {zone.show(rules.opens)} and close on "
            f"{zone.show(rules.closes)}. Change the other end first."
        )
    if rules != before:
        turn.do(ChangeSetting(rules))
    if rules.closes and rules.closes != before.closes:
        turn.do(CollectPapers(rules.closes))
    _show(turn, rules, zone, is_changed=bool(typed))


def _change(turn: Turn, zone: ClassZone, name: str, value: str) -> dict[str, object]:
    match name:
        case "opens" | "open":
            return {"opens": None if value in {"now", "always"} else zone.read(value, turn.now)}
        case "closes" | "close":
            return {"closes": _closing(turn, zone, value)}
        case "attempts":
            if value not in map(str, range(1, MOST_ATTEMPTS + 1)):
                raise InputError(f"The attempts must be a number from 1 to {MOST_ATTEMPTS}.")
            return {"attempts": int(value)}
        case "review":
            if value not in RELEASES:
                raise InputError("The review can be released: now, closed (at closing) or never.")
            return {"review": RELEASES[value]}
    raise InputError(f"I have no exam setting {quoted(name)}. I take these:\n{USAGE}")


def _closing(turn: Turn, zone: ClassZone, value: str) -> float | None:
    if value in {"now", "never"}:
        return turn.now if value == "now" else None
    closes = zone.read(value, turn.now, end_of_day=True)
    # A slip of the year would hand in every open paper and release the answers.
    if closes <= turn.now:
        raise InputError(f"{zone.show(closes)} is past. To close it at once: /setexam closes now")
    return closes


def describe(rules: ExamRules, zone: ClassZone) -> list[tuple[str, str]]:
    return [
        ("Opens", zone.show(rules.opens) if rules.opens else "already"),
        ("Closes", zone.show(rules.closes) if rules.closes else "never"),
        ("Attempts", str(rules.attempts)),
        ("Review", RELEASE_WORDS[rules.review]),
        ("Time zone", zone.name or "not set"),
    ]


def _show(turn: Turn, rules: ExamRules, zone: ClassZone, *, is_changed: bool) -> None:
    is_open = rules.closes is None or turn.now < rules.closes
    warning = "Students who have handed in can now pass answers to those who have not."
    turn.say(
        "Saved." if is_changed else f"To change something:\n{USAGE}",
        warning if is_open and rules.review == "handed_in" else "",
        title=f"The exam of {turn.classroom.name}",
        table=describe(rules, zone),
        buttons=[lasting("Try it myself", "exam")],
    )
