import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, event, func, make_url, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel import SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession

from reasoning.errors import InputError

Session = AsyncSession

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg"}
CONNECTIONS = 24
SQLITE_PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")


class Database:
    def __init__(self, url: str) -> None:
        self.url = _with_async_driver(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = create_async_engine(
            self.url, hide_parameters=True, pool_size=CONNECTIONS, max_overflow=CONNECTIONS
        )
        # SQLite takes one writer at a time; waiting here is fairer than its sleep-and-retry.
        self._writer: AbstractAsyncContextManager[Any] = nullcontext()
        if self.is_sqlite:
            self._writer = asyncio.Lock()
            event.listen(self.engine.sync_engine, "connect", _configure_sqlite)

    def read(self) -> Session:
        return AsyncSession(self.engine, expire_on_commit=False)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Session]:
        """A transaction, committed on leaving. Keep it short, and never open one inside another."""
        async with self._writer, self.read() as session, session.begin():
            if self.is_sqlite:
                await session.exec(text("BEGIN IMMEDIATE"))  # type: ignore[call-overload]
            yield session

    @asynccontextmanager
    async def claim(self, name: str) -> AsyncIterator[bool]:
        """Whether this process, of all that share the database, now holds `name`.

        PostgreSQL lets go of it when the process dies. On SQLite the one server holds everything.
        """
        if self.is_sqlite:
            yield True
            return
        async with self.engine.begin() as connection:
            lock = func.pg_try_advisory_xact_lock(func.hashtextextended(name, 0))
            yield bool(await connection.scalar(select(lock)))

    async def close(self) -> None:
        await self.engine.dispose()


async def insert_new(session: Session, table: type[SQLModel], **values: Any) -> bool:
    """Insert a row unless it clashes with one that exists, and tell whether it did."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    connection = await session.connection()
    result = await connection.execute(dialect.insert(table).on_conflict_do_nothing(), values)
    return bool(result.rowcount)


def _with_async_driver(url: str) -> URL:
    try:
        parsed = make_url(url)
        return parsed.set(drivername=DRIVERS[parsed.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise InputError(
            "REBUT_DATABASE_URL must look like sqlite:///rebut.db or postgresql://user@host/name."
        ) from None


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `write` begins transactions itself
    cursor = connection.cursor()
    for pragma in SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
