"""Brings a database up to this release's format."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData
from sqlmodel import SQLModel

import storage.database
from reasoning.errors import InputError
from storage.database.connection import Database


async def migrate(database: Database) -> None:
    async with database.reshaping() as connection:
        await connection.run_sync(upgrade)


def upgrade(connection: Connection, to: str | None = None) -> None:
    to = to or formats()[-1]
    if format_of(connection) != to:
        command.upgrade(alembic_config(connection), to)
        check_references(connection)


@cache
def formats() -> tuple[str, ...]:
    """Those that this release knows, oldest first."""
    scripts = ScriptDirectory(str(Path(__file__).parent)).walk_revisions()
    return tuple(script.revision for script in scripts)[::-1]


def format_of(connection: Connection) -> str | None:
    """None for a database that Rebut has never used. A newer Rebut's is refused."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in formats():
        raise InputError(
            f"The database has format {current}, and this Rebut knows formats up to "
            f"{formats()[-1]}. Upgrade Rebut; the database was not changed."
        )
    return current


def check_references(connection: Connection) -> None:
    """SQLite does not enforce its keys while it is being reshaped."""
    if connection.dialect.name == "sqlite" and (
        broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()
    ):
        raise InputError(
            f"A row of {broken.table} refers to one that {broken.parent} lacks. "
            "The database was not changed."
        )


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


@cache
def every_table() -> MetaData:
    """The shared tables and each feature's own, which live in modules named `tables`."""
    for module in walk_packages(storage.database.__path__, "storage.database."):
        if module.name.endswith(".tables"):
            import_module(module.name)
    return SQLModel.metadata
