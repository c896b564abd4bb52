"""Links groups, prepares and credits their rounds, and carries private arguments to them."""

import asyncio

from bot.runtime.work import Work, carry_out
from dialogue.basics.joining import REMOVED
from dialogue.core.context import Address, group_chat, private_chat
from dialogue.core.effects import Say, Tell
from dialogue.core.events import Event
from dialogue.core.replies import Reply
from dialogue.exhibits import statement
from dialogue.groups import requests
from dialogue.groups.board import headline
from dialogue.groups.leaderboard import PLACES_SHOWN
from dialogue.groups.posts import unnamed
from dialogue.groups.rounds import choose_case
from dialogue.wording import Wording
from reasoning.errors import InputError
from storage.database import chats, classes, people
from storage.database.groups import rounds, scores
from storage.database.groups.tables import RoundRow, ScoreRow
from storage.database.learning import knowledge
from storage.database.tables import ClassRow, Letter, Membership

# A link that has been passed around must not stay a way into the class.
INVITATION_SECONDS = 7 * 24 * 3600
DEAD_LINK = "That round's link no longer works. /next gives you a case of your own."


@carry_out.register
async def link_group(link: requests.LinkGroup, work: Work) -> None:
    session, context = work.session, work.context
    classroom = await classes.find_class(session, join_code=link.code)
    if classroom is None:
        raise InputError("That code opens no class. Ask your instructor for the current one.")
    if classroom.archived:
        raise InputError(f"{classroom.name} has finished.")
    await classes.link_chat(session, _place(work), classroom, "practice")
    if classroom.id != context.classroom.id:
        for topic in await chats.topics_of(session, _place(work).chat):
            await work.do(Tell(topic, requests.ClassLeft()))
    _tell_group(work, context.conversation, classroom.id, requests.GroupLinked())


@carry_out.register
async def prepare_round(prepare: requests.PrepareRound, work: Work) -> None:
    session, context, place = work.session, work.context, _place(work)
    classroom_id = context.classroom.id
    if await rounds.practises_in(session, place, work.hub.demo) != classroom_id:
        work.answer(requests.ClassLeft())
        return
    members = await rounds.members(session, place, classroom_id)
    students = await knowledge.students_of(session, classroom_id, members)
    played = await rounds.played(session, place, classroom_id)
    row = RoundRow(
        code=classes.new_join_code(),
        classroom_id=classroom_id,
        chat=rounds.whole_chat(place),
        place=place,
        case=await asyncio.to_thread(choose_case, context, students.values(), played),
        at=context.now,
    )
    session.add(row)
    work.answer(requests.RoundPrepared(code=row.code, case=row.case, **vars(prepare)))


@carry_out.register
async def admit(request: requests.Admit, work: Work) -> None:
    context = work.context
    if context.classroom.archived:
        return
    place = await people.enrol(work.session, context.person.id, context.classroom.id, context.now)
    if place.role != "removed":
        work.answer(request.event)


@carry_out.register
async def release_held(_: requests.ReleaseHeld, work: Work) -> None:
    await rounds.release_held(work.session, work.context.conversation)


@carry_out.register
async def retire(request: requests.Retire, work: Work) -> None:
    if post := await rounds.last_version(work.session, _place(work), request.slot):
        reply = Reply.model_validate(post.content | {"text": request.text, "buttons": []})
        await work.do(Say(reply, tag=post.tag, slot=post.slot))


async def announce_update(work: Work, classroom_id: int) -> None:
    """To the groups that are in a round of that class."""
    for group in await rounds.under_way(work.session):
        if group.classroom_id == classroom_id:
            _tell_group(work, group.key, classroom_id, requests.CourseUpdated())


@carry_out.register
async def credit(request: requests.Credit, work: Work) -> None:
    classroom_id, everyone = work.context.classroom.id, [a.person for a in request.awards]
    present = await rounds.in_good_standing(work.session, classroom_id, everyone)
    for award in request.awards:
        if award.person in present:
            score = ScoreRow(
                classroom_id=classroom_id,
                chat=rounds.whole_chat(_place(work)),
                person_id=award.person,
                name=award.name,
                points=award.points,
                at=work.context.now,
            )
            work.session.add(score)
            await work.do(Tell(private_chat(award.person), award.work))


@carry_out.register
async def count_points(count: requests.CountPoints, work: Work) -> None:
    # Not the origin, which for a channel may be its discussion group.
    chat = Address(medium=_place(work).medium, chat=work.context.conversation.split(":")[1])
    standings = await scores.standings(
        work.session, chat, work.context.classroom.id, count.since, count.until
    )
    shown = tuple(standings[:PLACES_SHOWN])
    work.answer(requests.PointsCounted(since=count.since, slot=count.slot, standings=shown))


@carry_out.register
async def set_listed(request: requests.SetListed, work: Work) -> None:
    await scores.set_listed(work.session, work.context.person.id, listed=request.listed)


@carry_out.register
async def find_round(find: requests.FindRound, work: Work) -> None:
    session, person_id = work.session, work.context.person.id
    row, classroom = await _open_round(work, find.code)
    if find.switch:
        if not classroom.is_demo:
            await people.enrol(session, person_id, classroom.id, work.context.now)
        await people.move_to(session, person_id, classroom.id)
    subject = await work.hub.subjects.get(classroom.course_version)
    if row.case not in subject.course.practice.rows:
        raise InputError(DEAD_LINK)
    phase = await rounds.phase_of(session, row)
    found = requests.RoundFound(
        code=row.code,
        case=row.case,
        phase=phase,
        classroom=classroom.id,
        class_name=classroom.name,
        is_demo=classroom.is_demo,
        title=headline(Wording(subject.course), row.case, phase),
        figures=tuple(statement(subject, row.case)),
    )
    work.answer(found)


@carry_out.register
async def relay(request: requests.Relay, work: Work) -> None:
    row, classroom = await _open_round(work, request.code)
    if await rounds.phase_of(work.session, row) == "over":
        await work.do(requests.FindRound(row.code))
        return
    relayed = requests.Relayed(code=row.code, text=request.text, sender=_place(work))
    _tell_group(work, group_chat(row.place), classroom.id, relayed, work.context.person.id)


@carry_out.register
async def erase_from_groups(erase: requests.EraseFromGroups, work: Work) -> None:
    traces = await scores.erase(work.session, erase.person)
    erased = requests.MemberErased(member=erase.person, names=traces.names)
    for conversation, classroom_id in traces.conversations:
        _tell_group(work, conversation, classroom_id, erased)


@carry_out.register
async def unname(request: requests.Unname, work: Work) -> None:
    """Rewrite what is stored, and edit what Telegram shows."""
    session, context = work.session, work.context
    posts = await scores.posts_naming(
        session, context.conversation, context.classroom.id, request.names
    )
    latest = {post.slot: post for post in posts if post.slot}
    for post in posts:
        reply = Reply.model_validate(post.content)
        cleaned = unnamed(reply, request.names)
        if cleaned == reply:
            continue
        if post.status == "pending":
            post.content = cleaned.model_dump(mode="json", exclude_defaults=True)
            continue
        # Left unlike the new version, or the outbox would see no need for an edit.
        post.content = post.content | {"passage": []}
        may_be_shown = latest.get(post.slot) is post and post.remote_id
        if may_be_shown and await scores.is_newest_version(session, post):
            await work.do(Say(cleaned, tag=post.tag, slot=post.slot))


async def _open_round(work: Work, code: str) -> tuple[RoundRow, ClassRow]:
    session, context = work.session, work.context
    row = await session.get(RoundRow, code)
    if row is None:
        raise InputError(DEAD_LINK)
    classroom = await session.get_one(ClassRow, row.classroom_id)
    place = await session.get(Membership, (classroom.id, context.person.id))
    if place and place.role == "removed":
        raise InputError(REMOVED)
    is_invited = context.now < row.at + INVITATION_SECONDS and (
        await rounds.practises_in(session, row.chat, work.hub.demo) == classroom.id
    )
    if classroom.archived or not (place or is_invited):
        raise InputError(DEAD_LINK)
    return row, classroom


def _place(work: Work) -> Address:
    assert work.context.origin is not None  # a group has its address, and a person has just written
    return work.context.origin


def _tell_group(
    work: Work, conversation: str, classroom_id: int, event: Event, person_id: int | None = None
) -> None:
    """Unlike `Tell`, in a class other than this turn's."""
    work.post(
        Letter(
            conversation=conversation,
            classroom_id=classroom_id,
            event=event.dump(),
            person_id=person_id,
        )
    )
