"""A round from start to end: the vote, the reveal, the timers."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from dialogue.core.context import Context
from dialogue.core.effects import Tell, Toast
from dialogue.core.events import Event, Said
from dialogue.core.turn import Turn
from dialogue.durations import DAY
from dialogue.groups.board import show_board, show_case, withdraw_invitation
from dialogue.groups.clock import hour_of
from dialogue.groups.debrief import credit, debrief
from dialogue.groups.posts import note
from dialogue.groups.requests import PrepareRound, ReleaseHeld, RoundPrepared
from dialogue.groups.state import Phase, Round, Timing
from dialogue.learning.state import model_for
from dialogue.wording import counted
from reasoning.errors import InputError
from reasoning.students import Student

T = TypeVar("T")

LONGEST_MINUTES = 24 * 60
# A channel's readers come by over hours, as a daily case's do.
UNHURRIED = Timing(vote_minutes=30, argue_minutes=6 * 60)
LATE_SECONDS = 2.0
GRACE_SECONDS = 30.0
NO_ROUND = "No round is on. /practice starts one."
NOTHING_TO_REBUT = "There is no argument to rebut now."
NO_CASE = "This course has no case with a sound explanation to argue about."


class TimeIsUp(Event, stored_as="round_time_is_up", frozen=True):
    code: str
    phase: Phase
    final: bool = False


def practice(turn: Turn, typed: str) -> None:
    round_, in_channel = turn.recall(Round), is_in_channel(turn)
    minutes = int(typed) if typed.isdecimal() and len(typed) < 10 else 0
    if round_.phase != "over":
        step = "Vote on the case" if round_.phase == "voting" else "Reply with your reasons"
        note(turn, f"A round is on. {step} until {hour_of(turn, round_.ends_at)}.")
    elif turn.classroom.archived:
        note(turn, f"{turn.classroom.name} has finished.")
    elif typed and not 0 < minutes <= LONGEST_MINUTES:
        note(turn, f"Say how many minutes to argue, up to {LONGEST_MINUTES}: /practice 15")
    elif minutes:
        vote_minutes = min(max(minutes // 10, 1), UNHURRIED.vote_minutes)
        turn.do(PrepareRound(Timing(vote_minutes=vote_minutes, argue_minutes=minutes), in_channel))
    else:
        turn.do(PrepareRound(UNHURRIED if in_channel else Timing(), in_channel))


def is_in_channel(turn: Turn) -> bool:
    return isinstance(turn.event, Said) and turn.event.in_channel


def is_in_charge(turn: Turn) -> bool:
    return turn.person.teaches or (isinstance(turn.event, Said) and turn.event.by_admin)


def choose_case(context: Context, students: Iterable[Student], played: Sequence[str]) -> str:
    """For the members' weak concepts. Once all have been played, the older ones come back."""
    casebook, model = context.subject.casebook, model_for(context.subject, context.classroom)
    every = casebook.critical()
    critical = casebook.critical(seen=played) or casebook.critical(seen=played[: len(every) // 2])
    today = (model.wait(student, context.now / DAY) for student in students)
    if choice := model.group_case(today, critical):
        return choice.case
    raise InputError(NO_CASE)


def begin(turn: Turn, prepared: RoundPrepared) -> None:
    round_ = Round(
        **prepared.model_dump(exclude={"daily"}),
        course_version=turn.classroom.course_version,
        starter=turn.person.id,
    )
    _enter(turn, turn.keep(round_), "voting", round_.timing.vote_minutes)
    show_case(turn, lead="☀️ The daily case" if prepared.daily else "")


def vote(turn: Turn, label: str) -> None:
    votes = turn.recall(Round).votes
    votes[turn.person.id] = label
    so_far = counted(len(votes), "vote")
    turn.do(Toast(f"You say {turn.words.stressed(label)}. {so_far} so far."))


def reveal(turn: Turn, _: str) -> None:
    if _may_steer(turn) and turn.recall(Round).phase == "voting":
        _reveal(turn)


def end(turn: Turn, _: str) -> None:
    if not _may_steer(turn):
        return
    round_ = turn.recall(Round)
    if round_.phase == "voting" and round_.has_held:
        _reveal(turn)  # so that the end waits in the inbox, behind the arguments released
        last_call = TimeIsUp(code=round_.code, phase="arguing", final=True)
        turn.do(Tell(turn.context.conversation, last_call, at=turn.now))
    else:
        _finish(turn)


def _may_steer(turn: Turn) -> bool:
    round_ = turn.recall(Round)
    if round_.phase == "over":
        note(turn, NO_ROUND)
    elif is_in_charge(turn) or (round_.starter and turn.person.id == round_.starter):
        return True
    else:
        note(turn, "That is for an admin, or whoever started the round.")
    return False


def time_is_up(turn: Turn, timer: TimeIsUp) -> None:
    round_ = turn.recall(Round)
    if (timer.code, timer.phase) != (round_.code, round_.phase):
        return
    if not timer.final:
        # What was sent in time must count. It may be in the inbox behind this timer or,
        # if Rebut has been down, still with Telegram.
        grace = GRACE_SECONDS if turn.now > round_.ends_at + LATE_SECONDS else 0
        last_call = timer.model_copy(update={"final": True})
        turn.do(Tell(turn.context.conversation, last_call, at=turn.now + grace))
    elif round_.phase == "voting":
        _reveal(turn)
    else:
        _finish(turn)


def _reveal(turn: Turn) -> None:
    round_ = turn.recall(Round)
    turn.expire("vote")
    _enter(turn, round_, "arguing", round_.timing.argue_minutes)
    show_case(turn)
    show_board(turn)
    turn.do(ReleaseHeld())


def _enter(turn: Turn, round_: Round, phase: Phase, minutes: int) -> None:
    round_.phase, round_.ends_at = phase, turn.now + 60 * minutes
    timer = TimeIsUp(code=round_.code, phase=phase)
    turn.do(Tell(turn.context.conversation, timer, at=round_.ends_at))


def _finish(turn: Turn) -> None:
    round_ = turn.recall(Round)
    show_the_end = show_board if round_.phase == "arguing" else show_case
    round_.phase = "over"
    show_the_end(turn)
    debrief(turn)
    close(turn)


def close(turn: Turn) -> None:
    """Credit the members and forget the round, without a word."""
    turn.recall(Round).phase = "over"
    credit(turn)
    turn.expire("vote", "round")
    turn.keep(Round())


def end_if_outdated(turn: Turn) -> None:
    """A new version of the course may lack the round's case or reasons, so it ends the round."""
    round_ = turn.recall(Round)
    if round_.phase != "over" and round_.course_version != turn.classroom.course_version:
        withdraw_invitation(turn)
        close(turn)
        turn.say("The course has been updated, which ends this round. Your points are kept.")


def on_current_course(handle: Callable[[Turn, T], None]) -> Callable[[Turn, T], None]:
    def checked(turn: Turn, argument: T) -> None:
        end_if_outdated(turn)
        handle(turn, argument)

    return checked
