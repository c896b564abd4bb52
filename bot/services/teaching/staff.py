from bot.runtime.work import Work, carry_out
from bot.services.teaching.notices import notify
from dialogue.teaching import staff as asks
from dialogue.teaching.roles import INVITATION, OWNER
from reasoning.errors import InputError
from storage.database import classes, people, tokens
from storage.database.accounts import identities
from storage.database.tables import ClassRow, PersonRow
from storage.database.teaching import staff


@carry_out.register
async def claim_server(claim: asks.ClaimServer, work: Work) -> None:
    if not await tokens.redeem(work.session, OWNER, claim.secret, work.context.now):
        raise InputError(asks.DEAD_OWNER_CODE)
    await staff.make_owner(work.session, work.context.person.id)
    work.answer(asks.Appointed())


@carry_out.register
async def list_posts(order: asks.ListPosts, work: Work) -> None:
    running = [(c.id, c.name) for c in await classes.all_classes(work.session) if not c.archived]
    running.sort(key=lambda post: post[0] != work.context.classroom.id)
    work.answer(asks.PostsListed(classes=tuple(running), start=order.start))


@carry_out.register
async def invite(order: asks.Invite, work: Work) -> None:
    context = work.context
    code = staff.invitation_code(work.session, context.now, order.classroom, context.person.id)
    work.answer(asks.Invited(code=code, classroom=await _name_of(work, order.classroom)))


@carry_out.register
async def accept_invitation(order: asks.AcceptInvitation, work: Work) -> None:
    session, now = work.session, work.context.now
    token = await tokens.redeem(session, INVITATION, order.secret, now)
    if token is None:
        raise InputError(asks.DEAD_INVITATION)
    person, _ = await people.person_in(session, work.context.person.id, token.classroom_id)
    if person.teaches if token.classroom_id else person.is_instructor:
        raise InputError(asks.HAS_THE_ROLE)
    if token.classroom_id:
        await staff.appoint(session, person.id, token.classroom_id, now)
    else:
        (await session.get_one(PersonRow, person.id)).role = "instructor"
    if token.person_id not in (None, person.id):
        news = asks.invitation_accepted(person.name, await _name_of(work, token.classroom_id))
        await notify(work, {token.person_id: news})
    work.answer(asks.Appointed(to_class=bool(token.classroom_id)))


@carry_out.register
async def list_staff(order: asks.ListStaff, work: Work) -> None:
    everyone = tuple(await staff.colleagues(work.session))
    work.answer(asks.StaffListed(staff=everyone, start=order.start, only=order.only))


@carry_out.register
async def revoke(order: asks.Revoke, work: Work) -> None:
    session = work.session
    taught = [row.id for row in await people.classes_of(session, order.person, "instructor")]
    person = await session.get(PersonRow, order.person)
    ending = [classroom for classroom in taught if order.classroom in (None, classroom)]
    if person is None or not (ending or (person.role and not order.classroom)):
        raise InputError(asks.ALREADY_REVOKED)
    news = asks.role_revoked(await _name_of(work, order.classroom))
    await notify(work, {person.id: news}, person.classroom_id)
    for classroom in ending:
        await staff.dismiss(session, person.id, classroom, work.hub.demo)
    if order.classroom is None:
        person.role = None
        await identities.revoke_links(session, person.id)


async def _name_of(work: Work, classroom_id: int | None) -> str | None:
    return (await work.session.get_one(ClassRow, classroom_id)).name if classroom_id else None
