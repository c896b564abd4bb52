"""Brings a database up to this release's format."""

from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, text
from sqlmodel import SQLModel

import storage.database
from reasoning.errors import InputError
from storage.database.connection import Database


async def migrate(database: Database) -> None:
    async with database.write() as session:
        connection = await session.connection()
        if not database.is_sqlite:  # several processes may start at once
            await connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('migrate'))"))
        await connection.run_sync(_upgrade)


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def every_table() -> MetaData:
    """The shared tables and each feature's own, which live in modules named `tables`."""
    for module in walk_packages(storage.database.__path__, "storage.database."):
        if module.name.endswith(".tables"):
            import_module(module.name)
    return SQLModel.metadata


def _upgrade(connection: Connection) -> None:
    config = alembic_config(connection)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise InputError(
            f"The database has format {current}, and this Rebut knows formats up to {known[0]}. "
            "Upgrade Rebut; the database was not changed."
        )
    if current != known[0]:
        command.upgrade(config, "head")
