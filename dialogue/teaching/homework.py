"""Assignments, as a student meets them."""

from dialogue.arguing.facts import CaseClosed
from dialogue.basics.joining import Joined
from dialogue.core.context import Classroom
from dialogue.core.effects import Effect
from dialogue.core.events import Event
from dialogue.core.feature import Command, Feature
from dialogue.core.replies import Reply
from dialogue.core.turn import Turn
from dialogue.learning.facts import ConceptMastered
from dialogue.teaching.assigning import MOST_SHOWN, TallyAssignments, describe
from dialogue.teaching.classes import go_to
from dialogue.teaching.goals import AssignmentProgress, Goal
from dialogue.wording import Wording, listed, meter

HOW_CASES_COUNT = "A case counts when it is new to you and you accept an argument that works."


class CheckAssignments(Effect):
    """Record any that the student has now completed."""


class AssignmentsCompleted(Event, stored_as="assignments_completed", frozen=True):
    standings: tuple[AssignmentProgress, ...]


class ListStandings(Effect):
    pass


class StandingsListed(Event, stored_as="standings_listed", frozen=True):
    standings: tuple[AssignmentProgress, ...]


class BriefNewcomer(Effect):
    """On the assignments that are still open."""


def _news(
    standing: AssignmentProgress, classroom: Classroom, words: Wording, heading: str
) -> Reply:
    how = f"\n\n{HOW_CASES_COUNT}" if standing.assignment.cases else ""
    return Reply(
        title=f"{classroom.name}: {heading}",
        text=_progress(standing, classroom, words) + how,
        buttons=() if standing.completed_at else ((go_to("Practise", classroom.id),),),
    )


def newly_set(standing: AssignmentProgress, classroom: Classroom, words: Wording) -> Reply:
    return _news(standing, classroom, words, "a new assignment")


def reminder(standing: AssignmentProgress, classroom: Classroom, words: Wording) -> Reply:
    return _news(standing, classroom, words, "due soon")


def withdrawn(goal: Goal, classroom: Classroom, words: Wording) -> Reply:
    return Reply(title=f"{classroom.name}: an assignment is withdrawn", text=goal.task(words))


def _progress(standing: AssignmentProgress, classroom: Classroom, words: Wording) -> str:
    size = standing.assignment.size
    if standing.completed_at:
        state = "✓ Done, after the deadline" if standing.is_late else "✓ Done"
    else:
        state = f"{meter(standing.done / size)} {standing.done} of {size}"
        if standing.done and standing.missing:
            state += f"\nStill to master: {listed(map(words.name, standing.missing))}"
    return f"{describe(standing.assignment, classroom, words)}\n{state}"


def assignments(turn: Turn, _: str) -> None:
    turn.do(TallyAssignments() if turn.person.teaches else ListStandings())


def show_standings(turn: Turn, listing: StandingsListed) -> None:
    unfinished_last = sorted(listing.standings, key=lambda standing: not standing.completed_at)
    shown = unfinished_last[-MOST_SHOWN:]
    if shown:
        turn.say(*(_progress(s, turn.classroom, turn.words) for s in shown), title="Assignments")
    else:
        turn.say("You have no assignments here.")


def congratulate(turn: Turn, completed: AssignmentsCompleted) -> None:
    done = (_progress(s, turn.classroom, turn.words) for s in completed.standings)
    turn.say(*done, title="Assignment complete. Well done!")


def check(turn: Turn, fact: CaseClosed | ConceptMastered) -> None:
    if turn.person.enrolled and (isinstance(fact, ConceptMastered) or fact.outcome == "accepted"):
        turn.do(CheckAssignments())


def brief(turn: Turn, joined: Joined) -> None:
    if joined.first_time and turn.person.enrolled:
        turn.do(BriefNewcomer())


FEATURE = Feature(
    commands={"assignments": Command(assignments, "what is due, and how it is going")},
    events={Joined: brief, StandingsListed: show_standings, AssignmentsCompleted: congratulate},
    facts={CaseClosed: check, ConceptMastered: check},
)
