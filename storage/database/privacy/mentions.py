"""A student's traces in what is not theirs: instructors' lists, exports and saved answers."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, func, or_, select

from dialogue.core.context import GROUP_KEY, is_job
from dialogue.core.events import Event
from dialogue.privacy.forgetting import BlankMentions
from dialogue.reports.commands import Export, Report
from dialogue.teaching.roster import RosterCounted
from dialogue.teaching.students import StudentsListed
from storage.database import people
from storage.database.batches import in_batches
from storage.database.connection import Session
from storage.database.desk.tables import AnswerRow, DemonstrationRow, NoteRow
from storage.database.privacy.holdings import files_sent, names_in
from storage.database.tables import Letter, Membership, Message

BLANK = "[erased]"
# A label cuts a long name short. Less of it than this could be anyone's.
SHORTEST_CUT = 8
NOT_PROSE = {
    "is",
    "action",
    "argument",
    "stamp",
    "url",
    "key",
    "kind",
    "held_by",
    "mark",
    "press_id",
}
ABOUT_THE_CLASS: tuple[type[Event], ...] = (Export, Report, RosterCounted, StudentsListed)


async def blank_mentions(session: Session, place: Membership) -> BlankMentions:
    """Call before erasing their rows. The messages are left to the job that this returns."""
    pattern = await _names_pattern(session, place)
    reworded = await _blank_answers(session, place, pattern)
    await _repost_letters(session, place.classroom_id, pattern)
    latest = (await session.exec(select(func.max(Message.id)))).one()
    # Only a saved answer can have carried their name into another student's thread.
    return BlankMentions(names=pattern.pattern, up_to=latest or 0, in_threads=reworded)


async def messages_naming(session: Session, classroom_id: int, job: BlankMentions) -> list[int]:
    pattern, for_staff = re.compile(job.names), _for_staff(classroom_id)
    messages = select(Message.id, Message.content).where(
        _sent_before(classroom_id, job),
        or_(for_staff, col(Message.tag) != "") if job.in_threads else for_staff,
        ~col(Message.conversation).startswith(GROUP_KEY),
    )
    return [
        message_id
        async for batch in in_batches(session, messages)
        for message_id, content in batch
        if _blanked(content, pattern) != content
    ]


async def exports_sent(
    session: Session, classroom_id: int, job: BlankMentions, names: Collection[str]
) -> Sequence[str]:
    """Rebut's copies of the tables that it had sent. `/export` makes new ones."""
    return await files_sent(
        session, names, _sent_before(classroom_id, job), _for_staff(classroom_id)
    )


async def blank_messages(session: Session, ids: Collection[int], names: str) -> None:
    pattern, messages = re.compile(names), select(Message).where(col(Message.id).in_(ids))
    for message in await session.exec(messages.order_by(col(Message.id)).with_for_update()):
        message.content = _blanked(message.content, pattern)


def _sent_before(classroom_id: int, job: BlankMentions) -> ColumnElement[bool]:
    return (col(Message.classroom_id) == classroom_id) & (col(Message.id) <= job.up_to)


def _for_staff(classroom_id: int) -> ColumnElement[bool]:
    students = select(Membership.person_id).where(
        Membership.classroom_id == classroom_id, Membership.role != "instructor"
    )
    return or_(col(Message.person_id).is_(None), col(Message.person_id).not_in(students))


async def _names_pattern(session: Session, place: Membership) -> re.Pattern[str]:
    """Their number, their names, and each word of those, unless a classmate goes by it too."""
    names = await names_in(session, place.classroom_id)
    own = [" ".join(name.split()) for name in names.pop(place.person_id)]
    others = _whole_words(name for theirs in names.values() for name in theirs)
    words = {word for word in _whole_words(own) - others if len(word) > 2}
    whole = {name for name in own if not _whole_words([name]) <= others or " " in name}
    cut = {f"{name[:n]}…" for name in own for n in range(SHORTEST_CUT, len(name))}
    forms = sorted({*whole, *cut, *words, place.student_number} - {""}, key=len, reverse=True)
    either = "|".join(map(re.escape, forms)) or "(?!)"
    return re.compile(rf"(?<![\w\[])(?:{either})(?!\w)")


def _whole_words(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in re.findall(r"\w+", name)}


async def _blank_answers(session: Session, place: Membership, pattern: re.Pattern[str]) -> bool:
    """An approved answer is the class's, but one first written for them may greet them.

    It is retired too, since the word may have been the month, not the name. Tells if any was.
    """
    firsts = select(func.min(DemonstrationRow.id)).filter_by(classroom_id=place.classroom_id)
    given = select(DemonstrationRow.answer_id).where(
        DemonstrationRow.person_id == place.person_id,
        col(DemonstrationRow.id).in_(firsts.group_by(col(DemonstrationRow.answer_id))),
    )
    approved = select(AnswerRow).filter_by(classroom_id=place.classroom_id, person_id=None)
    reworded = False
    for answer in (await session.exec(approved.where(col(AnswerRow.id).in_(given)))).all():
        text = answer.words.get("text", "")
        if pattern.search(text):
            copies = select(NoteRow).where(col(NoteRow.words)["text"].as_string() == text)
            for note in await session.exec(copies):
                note.words = _blanked(note.words, pattern)
            answer.words, answer.retired = _blanked(answer.words, pattern), True
            answer.revision += 1
            reworded = True
    return reworded


async def _repost_letters(session: Session, classroom_id: int, pattern: re.Pattern[str]) -> None:
    """Under new ids, so that one being handled at this moment starts again."""
    kind = col(Letter.event)["is"].as_string()
    waiting = select(Letter).where(
        kind.in_([event.stored_as for event in ABOUT_THE_CLASS]),
        or_(
            col(Letter.classroom_id) == classroom_id,
            col(Letter.person_id).in_(await people.members(session, classroom_id, "instructor")),
        ),
    )
    for letter in (await session.exec(waiting.with_for_update())).all():
        again = Letter(**{name: value for name, value in letter if name != "id"})
        if not is_job(letter.conversation):
            again.event = _blanked(letter.event, pattern)
        session.add(again)
        await session.delete(letter)


def _blanked(value: Any, pattern: re.Pattern[str]) -> Any:
    match value:
        case str():
            return pattern.sub(BLANK, value)
        case list():
            return [_blanked(each, pattern) for each in value]
        case dict():
            return {k: v if k in NOT_PROSE else _blanked(v, pattern) for k, v in value.items()}
    return value
