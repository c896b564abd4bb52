"""Finding threads, and reading one whole."""

from collections.abc import Sequence

from sqlmodel import col, func, select

from dialogue.desk.threads import Note, Request, Suggestion, Thread, Words
from reasoning.errors import InputError
from storage.database.connection import Session
from storage.database.desk.answers import as_saved, heir_of
from storage.database.desk.tables import AnswerRow, NoteRow, ThreadRow
from storage.database.tables import Membership, PersonRow


async def thread_row(session: Session, classroom_id: int, thread_id: int) -> ThreadRow:
    row = await session.get(ThreadRow, thread_id, populate_existing=True)
    if row is None or row.classroom_id != classroom_id:
        raise InputError(f"This class has no question #{thread_id}. /queue has those waiting.")
    return row


async def thread_of(session: Session, student_id: int, thread_id: int) -> ThreadRow:
    row = await session.get(ThreadRow, thread_id)
    if row is None or row.person_id != student_id:
        raise InputError("I no longer have that conversation. /ask starts a new one.")
    return row


async def waiting(session: Session, **by: int) -> Sequence[ThreadRow]:
    """The open threads of a `classroom_id`, a `person_id` or both, oldest first."""
    query = select(ThreadRow).filter_by(status="open", **by).order_by(col(ThreadRow.id))
    return (await session.exec(query)).all()


async def count_waiting(session: Session, classroom_id: int) -> int:
    count = select(func.count(col(ThreadRow.id)))
    return (await session.exec(count.filter_by(status="open", classroom_id=classroom_id))).one()


async def latest(
    session: Session, classroom_id: int, limit: int, before: int | None, *, reused: bool = False
) -> Sequence[ThreadRow]:
    """Newest first. With `reused`, only those that Rebut answered by itself."""
    query = select(ThreadRow).filter_by(classroom_id=classroom_id)
    if reused:
        query = query.where(col(ThreadRow.reused).is_not(None))
    if before is not None:
        query = query.where(ThreadRow.id < before)
    return (await session.exec(query.order_by(col(ThreadRow.id).desc()).limit(limit))).all()


async def shown_since(session: Session, classroom_id: int, since: float) -> int:
    shown = select(func.count()).where(
        ThreadRow.classroom_id == classroom_id, col(ThreadRow.shown_at) > since
    )
    return (await session.exec(shown)).one()


async def was_given(session: Session, person_id: int, answer_id: int, since: float) -> bool:
    given = select(ThreadRow.id).filter_by(person_id=person_id, reused=answer_id)
    return (await session.exec(given.where(ThreadRow.waiting_since > since))).first() is not None


def add_note(
    session: Session, thread: ThreadRow, by: str, words: Words, now: float, author_id: int = 0
) -> None:
    session.add(
        NoteRow(
            thread_id=thread.id,
            person_id=thread.person_id,
            author_id=author_id or None,
            by=by,
            words=words.model_dump(mode="json"),
            at=now,
        )
    )


async def as_thread(session: Session, row: ThreadRow) -> Thread:
    notes = await session.exec(
        select(NoteRow, PersonRow.name)
        .outerjoin(PersonRow, col(NoteRow.author_id) == PersonRow.id)
        .where(NoteRow.thread_id == row.id)
        .order_by(col(NoteRow.id))
    )
    history = tuple(
        Note(note.by, name or "", Words.model_validate(note.words), note.at)  # type: ignore[arg-type]
        for note, name in notes
    )
    as_stored = {"id", "status", "waiting_since", "reused", "complained", "taught", "unreachable"}
    return Thread(
        **row.model_dump(include=as_stored),
        student_id=row.person_id,
        student=await _name(session, row, row.person_id),
        request=Request.model_validate(row.request),
        taken_by=None if row.taken_by is None else await _name(session, row, row.taken_by),
        notes=history,
        suggestions=await _suggestions(session, row) if row.status == "open" else (),
    )


async def _name(session: Session, row: ThreadRow, person_id: int) -> str:
    return next(iter(await names_of(session, row.classroom_id, person_id)), "")


async def names_of(session: Session, classroom_id: int, person_id: int) -> list[str]:
    """The one on the class's roster, and then their own."""
    member = await session.get(Membership, (classroom_id, person_id))
    person = await session.get(PersonRow, person_id)
    return [name for name in (member and member.real_name, person and person.name) if name]


async def _suggestions(session: Session, row: ThreadRow) -> tuple[Suggestion, ...]:
    """The guesses made on arrival or since, as their answers stand now."""
    found: dict[int, Suggestion] = {}
    for key, confidence in row.guesses.items():
        if guessed := await session.get(AnswerRow, int(key)):
            answer = await heir_of(session, guessed)
            anothers = answer.personal and answer.person_id != row.person_id
            if not (answer.retired or anothers) and answer.fits(row.case):
                found.setdefault(answer.id, Suggestion(await as_saved(session, answer), confidence))
    return tuple(found.values())
