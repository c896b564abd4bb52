"""Turns an instructor's file into a proposal, and then into a course."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlmodel import delete

from bot.chores import courses as chores
from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from bot.services.authoring.progress import Errand
from dialogue.authoring.draft import Build, Built, Examine, Examined, Turnover, Upload
from dialogue.authoring.waiting import Doing
from dialogue.core.context import Context
from dialogue.core.effects import Effect, Tell
from reasoning.authoring.target import joined
from reasoning.errors import InputError
from storage.courses.archive import is_zipped_course
from storage.courses.folder import BUNDLED
from storage.database.courses import library
from storage.database.tables import File


@dataclass(frozen=True)
class Shelve(Effect):
    upload: Upload
    version: int
    turnover: Turnover | None


@perform.register
async def read_upload(job: Examine | Build, hub: Hub, context: Context) -> Sequence[Effect]:
    try:
        return [await _read(job, hub, context)]
    except InputError as error:
        return [Tell(context.conversation, Examined(upload=job.upload, problem=str(error)))]


async def _read(job: Examine | Build, hub: Hub, context: Context) -> Effect:
    errand, upload, earlier = Errand(hub, context), job.upload, chores.Earlier()
    async with hub.database.read() as session:
        if upload.replaces:
            row = await library.own_course(session, context.person.id, upload.replaces)
            earlier = chores.Earlier(await library.packed_versions(session, row), row.merges)
        else:
            await library.check_room(session, context.person.id)
    data = await hub.read_file(upload.file)
    if isinstance(job, Build) or await asyncio.to_thread(is_zipped_course, data):
        made = await errand.run(Doing.LEARNING, partial(chores.build, upload, data, earlier))
        version = await errand.publish(made.version)
        return Shelve(upload, version, made.turnover)
    latest = replace(earlier, versions=earlier.versions[:1])
    examined = await errand.run(Doing.READING, partial(chores.examine, upload, data, latest))
    return Tell(context.conversation, examined)


@carry_out.register
async def shelve(order: Shelve, work: Work) -> None:
    session, person = work.session, work.context.person.id
    if order.upload.replaces:
        row = await library.own_course(session, person, order.upload.replaces)
        await library.advance(session, row, order.version)
    else:
        row = await library.add_course(session, person, order.version, BUNDLED)
    row.merges = joined(row.merges, order.upload.choices.merges)
    # The file may hold names, and other columns that the course has set aside.
    await session.exec(delete(File).filter_by(key=order.upload.file.key))
    built = Built(upload=order.upload, name=row.name, turnover=order.turnover)
    await work.do(Tell(work.context.conversation, built))
