"""What an instructor can do with a thread, from any chat or the dashboard.

With `anyway`, they go ahead although a colleague has taken or answered it.
"""

from collections.abc import Iterable

from bot.services.desk import board, curating
from bot.services.desk.desk import Desk, open_desk
from bot.services.desk.suggesting import suggest_to_waiting
from dialogue.accounts.naming import is_guest
from dialogue.arguing.phrasebook import Phrasebook, TaughtPhrase, phrase_of
from dialogue.core.context import private_chat
from dialogue.core.effects import ChangeSetting, Tell
from dialogue.desk import cards, discretion, notices, readings, topics
from dialogue.desk.orders import ReadingPicked, Replied
from dialogue.desk.threads import Request, Sent, Thread, Words
from dialogue.durations import MINUTE
from reasoning.errors import InputError
from reasoning.reasons import MAX_REASONS, Reason
from storage.database.desk import answers, lessons, threads
from storage.database.desk.tables import AnswerRow, ThreadRow
from storage.database.tables import PersonRow


class TakenError(InputError):
    def __init__(self, thread: Thread) -> None:
        super().__init__(cards.clash(thread))
        self.thread = thread


async def reply(desk: Desk, thread_id: int, words: Words, *, anyway: bool = False) -> Sent:
    curating.check_sendable(words)
    row = await _free_thread(desk, thread_id, anyway=anyway)
    thread = await threads.as_thread(desk.session, row)
    names = await threads.names_of(desk.session, row.classroom_id, row.person_id)
    asked = "\n".join(each.text for each in thread.from_student)
    answer = AnswerRow(
        classroom_id=desk.classroom.id,
        author_id=desk.person.id or None,
        person_id=row.person_id,
        words=words.model_dump(mode="json"),
        personal=discretion.is_for_one(words.text, names, asked),
        case=topics.scope_of_reply(desk.words.course, thread, words.text),
        asked_on=thread.request.case,
    )
    desk.session.add(answer)
    await desk.session.flush()
    return await _answer_one(desk, row, answer)


async def pick(desk: Desk, thread_id: int, answer_id: int, *, anyway: bool = False) -> Sent:
    """Send a saved answer. Picking it for a second student approves it."""
    row = await _free_thread(desk, thread_id, anyway=anyway)
    answer = await curating.in_use(desk, answer_id)
    if not answer.fits(row.case):
        raise InputError(
            f"Answer {answer.id} is about {desk.words.case(answer.case or '')} only. "
            f"/answers {answer.id} can change that."
        )
    return await _answer_one(desk, row, answer)


async def pick_for_all(desk: Desk, thread_ids: Iterable[int], answer_id: int) -> int:
    """How many it went to. Threads that a colleague has dealt with meanwhile are left alone."""
    answer, chosen = await curating.in_use(desk, answer_id), set(thread_ids)
    rows = [
        row
        for row in await threads.waiting(desk.session, classroom_id=desk.classroom.id)
        if row.id in chosen and row.gathers_on is not None  # else the student has added to it
        if answer.fits(row.case) and not _is_anothers(desk, row)
    ]
    for row in rows:
        await _send(desk, row, answer)
    return len(rows)


async def read_as(
    desk: Desk, thread_id: int, reasons: tuple[Reason, ...], *, anyway: bool = False
) -> Thread:
    """Say what an unread message means, to its student and to the class's parser."""
    row = await _free_thread(desk, thread_id, anyway=anyway)
    request, course = Request.model_validate(row.request), desk.words.course
    if request.kind != "unread" or request.case is None:
        raise InputError(f"#{row.id} is not an argument that I failed to read.")
    if not 0 < len(reasons) <= MAX_REASONS or not readings.fit(course, reasons):
        raise InputError("That reading does not fit the course as it is now. Pick another.")
    await _mark_answered(desk, row, Words(text=f"It means {desk.words.reasons(reasons)}."))
    await _teach(desk, row, TaughtPhrase(reasons=reasons, author=row.person_id))
    student = await desk.session.get_one(PersonRow, row.person_id)
    picked = ReadingPicked(
        thread=row.id,
        text=request.words.text,
        case=request.case,
        reasons=reasons,
        in_class=student.classroom_id == row.classroom_id,
    )
    await desk.work.do(Tell(private_chat(row.person_id), picked))
    return await threads.as_thread(desk.session, row)


async def unteach(desk: Desk, thread_id: int) -> None:
    await _teach(desk, await desk.thread(thread_id), None)


async def take(desk: Desk, thread_id: int, *, anyway: bool = False) -> None:
    """Let colleagues know who is answering."""
    row = await _free_thread(desk, thread_id, anyway=anyway)
    if row.status == "open":
        row.taken_by = desk.person.id
    await board.refresh(desk, row)


async def dismiss(desk: Desk, thread_id: int, *, anyway: bool = False) -> None:
    """Close a thread that needs no answer. Its student is not told."""
    row = await _free_thread(desk, thread_id, anyway=anyway)
    if row.status == "open":
        row.status, row.taken_by = "closed", desk.person.id
        await board.look_again(desk, desk.now)  # one like it may have had no card of its own
    await board.refresh(desk, row)


async def _free_thread(desk: Desk, thread_id: int, *, anyway: bool) -> ThreadRow:
    row = await desk.thread(thread_id)
    if not anyway and _is_anothers(desk, row):
        raise TakenError(await threads.as_thread(desk.session, row))
    return row


def _is_anothers(desk: Desk, row: ThreadRow) -> bool:
    """Anonymous admins cannot be told apart, so each is taken for another."""
    return row.taken_by is not None and (row.taken_by != desk.person.id or not desk.person.id)


async def _answer_one(desk: Desk, row: ThreadRow, answer: AnswerRow) -> Sent:
    alike = board.others_like(row, await board.queue(desk.session, desk.classroom.id))
    await _send(desk, row, answer)
    await suggest_to_waiting(desk, row, answer)
    if alike:  # unless it is sent to them too, they need a card of their own
        await board.look_again(desk, desk.now + MINUTE)
    return Sent(
        await threads.as_thread(desk.session, row),
        await answers.as_saved(desk.session, answer),
        tuple(other.id for other in alike if answer.fits(other.case) and not answer.personal),
    )


async def _send(desk: Desk, row: ThreadRow, answer: AnswerRow) -> None:
    words = Words.model_validate(answer.words)
    thread = await _mark_answered(desk, row, words)
    lessons.demonstrate(desk.session, row, answer.id, follow_up=thread.follow_up)
    if not answer.approved and answer.person_id != row.person_id:
        await curating.approve(desk, answer.id, answer.case)  # which refuses a personal one
    author = "" if is_guest(desk.person.id, desk.person.name) else desk.person.name
    asked = notices.asked(thread.request, thread.follow_up)
    replied = Replied(thread=row.id, asked=asked, author=author, words=words)
    await desk.work.do(Tell(private_chat(row.person_id), replied))
    await board.refresh(desk, row)


async def _mark_answered(desk: Desk, row: ThreadRow, words: Words) -> Thread:
    """Returns the thread as it was before."""
    thread = await threads.as_thread(desk.session, row)
    repeated = thread.notes and thread.notes[-1].words == words
    if repeated and row.status == "answered" and not row.unreachable:
        raise InputError(f"{thread.student} already has that.")
    row.status, row.taken_by, row.unreachable = "answered", desk.person.id, False
    threads.add_note(desk.session, row, "instructor", words, desk.now, desk.person.id)
    return thread


async def _teach(desk: Desk, row: ThreadRow, taught: TaughtPhrase | None) -> None:
    text = Request.model_validate(row.request).words.text
    classroom = (await open_desk(desk.work)).classroom  # with what this transaction has taught
    book = readings.teach(classroom.setting(Phrasebook), text, taught)
    row.taught = phrase_of(text) in book.phrases
    await desk.work.do(ChangeSetting(book))
    await board.refresh(desk, row)
