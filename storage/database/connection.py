import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    CursorResult,
    Dialect,
    Executable,
    Insert,
    bindparam,
    event,
    func,
    make_url,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlmodel import SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession

from reasoning.errors import InputError
from storage.database.sqlite import briefly, connect

Session = AsyncSession

DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
CONNECTIONS = 24
CONNECT_SECONDS = 10
OWNER_ONLY = 0o600
# PostgreSQL's error classes for a lost connection, a deadlock, a full disk and a shutdown,
# and its error for a standby that has yet to be promoted.
PASSING_SQL_STATES = ("08", "25006", "40", "53", "57", "58")

_TRY_LOCK = select(func.pg_try_advisory_xact_lock(func.hashtextextended(bindparam("name"), 0)))


@dataclass(frozen=True)
class Claim:
    _connection: AsyncConnection | None = None

    async def confirm(self) -> None:
        """Raises if the claim is gone: PostgreSQL drops it without a word when it restarts."""
        if self._connection:
            async with asyncio.timeout(CONNECT_SECONDS):
                await self._connection.exec_driver_sql("SELECT 1")


class Database:
    def __init__(self, url: str) -> None:
        self.url = _with_async_driver(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        connecting: dict[str, Any] = {"connect_args": {"timeout": CONNECT_SECONDS}}
        if self.file:
            connecting = {"async_creator": partial(connect, self.file)}
        self.engine = create_async_engine(
            self.url,
            hide_parameters=True,
            pool_size=CONNECTIONS,
            max_overflow=CONNECTIONS,
            pool_use_lifo=True,  # a connection in steady use has its statements prepared
            **connecting,
        )
        # SQLite takes one writer at a time; waiting here is fairer than its sleep-and-retry.
        self._writer: AbstractAsyncContextManager[Any] = nullcontext()
        if self.is_sqlite:
            self._writer = asyncio.Lock()
        else:
            event.listen(self.engine.sync_engine, "do_connect", _connect_to_postgres)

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
    async def glance(self) -> AsyncIterator[Session]:
        """A quicker `read`, for a few rows found by index. All else in the process waits for it."""
        async with self.read() as session:
            with briefly():
                yield session

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Session]:
        """A transaction, committed on leaving. Keep it short, and never open one inside another."""
        async with self._writer, self.read() as session:
            if self.is_sqlite:
                await (await session.connection()).exec_driver_sql("BEGIN IMMEDIATE")
            with briefly():
                yield session
                await session.commit()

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
    async def claim(self, name: str) -> AsyncIterator[Claim | None]:
        """`name`, for this process alone of all that share the database; None if another has it.

        PostgreSQL lets go of it when the process dies. On SQLite the one server holds everything.
        """
        if self.is_sqlite:
            yield Claim()
            return
        async with self.engine.begin() as connection:
            yield Claim(connection) if await connection.scalar(_TRY_LOCK, {"name": name}) else None

    async def close(self) -> None:
        await self.engine.dispose()

    async def _try_connecting(self) -> None:
        try:
            if self.file:
                with suppress(FileExistsError):  # its journal files inherit the mode
                    self.file.touch(OWNER_ONLY, exist_ok=False)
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


async def run(
    session: Session, statement: Executable, **values: Any
) -> CursorResult[*tuple[Any, ...]]:
    """Past the ORM, which costs more than a small statement, and so blind to unflushed objects."""
    return await (await session.connection()).execute(statement, values)


async def insert_new(session: Session, table: type[SQLModel], **values: Any) -> bool:
    """Insert a row unless it clashes with one that exists, and tell whether it did."""
    statement = _insert_unless_there(session.get_bind().dialect.name, table)
    return bool((await run(session, statement, **values)).rowcount)


def is_outage(error: BaseException) -> bool:
    """Whether the fault is the database's, so that the same work will do better later."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    if state := getattr(cause, "sqlstate", None):
        return str(state).startswith(PASSING_SQL_STATES)
    if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # a faulty statement
        return False
    lost = isinstance(error, DBAPIError) and error.connection_invalidated
    passing = ConnectionError | OperationalError | InterfaceError | PoolTimeoutError
    return lost or isinstance(error, passing)


@cache
def _insert_unless_there(dialect: str, table: type[SQLModel]) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return insert.on_conflict_do_nothing()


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


def _connect_to_postgres(dialect: Dialect, _record: Any, arguments: Any, options: Any) -> Any:
    """Whatever keeps a connection from opening is an outage, be it a missing socket file."""
    try:
        return dialect.connect(*arguments, **options)
    except Exception as error:
        raise ConnectionError(str(error) or type(error).__name__) from error
