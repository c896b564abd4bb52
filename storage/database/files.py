import secrets

from dialogue.core.replies import Attachment
from storage.database.connection import Session
from storage.database.tables import File


def keep_file(
    session: Session, name: str, data: bytes, person_id: int | None, now: float
) -> Attachment:
    key = secrets.token_hex(16)
    session.add(File(key=key, person_id=person_id, data=data, at=now))
    return Attachment(kind="document", held_by="database", key=key, name=name, size=len(data))
