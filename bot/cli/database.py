from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from storage.database.connection import Database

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
