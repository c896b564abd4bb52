from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from storage.database.connection import Database, Session
    from storage.database.tables import ClassRow

T = TypeVar("T")


def in_database(task: Callable[["Database"], Awaitable[T]]) -> T:
    """Run a command's task on the database that the settings name, brought up to date."""
    import asyncio

    from bot.runtime.hub import open_database
    from bot.settings import Settings

    async def run() -> T:
        async with open_database(Settings.from_environment()) as database:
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
