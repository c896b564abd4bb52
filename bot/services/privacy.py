"""Hands a person their data, and erases it."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from sqlmodel import col

from bot.exports.downloads import file_name
from bot.runtime.hub import Hub
from bot.runtime.work import Work, bell_of, carry_out, perform
from dialogue.core.context import Address, Context, jobs_of
from dialogue.core.effects import Effect, Say, Tell
from dialogue.core.events import Job
from dialogue.durations import DAY
from dialogue.groups.requests import EraseFromGroups
from dialogue.privacy import downloading, forgetting
from dialogue.reports.commands import Table
from reasoning.errors import InputError
from storage.database import classes, inbox, people
from storage.database.accounts.identities import web_chat
from storage.database.desk.erasing import erase_copies
from storage.database.files import keep_file
from storage.database.privacy import (
    erasing,
    gathering,
    holdings,
    mentions,
    rations,
    scouring,
    shared,
)
from storage.database.tables import Letter, Membership, Message
from storage.database.teaching import staff

SCOURING, NIGHTLY_SCOURING = jobs_of("scour"), jobs_of("nightly-scour")
RETRY_SECONDS = 5
# Replies wait while the file is rewritten. So a larger one, or one that has only just been,
# is left until midnight UTC, and rewritten once for all of the day's erasures.
REWRITTEN_AT_ONCE_BYTES = 20 * 2**20
REWRITE_SECONDS = 600


@dataclass(frozen=True)
class Unmention(Effect):
    names: str
    messages: Sequence[int]
    exports: Sequence[str]


@perform.register
async def gather_data(_: downloading.GatherData, hub: Hub, context: Context) -> Sequence[Effect]:
    async with hub.database.read() as session:
        data = await gathering.gather(session, context.person.id)
        theirs = col(Message.person_id) == context.person.id
        earlier = await holdings.files_sent(session, [downloading.FILE_NAME], theirs)
    text = await asyncio.to_thread(json.dumps, data, indent=2, ensure_ascii=False, default=str)
    return [downloading.HandOver(text.encode(errors="replace"), replaces=earlier)]


@carry_out.register
async def hand_over(copy: downloading.HandOver, work: Work) -> None:
    context = work.context
    await erasing.drop_files(work.session, copy.replaces)
    file = keep_file(work.session, downloading.FILE_NAME, copy.data, context.person.id, context.now)
    await work.do(Say(downloading.your_data(file)))


@carry_out.register
async def weigh_erasure(_: forgetting.WeighErasure, work: Work) -> None:
    work.answer(await _weighed(work))


@carry_out.register
async def erase(_: forgetting.Erase, work: Work) -> None:
    session, context, person = work.session, work.context, work.context.person.id
    most, seconds = forgetting.MOST_ERASURES, 60 * forgetting.ERASURE_MINUTES
    if not await rations.draw(session, f"erasure:{person}", most, seconds, context.now):
        raise InputError(forgetting.TOO_OFTEN)
    await people.lock_person(session, person, shared=True)
    await erasing.drop_letters(session, person)
    places = await holdings.places_of(session, person)
    for place in places:  # the desks take turns on this lock
        await classes.lock_class(session, place.classroom_id)
    await _weighed(work)  # a colleague may have left since the question was asked
    await erase_copies(session, person)
    await work.do(EraseFromGroups(person))
    await shared.hurry_groups(session)
    for place in places:
        await _leave_no_trace(work, place)
    for card in await shared.blank_cards(session, person):
        _take_down(work, card)
    await erasing.erase_rows(session, person, context.now)
    await work.do(Say(forgetting.farewell()))
    work.news.add(bell_of(web_chat(person)))
    if work.hub.database.is_sqlite:
        _clean_up(work, forgetting.Scour(), work.hub.demo)


@perform.register
async def find_mentions(
    job: forgetting.BlankMentions, hub: Hub, context: Context
) -> Sequence[Effect]:
    classroom = context.classroom
    tables = [file_name(classroom, table) for table in get_args(Table)]
    async with hub.database.read() as session:
        messages = await mentions.messages_naming(session, classroom.id, job)
        exports = await mentions.exports_sent(session, classroom.id, job, tables)
    return [Unmention(job.names, messages, exports)]


@carry_out.register
async def unmention(found: Unmention, work: Work) -> None:
    await mentions.blank_messages(work.session, found.messages, found.names)
    await erasing.drop_files(work.session, found.exports)


@perform.register
async def scour(job: forgetting.Scour, hub: Hub, context: Context) -> Sequence[Effect]:
    database = hub.database
    if database.file is None:  # it has moved to PostgreSQL since
        return []
    midnight = (context.now // DAY + 1) * DAY
    again = [Tell(jobs_of(context.conversation), job, at=context.now + RETRY_SECONDS)]
    async with database.read() as session:
        if await shared.groups_are_behind(session):
            return again
        is_planned = await inbox.next_letter(session, NIGHTLY_SCOURING, midnight)
    later: list[Effect] = []
    if job.whatever_its_size or await _may_rewrite_at_once(hub, database.file):
        await scouring.rewrite(database)
    elif not is_planned:
        later = [Tell(NIGHTLY_SCOURING, forgetting.Scour(whatever_its_size=True), at=midnight)]
    if not await scouring.empty_log(database):
        later.append(Tell(SCOURING, forgetting.Scour(), at=context.now + RETRY_SECONDS))
    return later


async def _may_rewrite_at_once(hub: Hub, file: Path) -> bool:
    if (await asyncio.to_thread(file.stat)).st_size > REWRITTEN_AT_ONCE_BYTES:
        return False
    async with hub.database.write() as session:
        return await rations.draw(session, "rewrite", 1, REWRITE_SECONDS, hub.clock())


def _clean_up(work: Work, job: Job, classroom_id: int) -> None:
    """In one queue, so that the files are scoured after the last trace has left the tables."""
    work.post(Letter(conversation=SCOURING, event=job.dump(), classroom_id=classroom_id))


async def _weighed(work: Work) -> forgetting.ErasureWeighed:
    session, person = work.session, work.context.person
    if person.is_owner and await shared.is_last_owner(session, person.id):
        raise InputError(forgetting.LAST_OWNER)
    alone = await shared.taught_alone(session, person.id)
    if running := [classroom.name for classroom in alone if not classroom.archived]:
        raise InputError(forgetting.last_instructor(running))
    roles = {place.role for place in await holdings.places_of(session, person.id)}
    return forgetting.ErasureWeighed(
        is_student=bool(roles - {"instructor"}),
        is_staff=person.is_instructor or "instructor" in roles,
        left_alone=tuple(classroom.name for classroom in alone),
    )


async def _leave_no_trace(work: Work, place: Membership) -> None:
    session, classroom_id = work.session, place.classroom_id
    if place.role == "instructor":
        await staff.dismiss(session, place.person_id, classroom_id, work.hub.demo)
    else:
        _clean_up(work, await mentions.blank_mentions(session, place), classroom_id)


def _take_down(work: Work, card: Message) -> None:
    """A new version of the card. Unlike a `Say`, it is not the erased person's."""
    edit = Message(**card.model_dump(exclude={"id", "remote_id", "parts_sent"}))
    edit.content = forgetting.card_erased().model_dump(mode="json", exclude_defaults=True)
    edit.status, edit.at = "pending", work.context.now
    work.session.add(edit)
    work.news.add(bell_of(Address(medium=card.medium, chat=card.chat)))
