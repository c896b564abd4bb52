"""Carries out the orders that instructors give in a chat, and tells them how it went."""

from collections.abc import Sequence

from bot.runtime.work import Work, carry_out
from bot.services.desk import answering, board, curating, intake
from bot.services.desk.desk import Desk, open_desk
from dialogue.core.context import private_chat
from dialogue.desk import cards, orders, readings, receipts, repertoire
from storage.database import people
from storage.database.desk import answers, threads
from storage.database.desk.tables import ThreadRow

# A group takes three messages at once, and then one every few seconds.
CARDS_AT_ONCE = 3


@carry_out.register
async def tend(_: orders.Tend, work: Work) -> None:
    await board.tend(await open_desk(work))


@carry_out.register
async def answer(order: orders.Answering, work: Work) -> None:
    desk = await open_desk(work)
    try:
        await _answer(desk, order)
    except answering.TakenError as taken:
        await work.do(receipts.held_back(taken.thread, order))


async def _answer(desk: Desk, order: orders.Answering) -> None:
    thread, anyway, say = order.thread, order.anyway, desk.work.do
    match order:
        case orders.SendReply():
            sent = await answering.reply(desk, thread, order.words, anyway=anyway)
            await say(receipts.sent(desk.words, sent))
        case orders.Pick():
            sent = await answering.pick(desk, thread, order.answer, anyway=anyway)
            await say(receipts.sent(desk.words, sent))
        case orders.ReadAs():
            read = await answering.read_as(desk, thread, order.reasons, anyway=anyway)
            await say(receipts.taught(read))
        case orders.Take():
            await answering.take(desk, thread, anyway=anyway)
            await say(receipts.TAKEN)
        case orders.Dismiss():
            await answering.dismiss(desk, thread, anyway=anyway)
            await say(receipts.CLOSED)


@carry_out.register
async def confirm_reading(order: orders.ConfirmReading, work: Work) -> None:
    desk = await open_desk(work)
    thread = await threads.as_thread(desk.session, await desk.thread(order.thread))
    await work.do(readings.confirmation(desk.words, thread, order))


@carry_out.register
async def pick_for_all(order: orders.PickForAll, work: Work) -> None:
    desk = await open_desk(work)
    count = await answering.pick_for_all(desk, order.threads, order.answer)
    saved = await answers.as_saved(desk.session, await curating.in_use(desk, order.answer))
    await work.do(receipts.sent_to_all(desk.words, count, saved))


@carry_out.register
async def unteach(order: orders.Unteach, work: Work) -> None:
    await answering.unteach(await open_desk(work), order.thread)
    await work.do(receipts.FORGOTTEN)


@carry_out.register
async def open_earlier(order: orders.OpenEarlier, work: Work) -> None:
    desk = await open_desk(work)
    await _post_each(desk, [await intake.open_earlier(desk, order.thread)])
    await board.tend(desk)


@carry_out.register
async def show_queue(order: orders.ShowQueue, work: Work) -> None:
    desk = await open_desk(work)
    groups = await board.queue(desk.session, desk.classroom.id)
    ahead = [group for group in groups if group[0].id > order.after]
    for first, *alike in ahead[:CARDS_AT_ONCE]:
        await board.post(desk, first, alike, work.context.origin)
    more = None
    if len(ahead) > CARDS_AT_ONCE:
        more = orders.ShowQueue(after=ahead[CARDS_AT_ONCE - 1][0].id)
    waits = [desk.now - row.waiting_since for group in groups for row in group]
    elsewhere = await _waiting_elsewhere(desk)
    await work.do(receipts.queue_summary(desk.classroom.name, waits, more, elsewhere))


async def _waiting_elsewhere(desk: Desk) -> dict[str, int]:
    """By the name of the instructor's other classes, which are no business of a desk's group."""
    if desk.work.context.conversation != private_chat(desk.person.id):
        return {}
    return {
        other.name: len(rows)
        for other in await people.classes_of(desk.session, desk.person.id, "instructor")
        if other.id != desk.classroom.id and not other.archived
        if (rows := await threads.waiting(desk.session, classroom_id=other.id))
    }


@carry_out.register
async def show_threads(order: orders.ShowThreads, work: Work) -> None:
    desk = await open_desk(work)
    await _post_each(desk, [await desk.thread(each) for each in order.threads[:CARDS_AT_ONCE]])
    if rest := order.threads[CARDS_AT_ONCE:]:
        await work.do(receipts.and_more(orders.ShowThreads(threads=rest)))


@carry_out.register
async def show_reused(order: orders.ShowReused, work: Work) -> None:
    desk = await open_desk(work)
    rows = await threads.latest(
        desk.session, desk.classroom.id, CARDS_AT_ONCE + 1, order.before, reused=True
    )
    await _post_each(desk, rows[:CARDS_AT_ONCE])
    if len(rows) > CARDS_AT_ONCE:
        await work.do(receipts.and_more(orders.ShowReused(before=rows[CARDS_AT_ONCE - 1].id)))
    elif not rows:
        await work.do(receipts.NOTHING_REUSED)


async def _post_each(desk: Desk, rows: Sequence[ThreadRow]) -> None:
    for row in rows:
        await board.post(desk, row, [], desk.work.context.origin)


@carry_out.register
async def list_answers(order: orders.ListAnswers, work: Work) -> None:
    desk = await open_desk(work)
    page = await answers.saved_answers(
        desk.session, desk.classroom.id, order.start, repertoire.PAGE + 1
    )
    await work.do(cards.aside(repertoire.listing(desk.words, page, order.start)))


@carry_out.register
async def show_answer(order: orders.ShowAnswer, work: Work) -> None:
    desk = await open_desk(work)
    saved = await answers.as_saved(desk.session, await desk.answer(order.answer))
    await work.do(repertoire.answer_card(desk.words, saved))


@carry_out.register
async def approve(order: orders.Approve, work: Work) -> None:
    desk = await open_desk(work)
    saved = await curating.approve(desk, order.answer, order.case)
    await work.do(receipts.changed(desk.words, saved))


@carry_out.register
async def retire(order: orders.Retire, work: Work) -> None:
    desk = await open_desk(work)
    await work.do(receipts.changed(desk.words, await curating.retire(desk, order.answer)))


@carry_out.register
async def reword(order: orders.Reword, work: Work) -> None:
    desk = await open_desk(work)
    saved = await curating.reword(desk, order.answer, order.words)
    await work.do(repertoire.answer_card(desk.words, saved, lead="✓ Reworded."))


@carry_out.register
async def merge(order: orders.Merge, work: Work) -> None:
    desk = await open_desk(work)
    heir = await curating.merge(desk, order.answer, order.into)
    await work.do(repertoire.answer_card(desk.words, heir, lead=receipts.merged(order)))
