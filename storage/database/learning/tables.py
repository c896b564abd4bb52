from sqlmodel import SQLModel

from dialogue.core.values import Json
from storage.database.columns import in_class, json_object, owner


class MasteryRow(SQLModel, table=True):
    """A student's mastery after their latest exercise, so that a whole class is one small read."""

    __tablename__ = "mastery"

    classroom_id: int = in_class(primary_key=True)
    person_id: int = owner(primary_key=True)
    known: Json = json_object()
    """By concept, the model's probability."""
    status: Json = json_object()
    """By concept: `new`, `learning`, `mastered` or `fading`."""
    outcomes: int
    finished: bool
    updated_at: float
