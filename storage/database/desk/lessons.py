"""What the matchers learn from."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlmodel import col, delete, func, select, tuple_, update

from dialogue.desk.threads import Request
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import MAX_DEMONSTRATIONS
from storage.database.connection import Session
from storage.database.desk.tables import AnswerRow, DemonstrationRow, ThreadRow

Form = Literal["moves", "vector", "text"]
Fingerprint = tuple[int | None, ...]


async def fingerprint(session: Session, classroom_id: int, form: Form) -> Fingerprint:
    """Differs once anything is added, changed or erased, as ids are never given out twice."""
    answers = select(func.count(), func.max(AnswerRow.id), func.sum(AnswerRow.revision))
    shown = select(func.count(), func.sum(DemonstrationRow.id))
    return (
        *(await session.exec(answers.where(AnswerRow.classroom_id == classroom_id))).one(),
        *(await session.exec(shown.filter_by(classroom_id=classroom_id, form=form))).one(),
    )


async def catalog(session: Session, classroom_id: int) -> list[Answer]:
    columns = [
        getattr(AnswerRow, name) for name in ("id", "approved", "case", "retired", "merged_into")
    ]
    rows = await session.exec(select(*columns).filter_by(classroom_id=classroom_id))
    return [Answer(*row) for row in rows]


async def demonstrations(session: Session, classroom_id: int, form: Form) -> Sequence[Any]:
    """The newest, as rows of id, answer, helped, text and the situation in that form."""
    names = ("id", "answer_id", "helped", "text", form)
    query = select(*[getattr(DemonstrationRow, name) for name in names])
    newest = query.filter_by(classroom_id=classroom_id, form=form).limit(MAX_DEMONSTRATIONS)
    return list(await session.exec(newest.order_by(col(DemonstrationRow.id).desc())))


async def store_vector(session: Session, demonstration_id: int, vector: bytes) -> None:
    embedded = update(DemonstrationRow).filter_by(id=demonstration_id)
    await session.exec(embedded.values(form="vector", vector=vector))


def demonstrate(
    session: Session,
    thread: ThreadRow,
    answer_id: int,
    *,
    helped: bool = True,
    follow_up: str | None = None,
) -> None:
    """A reply to a follow-up answers that, which may be another question than the thread's."""
    request = Request.model_validate(thread.request)
    shown = DemonstrationRow(
        classroom_id=thread.classroom_id,
        person_id=thread.person_id,
        thread_id=thread.id,
        answer_id=answer_id,
        helped=helped,
        form="text",
        text=request.words.text if follow_up is None else follow_up,
    )
    if follow_up is None and request.kind == "stuck":
        shown.form, shown.moves = "moves", list(request.moves)
    if follow_up is None and thread.vector:
        shown.form, shown.vector = "vector", thread.vector
    session.add(shown)


async def drop_asides(session: Session, approved: AnswerRow) -> None:
    """Other replies to the same message, such as "One moment", stop competing with this one."""
    message = (col(DemonstrationRow.thread_id), col(DemonstrationRow.text))
    answered = select(*message).filter_by(answer_id=approved.id)
    asides = select(AnswerRow.id).filter_by(
        classroom_id=approved.classroom_id, approved=False, merged_into=None
    )
    await session.exec(
        delete(DemonstrationRow).where(
            tuple_(*message).in_(answered), col(DemonstrationRow.answer_id).in_(asides)
        )
    )
