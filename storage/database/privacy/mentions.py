"""A student's traces in what is not theirs: instructors' lists, exports and saved answers."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, delete, func, or_, select

from dialogue.core.context import GROUP_KEY, is_job
from dialogue.core.events import Event
from dialogue.core.replies import Reply
from dialogue.reports.commands import Export, Report
from dialogue.teaching.roster import RosterCounted
from dialogue.teaching.students import StudentsListed
from storage.database import people
from storage.database.connection import Session
from storage.database.desk.tables import AnswerRow, DemonstrationRow, NoteRow
from storage.database.privacy.holdings import names_in
from storage.database.tables import File, Letter, Membership, Message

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


async def blank_mentions(session: Session, place: Membership) -> None:
    """Call before erasing their rows."""
    pattern = await _names_pattern(session, place)
    reworded = await _blank_answers(session, place, pattern)
    for_staff = _for_staff(place.classroom_id)
    # Only a saved answer can have carried their name into another student's thread.
    wanted = or_(for_staff, col(Message.tag) != "") if reworded else for_staff
    messages = select(Message).filter_by(classroom_id=place.classroom_id).where(wanted)
    in_a_group = col(Message.conversation).startswith(GROUP_KEY)
    for message in await session.exec(messages.where(~in_a_group)):
        message.content = _blanked(message.content, pattern)
    await _repost_letters(session, place.classroom_id, pattern)


async def drop_exports(session: Session, classroom_id: int, names: Collection[str]) -> None:
    """Rebut's copies of the tables that it has sent. `/export` makes new ones."""
    name = col(Message.content)["attachment"]["name"].as_string()
    sent = select(Message.content).filter_by(classroom_id=classroom_id, kind="reply", tag="")
    sent = sent.where(_for_staff(classroom_id))
    replies = map(Reply.model_validate, await session.exec(sent.where(name.in_(names))))
    keys = [reply.attachment.key for reply in replies if reply.attachment]
    await session.exec(delete(File).where(col(File.key).in_(keys)))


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
