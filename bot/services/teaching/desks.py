from bot.runtime.work import Work, carry_out
from bot.services.teaching.notices import notify_all
from dialogue.core.context import Address
from dialogue.core.effects import Say
from dialogue.teaching import desks as asks
from reasoning.errors import InputError
from storage.database import classes, people, tokens
from storage.database.teaching import staff


@carry_out.register
async def issue_link(_: asks.IssueDeskLink, work: Work) -> None:
    context = work.context
    expires_at = context.now + asks.LINK_MINUTES * 60
    secret = tokens.issue(
        work.session, asks.PREFIX, expires_at, context.person.id, context.classroom.id
    )
    work.answer(asks.DeskLinkIssued(secret=secret))


@carry_out.register
async def use_link(order: asks.UseDeskLink, work: Work) -> None:
    """The link acts for its maker, who may be anonymous in the group, or known only on the web."""
    token = await tokens.redeem(work.session, asks.PREFIX, order.secret, work.context.now)
    if token is None or token.person_id is None:
        raise InputError(asks.DEAD_LINK)
    await _link(work, order.chat, token.person_id, token.classroom_id)


@carry_out.register
async def link_desk(order: asks.LinkDesk, work: Work) -> None:
    await _link(work, order.chat, work.context.person.id, order.classroom)


async def _link(work: Work, chat: Address, instructor: int, classroom_id: int | None) -> None:
    taught = await people.classes_of(work.session, instructor, "instructor")
    choices = {c.id: c.name for c in taught if not c.archived and classroom_id in (None, c.id)}
    if not choices:
        raise InputError(asks.NOT_YOURS)
    if len(choices) > 1:
        await work.do(Say(asks.which_class(choices)))
        return
    classroom = await classes.lock_class(work.session, *choices)
    former = classroom.desk
    await classes.link_chat(work.session, chat, classroom, "desk")
    if former and former.chat != chat.chat:
        await work.do(Say(asks.desk_closed(classroom.name), former))
    await work.do(Say(asks.desk_linked(classroom.name), chat))


@carry_out.register
async def unlink_desk(order: asks.UnlinkDesk, work: Work) -> None:
    classroom = work.context.classroom
    if not order.bot_removed:
        await close_desk(work, classroom.id)
    elif classroom.desk:
        await classes.unlink_desk(work.session, classroom.id)
        await notify_all(work, "instructor", asks.desk_lost(classroom.name))


async def close_desk(work: Work, classroom_id: int) -> None:
    classroom = await classes.lock_class(work.session, classroom_id)
    if classroom.desk:
        await work.do(Say(asks.desk_closed(classroom.name), classroom.desk))
        await classes.unlink_desk(work.session, classroom_id)


@carry_out.register
async def join_staff(_: asks.JoinStaff, work: Work) -> None:
    context = work.context
    await staff.appoint(work.session, context.person.id, context.classroom.id, context.now)
