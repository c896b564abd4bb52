"""The two places where the desk keeps something of a person's outside the rows they own."""

from sqlmodel import col, select

from dialogue.arguing.phrasebook import Phrasebook
from dialogue.core.replies import Reply
from dialogue.desk import cards
from dialogue.desk.threads import Words
from storage.database import classes
from storage.database.connection import Session
from storage.database.desk.tables import AnswerRow, ThreadRow
from storage.database.tables import Message


async def erase_copies(session: Session, person_id: int) -> None:
    """Call before erasing their rows, in the same transaction."""
    await _erase_phrases(session, person_id)
    for answer in (await session.exec(select(AnswerRow).filter_by(person_id=person_id))).all():
        await erase_suggestion(session, answer)


async def _erase_phrases(session: Session, person_id: int) -> None:
    taught_in = select(ThreadRow.classroom_id).filter_by(person_id=person_id, taught=True)
    for classroom_id in sorted(set(await session.exec(taught_in))):
        row = await classes.lock_class(session, classroom_id)
        phrases = classes.as_classroom(row).setting(Phrasebook).phrases
        kept = {phrase: each for phrase, each in phrases.items() if each.author != person_id}
        await classes.change_setting(session, classroom_id, Phrasebook(phrases=kept))


async def erase_suggestion(session: Session, answer: AnswerRow) -> None:
    """A reply written for one student may have been suggested on others' cards."""
    askers = select(ThreadRow.person_id).filter_by(classroom_id=answer.classroom_id)
    suggesting = select(Message).where(
        col(Message.person_id).in_(askers),
        col(Message.tag).startswith(cards.CARD),
        col(Message.content)["text"].as_string().contains(cards.UNAPPROVED),
    )
    words = Words.model_validate(answer.words)
    for message in (await session.exec(suggesting)).all():
        card = cards.without_suggestion(Reply.model_validate(message.content), words)
        message.content = card.model_dump(mode="json", exclude_defaults=True)
