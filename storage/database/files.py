import re
import secrets

from sqlalchemy import JSON, Text
from sqlmodel import select

from dialogue.core.replies import Attachment
from storage.database.connection import Session
from storage.database.migrations import every_table
from storage.database.tables import File, Message

KEY = re.compile("[0-9a-f]{32}")


def keep_file(
    session: Session, name: str, data: bytes, person_id: int | None, now: float
) -> Attachment:
    key = secrets.token_hex(16)
    session.add(File(key=key, person_id=person_id, data=data, at=now))
    return Attachment(kind="document", held_by="database", key=key, name=name, size=len(data))


async def files_in_use(session: Session) -> set[str]:
    """The keys that any feature's stored JSON names. A message that has been sent keeps none."""
    keys: set[str] = set()
    for table in every_table().tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                stored = column.cast(Text)
                query = select(stored).where(stored.contains("held_by"))
                if table.name == Message.__tablename__:
                    query = query.where(Message.status == "pending")
                async for text in await session.stream_scalars(query):
                    keys.update(KEY.findall(text))
    return keys
