"""The student model's beliefs, which each student's conversation keeps."""

from collections.abc import Collection

from sqlmodel import col, select

from dialogue.core.context import private_chat
from dialogue.learning.state import Knowledge
from reasoning.students import Student
from storage.database.connection import Session
from storage.database.tables import ConversationRow


async def students_of(
    session: Session, classroom_id: int, person_ids: Collection[int]
) -> dict[int, Student]:
    """By person, as of their last turn. Those of whom the model knows nothing are left out."""
    keys = {private_chat(person): person for person in person_ids}
    query = select(ConversationRow.key, col(ConversationRow.state)[Knowledge.stored_as]).where(
        ConversationRow.classroom_id == classroom_id, col(ConversationRow.key).in_(keys)
    )
    stored = {keys[k]: Knowledge.model_validate(p or {}) for k, p in await session.exec(query)}
    return {person: part.student for person, part in stored.items() if part.student}
