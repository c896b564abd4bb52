import asyncio
import gzip
import io
import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import inspect
from sqlmodel import delete, select

from reasoning.errors import InputError
from storage.database.backup.files import back_up, restore
from storage.database.backup.reading import read_backup
from storage.database.backup.writing import write_backup
from storage.database.connection import Database
from storage.database.desk.tables import AnswerRow
from storage.database.files import keep_file
from storage.database.migrations import every_table
from storage.database.tables import Letter, PersonRow
from tests import postgres

pytestmark = pytest.mark.both_databases

AWKWARD = 'Žiga "\\N" \u2028 \r\n["end"] 🐧'


@pytest.fixture
async def used(hub):
    async with hub.database.write() as session:
        session.add(PersonRow(name=AWKWARD, classroom_id=hub.demo))
        session.add(Letter(conversation="aside", event={"text": AWKWARD}, due=None))
        keep_file(session, "all bytes", bytes(range(256)), None, 1_800_000_000.123456)
        earlier, later = AnswerRow(classroom_id=hub.demo), AnswerRow(classroom_id=hub.demo)
        session.add_all([earlier, later])
        await session.flush()
        earlier.merged_into = later.id
    return hub.database


@pytest.fixture
async def target(empty_database):
    database = Database(empty_database)
    yield database
    await database.close()


@pytest.fixture
def other_kind(backend, tmp_path):
    if backend == "postgresql":
        yield f"sqlite:///{tmp_path / 'moved.db'}"
    else:
        with postgres.database() as url:
            yield url


async def contents(database):
    async with database.engine.connect() as connection:
        return {
            name: (await connection.execute(table.select().order_by(*table.primary_key))).all()
            for name, table in every_table().tables.items()
        }


async def lines_of(database):
    await write_backup(database, out := io.StringIO())
    return out.getvalue().splitlines(keepends=True)


async def table_names(database):
    async with database.engine.connect() as connection:
        return await connection.run_sync(lambda plain: inspect(plain).get_table_names())


async def test_a_private_file_brings_every_row_back(used, target, tmp_path, monkeypatch):
    monkeypatch.setattr("storage.database.backup.reading.CHARACTERS_AT_ONCE", 1)
    saved = await back_up(used, file := tmp_path / "backup.gz")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert await restore(target, file) == saved
    assert await contents(target) == await contents(used)

    before = file.read_bytes()
    with pytest.raises(InputError, match="already exists"):
        await back_up(used, file)
    assert file.read_bytes() == before
    with pytest.raises(InputError, match="is not empty"):
        await restore(target, file)
    assert await contents(target) == await contents(used)


async def test_it_moves_to_the_other_kind_of_database_and_reuses_no_id(used, other_kind):
    async with used.write() as session:
        session.add(handled := Letter(conversation="handled"))
        await session.flush()
        await session.exec(delete(Letter).filter_by(id=handled.id))
    moved = Database(other_kind)
    async with moved.opened():
        await read_backup(moved, await lines_of(used))
        assert await contents(moved) == await contents(used)
        async with moved.write() as session:
            session.add(new := Letter(conversation="new"))
    assert new.id == handled.id + 1


async def test_what_is_written_during_a_backup_is_left_out_whole(hub, target):
    async def join_and_write():
        database = Database(hub.settings.database_url)
        async with database.opened(), database.write() as session:
            session.add(late := PersonRow(name="Late", classroom_id=hub.demo))
            await session.flush()
            session.add(Letter(conversation="late", person_id=late.id))

    class Interrupted(io.StringIO):
        def write(self, text):
            if text.startswith('{"table":"inbox"'):  # after the people
                with ThreadPoolExecutor() as threads:
                    threads.submit(asyncio.run, join_and_write()).result()
            return super().write(text)

    await write_backup(hub.database, out := Interrupted())
    await read_backup(target, out.getvalue().splitlines())
    for database, letters in ((hub.database, ["late"]), (target, [])):
        async with database.read() as session:
            assert (await session.exec(select(Letter.conversation))).all() == letters


async def test_a_bad_file_is_named_and_restores_nothing(used, target, tmp_path):
    heading, *rest = lines = await lines_of(used)
    whole = gzip.compress("".join(lines).encode())

    def headed(**changes):
        return gzip.compress(
            "".join([json.dumps(json.loads(heading) | changes), "\n", *rest]).encode()
        )

    for data, complaint in [
        (b"", "not a file that"),
        (b"student,grade\n", "did not make it"),
        (headed(rebut_backup=2), "newer Rebut"),
        (headed(database_format="9999"), "newer Rebut"),
        (whole[:-20], "incomplete"),
        (whole[:-8] + bytes(8), "damaged"),  # only the checksum is wrong
        (gzip.compress("".join(lines[:-1]).encode()), "incomplete"),
    ]:
        (file := tmp_path / "bad.gz").write_bytes(data)
        with pytest.raises(InputError, match=complaint):
            await restore(target, file)
    assert await table_names(target) == []


async def test_a_database_that_was_never_used_leaves_no_file(target, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    with pytest.raises(InputError, match="Check REBUT_DATABASE_URL"):
        await back_up(target, folder / "backup.gz")
    assert list(folder.iterdir()) == []
