"""Turning what a student does on a case into evidence. It watches, and says nothing."""

from dialogue.arguing.facts import ArgumentSent, CaseClosed, CaseOpened, HintTaken, Misread, Unread
from dialogue.arguing.hints import Rung
from dialogue.arguing.phrasebook import taught_phrases
from dialogue.arguing.state import Argument, assess, exercise_of, portfolio_of, remember, still_fits
from dialogue.core.events import Event
from dialogue.core.turn import Turn
from dialogue.learning.state import Effort, Learner
from dialogue.prompts import QUESTION
from reasoning.parsing import Context
from reasoning.reasons import Reason
from reasoning.students import CaseWork, Ending


class WorkedInGroup(Event, stored_as="worked_in_group", frozen=True):
    """For a member's private conversation, once a round is over."""

    case: str
    arguments: tuple[tuple[Reason, ...], ...] = ()
    """Each that they gave, in order, false reasons included. The last is the one that stood."""
    exposed: bool = False
    """Whether others' arguments were on view before they gave that one."""


def opened(turn: Turn, fact: CaseOpened) -> None:
    turn.expire(QUESTION)
    _close(turn, "left")  # a new course version can take a case away without closing it
    work = CaseWork(case=fact.case, focus=fact.focus, exposed=_has_tried(turn, fact.case))
    named = (name for name, rung in exercise_of(turn).hinted.items() if rung >= Rung.CONCEPT)
    turn.recall(Effort).work = work.with_hint(named)


def argued(turn: Turn, fact: ArgumentSent) -> None:
    effort, exercise = turn.recall(Effort), exercise_of(turn)
    if effort.work is None or "wrong_class" in fact.problems:
        return
    effort.before, effort.text = effort.work, fact.text
    # Only the strongest of "A or B" is recorded, yet the student has tried them all.
    reading = turn.subject.parser.read(fact.text, Context(learned=taught_phrases(turn)))
    if reading.alternatives:
        for reasons in (reading.reasons, *reading.alternatives):
            effort.work = effort.work.with_argument(assess(turn, Argument(reasons=reasons)))
    sent = Argument(reasons=fact.reasons, against=exercise.argument.against)
    effort.work = effort.work.with_argument(assess(turn, sent, exercise.claim))


def hinted(turn: Turn, fact: HintTaken) -> None:
    effort = turn.recall(Effort)
    if effort.work and fact.rung >= Rung.CONCEPT:
        effort.work = effort.work.with_hint([fact.attribute])


def misread(turn: Turn, fact: Misread | Unread) -> None:
    effort = turn.recall(Effort)
    if effort.work is None:
        return
    if effort.before and isinstance(fact, Misread) and fact.text == effort.text:
        effort.work, effort.before = effort.work.back_to(effort.before), None
    effort.work = effort.work.with_misreading()


def closed(turn: Turn, fact: CaseClosed) -> None:
    effort = turn.recall(Effort)
    if effort.work and fact.outcome == "accepted":
        effort.work = effort.work.with_argument(assess(turn))
    _close(turn, "left" if fact.outcome == "skipped" else fact.outcome)


def worked_in_group(turn: Turn, event: WorkedInGroup) -> None:
    if event.case not in turn.course.practice.rows:
        return
    in_hand = turn.recall(Effort).work
    begun_alone = in_hand is not None and in_hand.case == event.case and in_hand.is_begun
    exposed = event.exposed or begun_alone or _has_tried(turn, event.case)
    work = CaseWork(case=event.case, exposed=exposed)
    for argument in event.arguments:
        if reasons := [r for r in argument if still_fits(turn, r.attribute, r.value)]:
            work = work.with_argument(turn.subject.analyst.assess(event.case, reasons))
    turn.recall(Effort).expose(event.case)
    if work.is_begun:
        _finish(turn, work, "accepted")


def given_away(turn: Turn, case: str) -> None:
    """The student was shown reasons for a case outside the hint ladder, so it now proves less."""
    remember(portfolio_of(turn).hinted_and_left, case)
    turn.recall(Effort).expose(case)


def _has_tried(turn: Turn, case: str) -> bool:
    return case in turn.recall(Effort).tried or case in portfolio_of(turn).finished


def _close(turn: Turn, ending: Ending) -> None:
    effort = turn.recall(Effort)
    work, effort.work, effort.before, effort.text = effort.work, None, None, ""
    if work:
        if work.is_begun or ending != "left":
            remember(effort.tried, work.case)
        _finish(turn, work, ending)


def _finish(turn: Turn, work: CaseWork, ending: Ending) -> None:
    learner = Learner(turn)
    learner.take_in(learner.model.finish_case(learner.student, work, ending))
