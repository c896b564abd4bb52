import asyncio
from collections.abc import Sequence

from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from bot.services.teaching.notices import notify
from dialogue.core.context import Context
from dialogue.core.effects import Effect, Say
from dialogue.teaching import roster
from dialogue.teaching import students as asks
from dialogue.teaching.identity import Entry
from reasoning.errors import InputError
from storage.database.teaching import students


@carry_out.register
async def list_students(order: asks.ListStudents, work: Work) -> None:
    everyone = await students.pupils(work.session, work.context.classroom.id)
    found = tuple(filter(order.wants, everyone))
    if order.only is not None and not found:
        raise InputError(asks.GONE)
    work.answer(asks.StudentsListed(pupils=found, search=order.search, start=order.start))


@carry_out.register
async def remove_student(order: asks.RemoveStudent, work: Work) -> None:
    classroom = work.context.classroom
    if (await students.place_of(work.session, classroom.id, order.student)).role != "removed":
        await students.remove(work.session, classroom.id, order.student, work.hub.demo)
        await notify(work, {order.student: asks.removed(classroom)}, classroom.id)


@carry_out.register
async def restore_student(order: asks.RestoreStudent, work: Work) -> None:
    classroom = work.context.classroom
    place = await students.place_of(work.session, classroom.id, order.student)
    if place.role == "removed":
        place.role = "student"
        moved = await students.bring_back(work.session, classroom.id, order.student)
        await notify(work, {order.student: asks.restored(classroom, moved=moved)}, classroom.id)


@carry_out.register
async def set_number(order: asks.SetNumber, work: Work) -> None:
    classroom = work.context.classroom
    if not order.number:
        await students.untie(work.session, classroom.id, order.student)
    elif loser := await students.tie(work.session, classroom.id, order.student, order.number):
        await notify(work, {loser: roster.number_wanted(classroom)})


@perform.register
async def read_roster(job: roster.ReadRoster, hub: Hub, context: Context) -> Sequence[Effect]:
    entries = await asyncio.to_thread(_entries, await hub.read_file(job.file), job.file.name)
    if not context.person.teaches:
        return []
    return [roster.SetRoster(entries), roster.CountRoster(is_new=True)]


def _entries(data: bytes, name: str) -> list[Entry]:
    from storage import rosters, sheets

    return rosters.read_roster(sheets.parse_sheet(data, name))


@carry_out.register
async def set_roster(order: roster.SetRoster, work: Work) -> None:
    session, classroom = work.session, work.context.classroom
    is_first = order.entries and not await students.roster(session, classroom.id)
    await students.set_roster(session, classroom.id, order.entries)
    if is_first and not classroom.archived:
        pupils = await students.pupils(session, classroom.id)
        untied = (pupil.id for pupil in pupils if not (pupil.number or pupil.removed))
        await notify(work, dict.fromkeys(untied, roster.number_wanted(classroom)))


@carry_out.register
async def count_roster(order: roster.CountRoster, work: Work) -> None:
    entries = await students.roster(work.session, work.context.classroom.id)
    pupils = await students.pupils(work.session, work.context.classroom.id)
    listed, claimed = {entry.number for entry in entries}, {pupil.number for pupil in pupils}
    work.answer(
        roster.RosterCounted(
            is_new=order.is_new,
            listed=len(entries),
            absent=tuple(entry.name for entry in entries if entry.number not in claimed),
            unknown=tuple(p.name for p in pupils if p.number not in listed and not p.removed),
        )
    )


@carry_out.register
async def ask_for_number(_: roster.AskForNumber, work: Work) -> None:
    context = work.context
    if await students.lacks_number(work.session, context.classroom.id, context.person.id):
        await work.do(Say(roster.number_wanted(context.classroom)))


@carry_out.register
async def claim_number(order: roster.ClaimNumber, work: Work) -> None:
    place = work.session, work.context.classroom.id, work.context.person.id
    if (await students.place_of(*place)).student_number:
        raise InputError(roster.ALREADY_TIED)
    if not await students.lacks_number(*place):
        raise InputError(roster.NO_ROSTER)
    accepted = await students.claim(*place, order.number, order.known_as)
    work.answer(roster.NumberChecked(accepted=accepted))
