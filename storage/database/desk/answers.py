"""A class's saved answers."""

from sqlmodel import col, func, select

from dialogue.desk.threads import Occasion, SavedAnswer, Words
from reasoning.errors import InputError
from storage.database.connection import Session
from storage.database.desk.tables import AnswerRow, DemonstrationRow, ThreadRow


async def answer_row(session: Session, classroom_id: int, answer_id: int) -> AnswerRow:
    row = await session.get(AnswerRow, answer_id)
    if row is None or row.classroom_id != classroom_id:
        raise InputError(f"This class has no answer {answer_id}. /answers lists those it has.")
    return row


async def heir_of(session: Session, row: AnswerRow) -> AnswerRow:
    """The answer that stands for this one after any merges."""
    while row.merged_into is not None:
        row = await session.get_one(AnswerRow, row.merged_into)
    return row


async def as_saved(session: Session, row: AnswerRow) -> SavedAnswer:
    sent = select(func.count(), func.count().filter(col(ThreadRow.complained)))
    reuses, complaints = (await session.exec(sent.where(ThreadRow.reused == row.id))).one()
    return SavedAnswer(
        **row.model_dump(include={"id", "approved", "retired", "case", "asked_on", "merged_into"}),
        words=Words.model_validate(row.words),
        personal=row.personal,
        written_for=row.person_id,
        reuses=reuses,
        complaints=complaints,
        occasion=await _first_occasion(session, row.id),
    )


async def _first_occasion(session: Session, answer_id: int) -> Occasion | None:
    given = select(DemonstrationRow.person_id, DemonstrationRow.text, DemonstrationRow.form)
    given = given.filter_by(answer_id=answer_id, helped=True).order_by(col(DemonstrationRow.id))
    if first := (await session.exec(given.limit(1))).first():
        student_id, text, form = first
        return Occasion(student_id, text, was_stuck=form == "moves")
    return None


async def saved_answers(
    session: Session, classroom_id: int, start: int, limit: int
) -> list[SavedAnswer]:
    """Those in reuse first, then the unapproved, then the retired; the newest first in each."""
    page = (
        select(AnswerRow)
        .filter_by(classroom_id=classroom_id, merged_into=None)
        .order_by(col(AnswerRow.retired), col(AnswerRow.approved).desc(), col(AnswerRow.id).desc())
        .offset(start)
        .limit(limit)
    )
    return [await as_saved(session, row) for row in (await session.exec(page)).all()]
