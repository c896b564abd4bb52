"""The desk on the web, with which a class needs no Telegram."""

from aiohttp import web
from pydantic import ValidationError

from bot.services.desk import answering, board, curating, intake
from bot.web.dashboard.access import CLASS, Visit, form_on, id_in_path, not_found, of_class
from bot.web.dashboard.formats import page_of
from bot.web.transcript import file_response
from dialogue.core.effects import ChangeSetting
from dialogue.desk.repertoire import given_for
from dialogue.desk.threads import Thread, WebDesk, Words
from dialogue.reports.standing import REASON
from dialogue.wording import capital
from reasoning.errors import InputError
from reasoning.reasons import Reason
from storage.database.desk import answers, threads

routes = web.RouteTableDef()

DESK = f"{CLASS}/desk"
THREAD = f"{DESK}/{id_in_path('thread')}"
ANSWERS = f"{DESK}/answers"
THREADS_A_PAGE = 15
ANSWERS_A_PAGE = 20
MOST_CATEGORIES = 30


@routes.get(DESK)
@of_class
async def queue(visit: Visit) -> web.Response:
    async with visit.hub.database.read() as session:
        groups = await board.queue(session, visit.classroom.id)
        page = page_of(groups, visit.request.query.get("page", ""), THREADS_A_PAGE)
        shown = [(await threads.as_thread(session, first), len(rest)) for first, *rest in page.rows]
    staffed = visit.classroom.setting(WebDesk).staffed
    return await visit.show("desk", page=page, shown=shown, staffed=staffed)


@routes.get(f"{DESK}/history")
@of_class
async def history(visit: Visit) -> web.Response:
    async with visit.hub.database.read() as session:
        before = visit.number_in_query("before")
        rows = await threads.latest(session, visit.classroom.id, THREADS_A_PAGE, before)
        shown = [await threads.as_thread(session, row) for row in rows]
    earlier = shown[-1].id if len(shown) == THREADS_A_PAGE else None
    return await visit.show("history", shown=shown, earlier=earlier)


@routes.post(f"{DESK}/{{action:open|close}}")
@of_class
async def staff(visit: Visit) -> web.Response:
    await visit.do(ChangeSetting(WebDesk(staffed=visit.request.match_info["action"] == "open")))
    return visit.go_to("/desk")


async def thread_page(visit: Visit) -> web.Response:
    classroom_id = visit.classroom.id
    async with visit.hub.database.read() as session:
        row = await threads.thread_row(session, classroom_id, visit.id_of("thread"))
        thread = await threads.as_thread(session, row)
        others = board.others_like(row, await board.queue(session, classroom_id))
        alike = [await threads.as_thread(session, other) for other in others[:THREADS_A_PAGE]]
    return await visit.show(
        "thread",
        thread=thread,
        alike=alike,
        is_anothers=row.taken_by not in (None, visit.person.id),
        readings=_readings(visit, thread),
        longest=curating.LONGEST_ANSWER,
    )


routes.get(THREAD)(of_class(thread_page))


def _readings(visit: Visit, thread: Thread) -> dict[str, dict[str, str]]:
    """What an unread message could mean: by heading, each reason as JSON and in words."""
    if thread.request.kind != "unread" or thread.taught:
        return {}
    cases, every = visit.course.cases, []
    for attribute in cases.attributes:
        categories = cases.categories.get(attribute, ())[:MOST_CATEGORIES]
        degrees = [Reason(attribute, "high"), Reason(attribute, "low")]
        every += [Reason(attribute, "=", category) for category in categories] or degrees
    guesses = [reading.reason for reading in thread.request.readings]
    return {
        heading: {REASON.dump_json(r).decode(): capital(visit.words.reason(r)) for r in reasons}
        for heading, reasons in (("Rebut's guesses", guesses), ("Every reason", every))
        if reasons
    }


@routes.get(f"{THREAD}/file/{id_in_path('message')}")
@of_class
async def attachment(visit: Visit) -> web.Response:
    async with visit.hub.database.read() as session:
        row = await threads.thread_row(session, visit.classroom.id, visit.id_of("thread"))
        thread = await threads.as_thread(session, row)
    messages = [thread.request.words, *(note.words for note in thread.notes)]
    if (position := visit.id_of("message")) >= len(messages):
        return not_found()
    return await file_response(visit.hub, messages[position].attachment)


@routes.post(f"{THREAD}/{{action:reply|pick}}")
@form_on(thread_page)
async def answer(visit: Visit) -> web.Response:
    thread, anyway = visit.id_of("thread"), bool(visit.typed("anyway"))
    async with visit.at_desk() as desk:
        if visit.request.match_info["action"] == "reply":
            words = Words(text=visit.typed("text").strip())
            sent = await answering.reply(desk, thread, words, anyway=anyway)
        else:
            sent = await answering.pick(desk, thread, visit.number("answer"), anyway=anyway)
        if sent.answer.personal and visit.form.get("also"):
            raise InputError(curating.TOO_PERSONAL)
        if visit.typed("reuse"):
            await curating.approve(desk, sent.answer.id, sent.answer.case)
        # Only those that the instructor saw and ticked, not ones that have come since.
        ticked = [other for other in sent.alike if str(other) in visit.form.get("also", ())]
        await answering.pick_for_all(desk, ticked, sent.answer.id)
    return visit.go_to("/desk?done=answered")


@routes.post(f"{THREAD}/read")
@form_on(thread_page)
async def read_as(visit: Visit) -> web.Response:
    try:
        reasons = tuple(REASON.validate_json(each) for each in visit.form.get("reason", ()) if each)
    except ValidationError:
        reasons = ()
    if not reasons:
        raise InputError("Choose what the message means.")
    async with visit.at_desk() as desk:
        anyway = bool(visit.typed("anyway"))
        await answering.read_as(desk, visit.id_of("thread"), reasons, anyway=anyway)
    return visit.go_to("/desk?done=taught")


@routes.post(f"{THREAD}/earlier")
@form_on(thread_page)
async def open_earlier(visit: Visit) -> web.Response:
    async with visit.at_desk() as desk:
        opened = await intake.open_earlier(desk, visit.id_of("thread"))
        await board.tend(desk)
    return visit.go_to(f"/desk/{opened.id}")


@routes.post(f"{THREAD}/{{action:dismiss|unteach}}")
@form_on(thread_page)
async def dismiss(visit: Visit) -> web.Response:
    thread = visit.id_of("thread")
    async with visit.at_desk() as desk:
        if visit.request.match_info["action"] == "dismiss":
            await answering.dismiss(desk, thread, anyway=bool(visit.typed("anyway")))
        else:
            await answering.unteach(desk, thread)
    return visit.go_to("/desk?done=saved")


async def answers_page(visit: Visit) -> web.Response:
    start = visit.number_in_query("start") or 0
    async with visit.hub.database.read() as session:
        saved = await answers.saved_answers(session, visit.classroom.id, start, ANSWERS_A_PAGE)
    following = start + ANSWERS_A_PAGE if len(saved) == ANSWERS_A_PAGE else None
    return await visit.show(
        "answers",
        saved=saved,
        following=following,
        given_for=given_for,
        longest=curating.LONGEST_ANSWER,
    )


routes.get(ANSWERS)(of_class(answers_page))


@routes.post(f"{ANSWERS}/{id_in_path('answer')}/{{action:approve|reword|retire}}")
@form_on(answers_page)
async def curate(visit: Visit) -> web.Response:
    async with visit.at_desk() as desk:
        row = await desk.answer(visit.id_of("answer"))
        match visit.request.match_info["action"]:
            case "approve":
                only_on = (row.case or row.asked_on) if visit.typed("scope") == "case" else None
                await curating.approve(desk, row.id, only_on)
            case "reword":
                words = Words.model_validate(row.words | {"text": visit.typed("text").strip()})
                await curating.reword(desk, row.id, words)
            case "retire":
                await curating.retire(desk, row.id)
    return visit.go_to("/desk/answers?done=saved")
