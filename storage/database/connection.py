import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, PoolResetState, event, func, make_url, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlmodel import SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession

from reasoning.errors import InputError

Session = AsyncSession

DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
CONNECTIONS = 24
CONNECT_SECONDS = 10
OWNER_ONLY = 0o600
SQLITE_PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")


class Database:
    def __init__(self, url: str) -> None:
        self.url = _with_async_driver(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = create_async_engine(
            self.url,
            hide_parameters=True,
            pool_size=CONNECTIONS,
            max_overflow=CONNECTIONS,
            pool_reset_on_return=None if self.is_sqlite else "rollback",
            connect_args={"timeout": CONNECT_SECONDS},
        )
        # SQLite takes one writer at a time; waiting here is fairer than its sleep-and-retry.
        self._writer: AbstractAsyncContextManager[Any] = nullcontext()
        if self.is_sqlite:
            self._writer = asyncio.Lock()
            event.listen(self.engine.sync_engine, "connect", _configure_sqlite)
            event.listen(self.engine.sync_engine, "reset", _reset_sqlite)

    def __str__(self) -> str:
        """Where it is, without a password."""
        if self.file:
            return str(self.file.absolute())
        return self.url.set(drivername="postgresql", query={}).render_as_string()

    @property
    def file(self) -> Path | None:
        return Path(str(self.url.database)) if self.is_sqlite else None

    @property
    def is_missing(self) -> bool:
        return self.file is not None and not self.file.exists()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        """For the span of a command, whose user reads a line about any fault of the database's."""
        try:
            await self._try_connecting()
            yield
        except DBAPIError as error:
            raise self._unusable(error) from None
        finally:
            await self.close()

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
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Every read sees the moment of the first, and no writer has to wait."""
        async with self.engine.connect() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @asynccontextmanager
    async def reshaping(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that changes tables, in one process at a time."""
        async with self._writer, self.engine.connect() as connection:
            if self.is_sqlite:
                # SQLite alters a table by dropping it, which would cascade to all that refer to it.
                await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.exec_driver_sql(
                    "SELECT pg_advisory_xact_lock(hashtext('migrate'))"
                )
            try:
                yield connection
                await connection.commit()
            finally:
                await connection.invalidate()  # nothing else may use it with its keys off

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

    async def _try_connecting(self) -> None:
        try:
            if self.file:
                with suppress(FileExistsError):  # its journal files inherit the mode
                    self.file.touch(OWNER_ONLY, exist_ok=False)
                # When aiosqlite fails to open a file, its thread outlives the event loop.
                sqlite3.connect(self.file).close()
            async with self.engine.connect():
                pass
        except Exception as error:  # the drivers, the network and the disk share no narrower class
            raise self._unusable(error) from None

    def _unusable(self, error: Exception) -> InputError:
        cause = error.orig if isinstance(error, DBAPIError) else error
        reason = str(cause).partition("\n")[0] or type(cause).__name__
        remedy = (
            "its folder exists, has room, and may be written by this user"
            if self.is_sqlite
            else "PostgreSQL is running, and has this database with this user as its owner"
        )
        return InputError(
            f"Cannot use the database {self} ({reason}). "
            f"Check REBUT_DATABASE_URL, and that {remedy}."
        )


async def insert_new(session: Session, table: type[SQLModel], **values: Any) -> bool:
    """Insert a row unless it clashes with one that exists, and tell whether it did."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    connection = await session.connection()
    result = await connection.execute(dialect.insert(table).on_conflict_do_nothing(), values)
    return bool(result.rowcount)


def _with_async_driver(url: str) -> URL:
    with suppress(ArgumentError, KeyError, ValueError):
        parsed = make_url(url)
        # Hosting providers write `sslmode`, which asyncpg calls `ssl`.
        query = {"ssl" if name == "sslmode" else name: v for name, v in parsed.query.items()}
        if parsed.database and parsed.database != ":memory:":
            return parsed.set(drivername=DRIVERS[parsed.get_backend_name()], query=query)
    raise InputError(
        "REBUT_DATABASE_URL must look like sqlite:///rebut.db or postgresql://user@host/name."
    )


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `write` begins transactions itself
    cursor = connection.cursor()
    for pragma in SQLITE_PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _reset_sqlite(connection: Any, _record: Any, state: PoolResetState) -> None:
    """The pool's own reset waits for a rollback after every commit, and logs a stop as an error."""
    if state.asyncio_safe and connection.driver_connection.in_transaction:  # a commit failed
        connection.rollback()
