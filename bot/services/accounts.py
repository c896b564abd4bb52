"""Names, sign-in links, and the checks before two accounts become one."""

from dataclasses import dataclass, replace

from sqlmodel import select

from bot.runtime.work import Work, bell_of, carry_out
from dialogue.accounts import linking
from dialogue.accounts.merging import Progress
from dialogue.accounts.naming import Rename
from dialogue.core.context import private_chat
from dialogue.core.effects import Say
from reasoning.errors import InputError
from storage.database import inbox, people, tokens
from storage.database.accounts import identities, merging
from storage.database.accounts.identities import web_chat
from storage.database.connection import Session
from storage.database.exam import sittings
from storage.database.groups import rounds
from storage.database.tables import ClassRow, Membership, PersonRow, Token

PURPOSE = "link"
SERVER_ROLES = (None, "instructor", "owner")


@dataclass(frozen=True)
class Account:
    row: PersonRow
    media: list[str]
    places: dict[int, Membership]
    progress: dict[int, Progress]
    attempted: set[int]
    """The classes in which it has spent an exam attempt, which `/forget` does not give back."""

    @property
    def examined_in(self) -> set[int]:
        return self.attempted | {c for c, progress in self.progress.items() if progress.began_exam}

    @property
    def work(self) -> int:
        return sum(sum(progress.facts.values()) for progress in self.progress.values())

    @property
    def taught(self) -> set[int]:
        return {classroom for classroom, place in self.places.items() if place.role == "instructor"}


@carry_out.register
async def rename(rename: Rename, work: Work) -> None:
    await identities.rename(work.session, work.context.person.id, rename.name)


@carry_out.register
async def issue_links(_: linking.IssueLinks, work: Work) -> None:
    context = work.context

    def issue() -> str:
        expires_at = context.now + linking.LINK_MINUTES * 60
        return tokens.issue(work.session, PURPOSE, expires_at, context.person.id)

    media = await identities.media_of(work.session, context.person.id)
    offer_telegram = context.site.telegram_bot and "telegram" not in media
    work.answer(
        linking.LinksIssued(for_browser=issue(), for_telegram=issue() if offer_telegram else None)
    )


@carry_out.register
async def inspect_link(link: linking.InspectLink, work: Work) -> None:
    unspent = select(Token).filter_by(digest=tokens.digest_of(link.code), purpose=PURPOSE)
    token = (await work.session.exec(unspent.where(Token.expires_at > work.context.now))).first()
    maker, opener = await _joinable(work, token)
    classroom = await work.session.get_one(ClassRow, maker.row.classroom_id)
    work.answer(
        linking.LinkInspected(
            code=link.code,
            name=maker.row.name,
            classroom=None if classroom.is_demo else classroom.name,
            has_work_here=opener.work > 0,
        )
    )


@carry_out.register
async def use_link(link: linking.UseLink, work: Work) -> None:
    session, context = work.session, work.context
    maker, opener = await _joinable(
        work, await tokens.redeem(session, PURPOSE, link.code, context.now)
    )
    makers_chat = await inbox.load_conversation(
        session, private_chat(maker.row.id), maker.row.classroom_id
    )
    if makers_chat.address:
        await work.do(Say(linking.link_was_used(), makers_chat.address, about=maker.row.id))
    # A link that the opener gave away earlier must not come to open the maker's account.
    await identities.revoke_links(session, opener.row.id)

    # Desks may remember a student by id, so the busier account keeps its own.
    maker_stays = maker.row.role or maker.taught or maker.work >= opener.work
    kept, gone = (maker.row, opener.row) if maker_stays else (opener.row, maker.row)
    await rounds.merge_members(session, kept.id, gone.id)
    await merging.merge(session, kept, gone, work.hub.demo)

    origin = web_chat(kept.id) if context.origin == web_chat(gone.id) else context.origin
    person, _ = await people.person_in(session, kept.id, None)
    work.context = replace(
        context, person=person, conversation=private_chat(kept.id), origin=origin
    )
    work.news |= {bell_of(web_chat(kept.id)), bell_of(web_chat(gone.id))}
    work.answer(linking.Linked())


@carry_out.register
async def sign_out_browsers(_: linking.SignOutBrowsers, work: Work) -> None:
    person_id, origin = work.context.person.id, work.context.origin
    assert origin is not None  # a button was pressed there
    await identities.sign_out_browsers(work.session, person_id, origin)
    work.news.add(bell_of(web_chat(person_id)))


async def _joinable(work: Work, token: Token | None) -> tuple[Account, Account]:
    """The accounts of the link's maker and of its opener, provided that they may become one."""
    if token is None or token.person_id is None:
        raise InputError(linking.DEAD_LINK)
    if token.person_id == work.context.person.id:
        raise InputError(linking.OWN_LINK)
    maker = await _account(work.session, token.person_id)
    opener = await _account(work.session, work.context.person.id)
    # Anyone can send an instructor a link. Roles pass only from its maker to its opener.
    outranks = SERVER_ROLES.index(opener.row.role) > SERVER_ROLES.index(maker.row.role)
    if outranks or opener.taught - maker.taught:
        raise InputError(linking.HAS_A_ROLE)
    if "telegram" in maker.media and "telegram" in opener.media:
        raise InputError(linking.TWO_TELEGRAMS)
    for classroom in maker.places.keys() & opener.places.keys():
        if len({a.places[classroom].student_number for a in (maker, opener)} - {""}) > 1:
            raise InputError(linking.TWO_STUDENTS)
        if classroom in maker.examined_in & opener.examined_in:
            raise InputError(linking.TWO_EXAMS)
    return maker, opener


async def _account(session: Session, person_id: int) -> Account:
    return Account(
        await session.get_one(PersonRow, person_id),
        await identities.media_of(session, person_id),
        await merging.memberships_of(session, person_id),
        await merging.progress_of(session, person_id),
        await sittings.examined_in(session, person_id),
    )
