"""Deletes what has outlived its use. Students' work and instructors' answers never do."""

import asyncio
import logging
from typing import Any

from sqlalchemy import ColumnElement
from sqlalchemy.orm import Mapped
from sqlmodel import SQLModel, col, delete, select

from bot.runtime.hub import Hub
from dialogue.durations import DAY
from storage.database.chats import LAST_CONTACT
from storage.database.connection import Database
from storage.database.files import files_in_use
from storage.database.tables import File, Message, Receipt, Token

log = logging.getLogger(__name__)

TOAST_DAYS = 1
RECEIPT_DAYS = 7
FILE_DAYS = 7
FIRST_SWEEP_SECONDS = 60
SWEEP_SECONDS = 6 * 3600
# A turn that wants to write waits for one batch at most.
ROWS_AT_ONCE = 200


async def keep_house(hub: Hub) -> None:
    """Sweep until cancelled, unless another process is at it."""
    await asyncio.sleep(FIRST_SWEEP_SECONDS)
    while True:
        try:
            async with hub.database.claim("housekeeping") as ours:
                if ours:
                    await sweep(hub)
        except Exception as error:
            log.warning("Housekeeping failed (%s); it will run again", type(error).__name__)
        await asyncio.sleep(SWEEP_SECONDS)


async def sweep(hub: Hub) -> None:
    database, now = hub.database, hub.clock()
    expired = col(Token.expires_at) <= now
    await _delete(database, Token, col(Token.digest), expired)

    old = (col(Receipt.at) < now - RECEIPT_DAYS * DAY) & (col(Receipt.key) != LAST_CONTACT)
    await _delete(database, Receipt, col(Receipt.key), old)

    toast = (col(Message.kind) == "toast") & (col(Message.at) < now - TOAST_DAYS * DAY)
    past = col(Message.at) < now - hub.settings.keep_messages_days * DAY
    settled = col(Message.status) != "pending"
    await _delete(database, Message, col(Message.id), toast | (past & settled))

    async with database.read() as session:
        stale = set(await session.exec(select(File.key).where(File.at < now - FILE_DAYS * DAY)))
        unused = stale and stale - await files_in_use(session)
    for key in unused:  # one at a time, since each may be large
        async with database.write() as session:
            await session.exec(delete(File).filter_by(key=key))


async def _delete(
    database: Database, table: type[SQLModel], key: Mapped[Any], spent: ColumnElement[bool]
) -> None:
    while True:
        async with database.read() as session:
            keys = (await session.exec(select(key).where(spent).limit(ROWS_AT_ONCE))).all()
        if not keys:
            return
        async with database.write() as session:
            await session.exec(delete(table).where(key.in_(keys)))
