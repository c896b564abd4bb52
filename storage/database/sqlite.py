"""aiosqlite, without its trips to a thread for work that is quicker than the trip.

It makes four for each statement, which together cost ten times what an indexed lookup does.
Whatever can wait, for the write lock or for the disk, still does so in the thread.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import aiosqlite

PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")
ROWS_AT_ONCE = 64

_brief = ContextVar("brief", default=False)


@contextmanager
def briefly() -> Iterator[None]:
    """Run this task's statements on the event loop itself."""
    token = _brief.set(True)
    try:
        yield
    finally:
        _brief.reset(token)


async def connect(file: Path) -> aiosqlite.Connection:
    def open_file() -> sqlite3.Connection:
        # With no isolation level, transactions begin only where `Database` begins them.
        connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").close()
        return connection

    connection = _Connection(open_file, ROWS_AT_ONCE)
    connection._thread.daemon = True  # one that waits for a lock must not hold up an exit
    try:
        return await connection
    except sqlite3.Error:  # its thread is stopping, and needs the event loop until it has
        await asyncio.to_thread(connection._thread.join)
        raise


class _Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        kind = _BriefCursor if _brief.get() else aiosqlite.Cursor
        return kind(self, self._conn.cursor())

    async def commit(self) -> None:
        try:
            await super().commit()
        except sqlite3.Error:  # SQLite leaves it open, and SQLAlchemy believes it closed
            await self.rollback()
            raise

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()


class _BriefCursor(aiosqlite.Cursor):
    async def _execute(self, call: Callable[..., Any], *arguments: Any) -> Any:
        return call(*arguments)
