import asyncio
import io
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from reasoning.errors import InputError
from storage.database import migrations, people
from storage.database.backup.reading import read_backup
from storage.database.backup.writing import write_backup
from storage.database.connection import Database
from storage.database.migrations import every_table, format_of, formats, migrate

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    with op.batch_alter_table("person") as person:
        person.alter_column("name", new_column_name="called")
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it, and Rebut has one more migration, which makes SQLite rebuild a table."""

    def install():
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
        (folder / "versions/9000_next.py").write_text(NEXT_MIGRATION.format(head=formats()[-1]))
        monkeypatch.setattr(migrations, "__file__", str(folder / "__init__.py"))
        formats.cache_clear()

    yield install
    formats.cache_clear()


async def rows(database, query):
    async with database.engine.connect() as connection:
        return (await connection.execute(text(query))).all()


@pytest.mark.both_databases
async def test_the_migrations_build_the_tables_that_the_code_declares(hub):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), every_table())

    async with hub.database.engine.connect() as connection:
        assert await connection.run_sync(differences) == []
    if hub.database.is_sqlite:  # Alembic does not compare this, and a rebuilt table loses it
        counted = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        assert {name for (name,) in await rows(hub.database, counted)} == {
            name
            for name, table in every_table().tables.items()
            if table.kwargs.get("sqlite_autoincrement")
        }


@pytest.mark.both_databases
async def test_an_older_database_and_its_backup_are_migrated_without_loss(
    hub, empty_database, next_release
):
    async with hub.database.write() as session:
        await people.identify(session, "test", "ana", "Ana", hub.demo)
    await write_backup(hub.database, backup := io.StringIO())
    next_release()
    restored = Database(empty_database)
    async with restored.opened():
        await migrate(hub.database)
        await read_backup(restored, backup.getvalue().splitlines())
        for database in (hub.database, restored):
            known = "SELECT called, key FROM person JOIN identity ON person_id = person.id"
            assert await rows(database, known) == [("Ana", "ana")]
            async with database.write() as session:
                await session.exec(text("DELETE FROM person"))
            assert await rows(database, "SELECT * FROM identity") == [], "keys cascade again"


@pytest.mark.both_databases
async def test_a_newer_database_is_refused_and_left_alone(hub):
    async with hub.database.write() as session:
        await session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match=r"has format 9999.*Upgrade Rebut"):
        await migrate(hub.database)
    assert await rows(hub.database, "SELECT * FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize("backend", ["postgresql"])
async def test_processes_that_start_together_migrate_once(empty_database):
    async def start():
        database = Database(empty_database)
        async with database.opened():
            await migrate(database)
            async with database.engine.connect() as connection:
                return await connection.run_sync(format_of)

    assert await asyncio.gather(start(), start()) == [formats()[-1]] * 2
