"""Backups, the doctor, and letters that were set aside."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.database import in_database

if TYPE_CHECKING:
    from storage.database.connection import Database

app = typer.Typer()
letters = typer.Typer(no_args_is_help=True)

LARGEST_ID = 2**63 - 1


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Save the whole database to a file. The server can keep running."""
    import asyncio

    from storage.database.backup.files import back_up

    print(f"Saved {asyncio.run(back_up(_database(), file)):,} rows to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="Made by `rebut backup`.")]) -> None:
    """Fill an empty SQLite or PostgreSQL database from a backup."""
    import asyncio

    from storage.database.backup import files

    database = _database()
    print(f"Restored {asyncio.run(files.restore(database, file)):,} rows to {database}.")


@app.command()
def doctor() -> None:
    """Check the database, token, webhook and embedding model, and say how to fix each."""
    import asyncio

    from bot.operations.doctor import examine
    from bot.settings import Settings

    async def report() -> bool:
        all_sound = True
        async for finding in examine(Settings.from_environment()):
            mark = "ok  " if finding.is_sound else "FAIL"
            print(f"{mark} {finding.subject}: {finding.text}", flush=True)
            all_sound &= finding.is_sound
        return all_sound

    raise typer.Exit(0 if asyncio.run(report()) else 1)


@letters.command("list")
def list_letters() -> None:
    """Print the letters that were set aside as CSV, without their text."""
    import csv

    from storage.database import inbox

    async def show(database: "Database") -> None:
        async with database.read() as session:
            aside = await inbox.letters_aside(session)
        table = csv.writer(sys.stdout, lineterminator="\n")
        table.writerow(["letter", "conversation", "event"])
        table.writerows([one.id, one.conversation, one.event.get("is")] for one in aside)

    in_database(show)


@letters.command()
def retry(
    ids: Annotated[
        list[int] | None, typer.Argument(min=1, max=LARGEST_ID, help="By default, all.")
    ] = None,
) -> None:
    """Put letters back in the inbox, for the server to handle as if they had just come."""
    from storage.database import inbox

    async def put_back(database: "Database") -> int:
        async with database.write() as session:
            aside = await inbox.letters_aside(session, ids or ())
            for letter in aside:
                inbox.put_back(letter)
        return len(aside)

    print(f"Put back in the inbox: {in_database(put_back)}.")


@letters.command()
def drop(ids: Annotated[list[int], typer.Argument(min=1, max=LARGEST_ID)]) -> None:
    """Delete letters that were set aside."""
    from storage.database import inbox

    async def remove(database: "Database") -> int:
        async with database.write() as session:
            aside = await inbox.letters_aside(session, ids)
            for letter in aside:
                await session.delete(letter)
        return len(aside)

    print(f"Deleted: {in_database(remove)}.")


def _database() -> "Database":
    """As it is: a backup must not migrate it under a running server."""
    from bot.settings import Settings
    from storage.database.connection import Database

    return Database(Settings.from_environment().database_url)
