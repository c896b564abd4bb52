from sqlmodel import select

from dialogue.core.context import private_chat
from dialogue.exam.timer import ExamCloses
from storage.database.connection import Session
from storage.database.exam.tables import Sitting
from storage.database.tables import Letter


async def call_in_papers(session: Session, classroom_id: int, at: float) -> None:
    """Have everyone who is still writing the final check, at that time, whether it has closed."""
    unfinished = select(Sitting.person_id).filter_by(
        classroom_id=classroom_id, kind="final", handed_in_at=None
    )
    session.add_all(
        Letter(
            conversation=private_chat(person),
            event=ExamCloses().dump(),
            person_id=person,
            classroom_id=classroom_id,
            due=at,
        )
        for person in await session.exec(unfinished.distinct())
    )
