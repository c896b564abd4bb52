"""The database, as commands open it. A mistyped address must not quietly become a new one."""

import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from reasoning.errors import InputError

if TYPE_CHECKING:
    from bot.settings import Settings
    from storage.database.connection import Database, Session
    from storage.database.tables import ClassRow

T = TypeVar("T")


def in_database(task: Callable[["Database"], Awaitable[T]], *, creating: bool = False) -> T:
    """Run a command's task on the database that the settings name, brought up to date.

    Only a command that makes sense before a first start is `creating` it.
    """
    import asyncio

    from bot.runtime.hub import open_database
    from bot.settings import Settings

    async def run() -> T:
        settings = Settings.from_environment()
        await (say_if_new if creating else refuse_if_new)(settings)
        async with open_database(settings) as database:
            return await task(database)

    return asyncio.run(run())


def in_class(
    name: str, task: Callable[["Session", "ClassRow"], Awaitable[T]], *, changing: bool = False
) -> T:
    """The same on one class. Only a task that is `changing` it makes a server's writes wait."""
    from storage.database import classes

    async def run(database: "Database") -> T:
        async with database.write() if changing else database.read() as session:
            return await task(session, await classes.class_named(session, name))

    return in_database(run)


async def say_if_new(settings: "Settings") -> None:
    if database := await _unused(settings):
        print(f"Making a new database at {database}.", file=sys.stderr)


async def refuse_if_new(settings: "Settings") -> None:
    if database := await _unused(settings):
        raise InputError(
            f"There is no Rebut database at {database}. Check REBUT_DATABASE_URL, "
            "or make one with `rebut serve`."
        )


async def _unused(settings: "Settings") -> "Database | None":
    """The database, if it is missing or has none of Rebut's tables."""
    from storage.database.connection import Database
    from storage.database.migrations import format_of

    database = Database(settings.database_url)
    if database.is_missing:
        return database
    async with database.opened(), database.engine.connect() as connection:
        return None if await connection.run_sync(format_of) else database
