"""Reports, exports and sign-in links asked for in the chat."""

from collections.abc import Sequence

import storage.database.reports.summaries  # noqa: F401  keeps them in step with the records
from bot.exports.downloads import file_name, table_file
from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from dialogue.core.context import Context
from dialogue.core.effects import Effect, Say
from dialogue.core.replies import Reply
from dialogue.reports import gist
from dialogue.reports.commands import Export, OfferSignIn, Report, SendTable, sign_in_offer
from storage.database.files import keep_file
from storage.database.reports import reading, signing_in


@carry_out.register
async def offer_sign_in(_: OfferSignIn, work: Work) -> None:
    context = work.context
    secret = signing_in.issue(work.session, context.person.id, context.now)
    await work.do(Say(sign_in_offer(context, secret)))


@perform.register
async def report(_: Report, hub: Hub, context: Context) -> Sequence[Effect]:
    classroom, subject = context.classroom, context.subject
    async with hub.database.read() as session:
        report = await reading.class_report(
            session, classroom, subject.course, subject.syllabus, context.now
        )
        false = await reading.commonest(session, classroom.id, "false", gist.NAMED)
        waiting = await reading.questions_waiting(session, classroom.id)
    return list(gist.gist(classroom.name, report, false, waiting))


@perform.register
async def export(job: Export, hub: Hub, context: Context) -> Sequence[Effect]:
    classroom, subject = context.classroom, context.subject
    async with hub.database.read() as session:
        data = await table_file(
            session, job.table, classroom, subject.course, subject.syllabus, context.now
        )
    return [SendTable(file_name(classroom, job.table), data)]


@carry_out.register
async def send_table(table: SendTable, work: Work) -> None:
    context = work.context
    file = keep_file(work.session, table.name, table.data, context.person.id or None, context.now)
    await work.do(Say(Reply(attachment=file)))
