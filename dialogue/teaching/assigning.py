"""`/assign` and `/timezone`, and an instructor's view of the assignments."""

import re
from dataclasses import dataclass

from dialogue.core.context import Classroom
from dialogue.core.effects import ChangeSetting, Effect
from dialogue.core.events import Event
from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.core.replies import Reply
from dialogue.core.turn import Turn
from dialogue.teaching.common import answered, in_class, require_running, yes_or_no
from dialogue.teaching.goals import Assignment, Goal, Tally, goal_of_cases, read_deadline
from dialogue.times import ClassZone, zone_named
from dialogue.wording import Wording, listed, quoted
from reasoning.errors import InputError

USAGE = """/assign 10 cases by Friday
/assign master {concept} by 3 May 17:00
/assign master everything by tomorrow"""
ORDER = re.compile(r"(.{1,600}) (?:by|due|until) (.{1,60})", re.IGNORECASE)
CASES = re.compile(r"([0-9]{1,6})(?: \D+)?")
MASTERY = re.compile(r"master(?:y of|y)? (.+)", re.IGNORECASE)
MOST_SHOWN = 8

ALREADY_DUE = "That deadline has passed meanwhile. Send /assign again."


@dataclass(frozen=True)
class Assign(Effect):
    goal: Goal


@dataclass(frozen=True)
class Unassign(Effect):
    assignment: int


class TallyAssignments(Effect):
    pass


class AssignmentsTallied(Event, stored_as="assignments_tallied", frozen=True):
    tallies: tuple[Tally, ...]


class AssignmentTimer(Event, stored_as="assignment_timer", frozen=True):
    """For the class's desk conversation, which exists with or without a group."""

    assignment: int
    is_due: bool = False


@dataclass(frozen=True)
class TendAssignment(Effect):
    timer: AssignmentTimer


def describe(goal: Goal, classroom: Classroom, words: Wording) -> str:
    return f"{goal.task(words)}\nDue {classroom.setting(ClassZone).show(goal.due_at)}"


def lost_concepts(assignment: Assignment, taught: tuple[str, ...], words: Wording) -> Reply:
    left = [words.name(concept) for concept in assignment.concepts if concept in taught]
    outcome = (
        f"Students now need only {listed(left)}."
        if left
        else "Nobody can complete it now, so withdraw it under /assignments."
    )
    task = quoted(assignment.task(words))
    return Reply(text=f"The assignment {task} asks for what this version does not teach. {outcome}")


def fell_due(tally: Tally, classroom: Classroom, words: Wording) -> Reply:
    return Reply(
        title=f"{classroom.name}: an assignment is due",
        text=f"{tally.assignment.task(words)}: {tally}",
    )


def assign(turn: Turn, typed: str) -> None:
    require_running(turn)
    order = ORDER.fullmatch(" ".join(typed.split()))
    if order is None:
        raise InputError(_usage(turn))
    due_at = read_deadline(order[2], turn.classroom.setting(ClassZone), turn.now)
    goal = _goal(turn, order[1], due_at)
    turn.say(
        describe(goal, turn.classroom, turn.words),
        "I'll tell every student now, and remind those who have not finished.",
        title=f"Set this for {turn.classroom.name}?",
        buttons=yes_or_no(turn, "Set it", "set_assignment", goal.model_dump_json()),
    )


def _usage(turn: Turn) -> str:
    concept = next(iter(turn.subject.syllabus.concepts), "a concept")
    return f"Set an assignment like this:\n{USAGE.format(concept=turn.words.name(concept))}"


def _goal(turn: Turn, typed: str, due_at: float) -> Goal:
    syllabus = turn.subject.syllabus
    if cases := CASES.fullmatch(typed):
        return goal_of_cases(int(cases[1]), due_at, syllabus, turn.words)
    mastery = MASTERY.fullmatch(typed)
    if mastery is None:
        raise InputError(_usage(turn))
    if mastery[1].casefold() in ("all", "everything"):
        concepts = [concept for concept in syllabus.concepts if concept in syllabus.required]
    else:
        concepts = [found for part in mastery[1].split(",") for found in _concepts(turn, part)]
    if not concepts:
        raise InputError("That leaves no concept to master. Ask for a number of cases instead.")
    return Goal(concepts=tuple(dict.fromkeys(concepts)), due_at=due_at)


def _concepts(turn: Turn, typed: str) -> list[str]:
    """A name may hold an "and" of its own."""
    taught = turn.subject.syllabus.concepts
    exact = [c for c in taught if turn.words.name(c).casefold() == typed.strip().casefold()]
    terms = filter(None, map(str.strip, re.split(r"\band\b", typed)))
    return exact or [_concept(turn, term) for term in terms]


def _concept(turn: Turn, term: str) -> str:
    taught = turn.subject.syllabus.concepts
    found = [named for named in turn.subject.parser.find_term(term) if named in taught]
    if len(found) != 1:
        choices = listed(map(turn.words.name, found or taught), "or")
        raise InputError(f"Which concept is {quoted(term)}: {choices}?")
    return found[0]


def confirm(turn: Turn, goal: str) -> None:
    require_running(turn)
    answered(turn)
    turn.do(Assign(Goal.model_validate_json(goal)))
    turn.say("It is set. /assignments shows how the class is doing.")


def show_tallies(turn: Turn, tallied: AssignmentsTallied) -> None:
    shown = list(enumerate(tallied.tallies, 1))[-MOST_SHOWN:]
    turn.say(
        *(f"{n}. {describe(t.assignment, turn.classroom, turn.words)}\n{t}" for n, t in shown),
        "" if turn.classroom.archived else _usage(turn),
        title="Assignments" if shown else "No assignments yet",
        buttons=[
            in_class(turn, f"Withdraw {n}", "ask_unassign", t.assignment.id) for n, t in shown
        ],
    )


def ask_unassign(turn: Turn, assignment: str) -> None:
    turn.say(
        "Withdraw it? It leaves the gradebook too. Students' work is kept.",
        buttons=yes_or_no(turn, "Yes, withdraw", "unassign", assignment),
    )


def unassign(turn: Turn, assignment: str) -> None:
    answered(turn)
    turn.do(Unassign(int(assignment)))
    turn.say("It is withdrawn.")


def set_zone(turn: Turn, typed: str) -> None:
    zone = zone_named(typed) if typed else turn.classroom.setting(ClassZone)
    if not zone.name:
        raise InputError("Name the class's time zone or its city, as in /timezone Europe/Oslo")
    turn.do(ChangeSetting(zone))
    turn.say(f"{turn.classroom.name} keeps {zone.name} time. It is {zone.show(turn.now)}.")


IN_PRIVATE = Feature(
    commands={
        "assign": Command(assign, "set an assignment"),
        "timezone": Command(set_zone, "the time zone of deadlines"),
    },
    presses={"set_assignment": confirm, "ask_unassign": ask_unassign, "unassign": unassign},
    events={AssignmentsTallied: show_tallies},
    allowed=its_instructors,
)

AT_THE_DESK = Feature(events={AssignmentTimer: lambda turn, timer: turn.do(TendAssignment(timer))})
