"""What erasing a person leaves behind at desks and in groups, and who is left to run things."""

from collections.abc import Sequence

from sqlmodel import and_, col, or_, select, update

from dialogue.core.context import desk_of
from dialogue.desk.cards import CARD, UNREAD_CARD
from dialogue.desk.repertoire import ANSWER_CARD
from dialogue.groups.requests import MemberErased
from storage.database import people
from storage.database.connection import Session
from storage.database.privacy.holdings import in_own_chats
from storage.database.privacy.mentions import BLANK
from storage.database.reports.signing_in import SERVER
from storage.database.tables import ClassRow, ConversationRow, Identity, Letter, Message, PersonRow

_tells_a_group = and_(
    col(Letter.event)["is"].as_string() == MemberErased.stored_as,
    col(Letter.due).is_not(None),
)


async def blank_cards(session: Session, person_id: int) -> list[Message]:
    """Empty their cards but keep the tags, so that a reply is told that the question is gone.

    Returns those that a desk's group shows, and that can still be edited.
    """
    tag = col(Message.tag)
    cards = select(Message).filter_by(person_id=person_id, status="sent")
    cards = cards.where(
        or_(*(tag.startswith(f"{kind}:") for kind in (CARD, UNREAD_CARD, ANSWER_CARD))),
        ~await in_own_chats(session, person_id),
    )
    shown = {}
    for card in await session.exec(cards.order_by(col(Message.id))):
        card.person_id, card.conversation = None, desk_of(card.classroom_id or 0)
        if card.tag.partition(":")[2]:  # else a reminder that their turn happened to send
            has_file, card.content = "attachment" in card.content, {"text": BLANK}
            if card.slot and card.remote_id:  # no edit can take a file away
                shown[card.chat, card.slot] = None if has_file else card
    return list(filter(None, shown.values()))


async def hurry_groups(session: Session) -> None:
    """Groups drop an erased member before anything else, lest a round's end credit them anew."""
    await session.exec(update(Letter).where(_tells_a_group).values(urgent=True))
    told = col(ConversationRow.key).in_(select(Letter.conversation).where(_tells_a_group))
    overtaking = update(ConversationRow).values(revision=ConversationRow.revision + 1)
    await session.exec(overtaking.where(told))


async def groups_are_behind(session: Session) -> bool:
    return (await session.exec(select(Letter.id).where(_tells_a_group))).first() is not None


async def is_last_owner(session: Session, person_id: int) -> bool:
    owners = select(PersonRow.id).filter_by(role="owner").with_for_update(key_share=True)
    return (await session.exec(owners)).all() == [person_id]


async def taught_alone(session: Session, person_id: int) -> Sequence[ClassRow]:
    """The accounts behind the command line's dashboard links are nobody, and do not count."""
    nobody = {person_id, *await session.exec(select(Identity.person_id).filter_by(medium=SERVER))}
    return [
        classroom
        for classroom in await people.classes_of(session, person_id, "instructor")
        if nobody.issuperset(await people.members(session, classroom.id, "instructor"))
    ]
