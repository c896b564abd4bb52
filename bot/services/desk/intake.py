"""What students send to the desk."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from bot.services.desk import board
from bot.services.desk.desk import Desk, open_desk
from bot.services.desk.matching import Match, match
from dialogue.core.context import Context
from dialogue.core.effects import Effect, Say
from dialogue.desk import cards, discretion, notices
from dialogue.desk.orders import Complain, Consult, FollowUp, ReportUnreachable, Withdraw
from dialogue.desk.threads import Request, Words, has_desk
from dialogue.durations import DAY
from reasoning.answers.matcher import Decision
from reasoning.errors import InputError
from storage.database import people
from storage.database.desk import lessons, threads
from storage.database.desk.tables import AnswerRow, ThreadRow

MOST_WAITING = {"question": 3, "unread": 2, "stuck": 1}
"""For each student."""
MOST_FOLLOW_UPS_IN_A_ROW = 3
WORTH_SUGGESTING = 0.005


@dataclass(frozen=True)
class Admit(Effect):
    request: Request
    match: Match


@perform.register
async def consult(job: Consult, hub: Hub, context: Context) -> Sequence[Effect]:
    return [Admit(job.request, await match(hub, context.classroom.id, job.request))]


@carry_out.register
async def admit(admission: Admit, work: Work) -> None:
    desk, request = await open_desk(work), admission.request
    row = _new_thread(desk, desk.person.id, request, admission.match)
    answer = await _reusable(desk, request, admission.match.decision.answer)
    if answer is None and (refusal := await _refusal(desk, row)):
        await work.do(*([] if request.automatic else [refusal]))
        return
    desk.session.add(row)
    await desk.session.flush()
    if answer:
        words = Words.model_validate(answer.words)
        row.status, row.reused = "reused", answer.id
        threads.add_note(desk.session, row, "rebut", words, desk.now, answer.author_id or 0)
        await work.do(notices.reused(row.id, request, words, admission.match.decision.new_words))
    else:
        await work.do(notices.passed_on(row.id, request))
        await board.tend(desk, arrived=row)


@carry_out.register
async def follow_up(follow_up: FollowUp, work: Work) -> None:
    desk, row = await _own_thread(work, follow_up.thread)
    recent = (await threads.as_thread(desk.session, row)).notes[-MOST_FOLLOW_UPS_IN_A_ROW:]
    unanswered = sum(note.by == "student" for note in recent)
    if row.status == "open" and unanswered == MOST_FOLLOW_UPS_IN_A_ROW:
        await work.do(notices.too_many_waiting())
    elif await _reopen(desk, row):
        threads.add_note(desk.session, row, "student", follow_up.words, desk.now)
        row.guesses = {}  # they were for the first message
        if follow_up.in_exam:
            row.request = row.request | {"in_exam": True}
        await work.do(notices.followed_up(row.id))
        await board.tend(desk)


@carry_out.register
async def complain(complaint: Complain, work: Work) -> None:
    desk, row = await _own_thread(work, complaint.thread)
    if row.complained and row.status != "reused":
        await work.do(notices.already_waiting())
        return
    if row.reused and not row.complained:
        lessons.demonstrate(desk.session, row, row.reused, helped=False)
        row.guesses = {key: p for key, p in row.guesses.items() if key != str(row.reused)}
    row.complained = True
    if await _reopen(desk, row):
        await work.do(notices.complaint_passed_on(row.id))
        await board.tend(desk)


@carry_out.register
async def withdraw(withdrawal: Withdraw, work: Work) -> None:
    desk = await open_desk(work)
    for row in await _own_waiting(desk):
        thread = await threads.as_thread(desk.session, row)
        untouched = row.taken_by is None and not thread.notes
        if row.kind == "stuck" and row.case == withdrawal.case and untouched:
            row.status = "closed"
            await board.refresh(desk, row)


@carry_out.register
async def report_unreachable(report: ReportUnreachable, work: Work) -> None:
    waiting = await threads.waiting(work.session, person_id=work.context.person.id)
    for thread_id in [report.thread] if report.thread else [row.id for row in waiting]:
        if await work.session.get(ThreadRow, thread_id) is None:
            continue
        desk, row = await _own_thread(work, thread_id)
        row.unreachable = True
        await board.refresh(desk, row)
        if row.status == "answered" and desk.classroom.desk:
            thread = await threads.as_thread(desk.session, row)
            await work.do(Say(cards.undelivered(thread), desk.classroom.desk, cards.tag_of(thread)))


async def open_earlier(desk: Desk, thread_id: int) -> ThreadRow:
    """A thread for the unread message before this one, which only an instructor asks for."""
    later = await desk.thread(thread_id)
    request = Request.model_validate(later.request).earlier
    if request is None:
        raise InputError("That message has a card of its own already. /queue has those waiting.")
    later.request = later.request | {"earlier": None}
    await board.refresh(desk, later)
    row = _new_thread(desk, later.person_id, request, Match(Decision()))
    desk.session.add(row)
    await desk.session.flush()
    return row


def _new_thread(desk: Desk, student_id: int, request: Request, match: Match) -> ThreadRow:
    words = request.words
    special = request.in_exam or words.attachment or discretion.speaks_of_oneself(words.text)
    alone = special or request.kind != "question"
    # A path that no model represents has no confidence, but its nearest answers still help.
    floor = 0 if request.kind == "stuck" else WORTH_SUGGESTING
    return ThreadRow(
        classroom_id=desk.classroom.id,
        person_id=student_id,
        kind=request.kind,
        request=request.model_dump(mode="json"),
        vector=match.vector,
        cues=match.cues,
        guesses={
            str(g.answer): g.confidence for g in match.decision.guesses if g.confidence >= floor
        },
        gathers_on=None if alone else request.case if request.about_case else "",
        status="open",
        waiting_since=desk.now,
        remind_at=desk.now + board.FIRST_REMINDER,
    )


async def _reusable(desk: Desk, request: Request, answer_id: int | None) -> AnswerRow | None:
    """The matcher's choice, checked again now that nobody can change it."""
    answer = await desk.session.get(AnswerRow, answer_id) if answer_id else None
    if answer is None or answer.retired or not answer.fits(request.case):
        return None
    if request.in_exam or request.words.attachment:  # the question may be in the picture
        return None
    since = desk.now - DAY
    in_vain = request.automatic and await threads.was_given(
        desk.session, desk.person.id, answer.id, since
    )
    return None if in_vain else answer


async def _refusal(desk: Desk, row: ThreadRow) -> Say | None:
    """Why one more of the student's threads cannot wait at the desk."""
    others = await _own_waiting(desk)
    words = row.request["words"]
    if row.kind != "stuck" and any(other.request["words"] == words for other in others):
        return notices.already_waiting()
    if sum(other.kind == row.kind for other in others) >= MOST_WAITING[row.kind]:
        return notices.too_many_waiting()
    return None


async def _reopen(desk: Desk, row: ThreadRow) -> bool:
    member, _ = await people.person_in(desk.session, row.person_id, row.classroom_id)
    in_class = (member.enrolled or member.teaches) and not desk.classroom.archived
    if not (in_class and has_desk(desk.classroom)):
        await desk.work.do(notices.no_longer_staffed())
        return False
    if row.status != "open":
        if len(await _own_waiting(desk)) >= sum(MOST_WAITING.values()):
            await desk.work.do(notices.too_many_waiting())
            return False
        row.status, row.waiting_since = "open", desk.now
        row.remind_at = desk.now + board.FIRST_REMINDER
    row.gathers_on, row.shown_at, row.unreachable = None, None, False
    return True


async def _own_waiting(desk: Desk) -> Sequence[ThreadRow]:
    by = {"classroom_id": desk.classroom.id, "person_id": desk.person.id}
    return await threads.waiting(desk.session, **by)


async def _own_thread(work: Work, thread_id: int) -> tuple[Desk, ThreadRow]:
    row = await threads.thread_of(work.session, work.context.person.id, thread_id)
    desk = await open_desk(work, row.classroom_id)
    return desk, await desk.thread(thread_id)
