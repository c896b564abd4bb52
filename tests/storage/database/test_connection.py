import asyncio
import stat
from random import Random

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError
from sqlmodel import select

from reasoning.errors import InputError
from storage.database import inbox, tokens
from storage.database.connection import Database
from storage.database.migrations import migrate
from storage.database.tables import Letter, Receipt, Token


async def test_a_new_sqlite_database_and_its_journal_are_private(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'rebut.db'}")
    async with database.opened():
        await migrate(database)
        async with database.write() as session:
            session.add(Letter(conversation="any"))
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()}
    assert modes == dict.fromkeys(["rebut.db", "rebut.db-wal", "rebut.db-shm"], 0o600)


@pytest.mark.parametrize("url", ["rebut.db", "sqlite://", "sqlite:///:memory:", "mysql://h/x"])
def test_a_url_that_cannot_serve_is_refused(url):
    with pytest.raises(InputError, match="must look like"):
        Database(url)


def test_a_hosting_providers_url_is_understood_and_its_password_never_shown():
    database = Database("postgres://rebut:hunter2@db.example/rebut?sslmode=require")
    assert database.url.query == {"ssl": "require"}
    assert str(database) == "postgresql://rebut:***@db.example/rebut"


@pytest.mark.parametrize("backend", ["postgresql"])
async def test_a_claim_has_one_holder_until_it_is_let_go(hub):
    other = Database(hub.settings.database_url)
    async with other.opened():
        async with hub.database.claim("a") as ours, other.claim("a") as a, other.claim("b") as b:
            assert [bool(claim) for claim in (ours, a, b)] == [True, False, True]
        async with other.claim("a") as theirs:
            assert theirs


@pytest.mark.both_databases
async def test_a_token_works_once_for_its_purpose_in_its_time(hub):
    async def redeem(purpose, now):
        async with hub.database.write() as session:
            return await tokens.redeem(session, purpose, secret, now) is not None

    async with hub.database.write() as session:
        secret = tokens.issue(session, "link", expires_at=100)
        assert secret not in repr((await session.exec(select(Token))).one())
    assert not await redeem("owner", 99)
    assert not await redeem("link", 100)
    assert sum(await asyncio.gather(*(redeem("link", 99) for _ in range(4)))) == 1


@pytest.mark.both_databases
async def test_of_copies_that_arrive_together_one_is_the_first(hub):
    async def arrive():
        async with hub.database.write() as session:
            return await inbox.is_first_arrival(session, "update 7", 0)

    assert sum(await asyncio.gather(*(arrive() for _ in range(4)))) == 1


@pytest.mark.both_databases
async def test_a_stop_in_the_middle_of_queries_is_clean(settings, caplog):
    random = Random(0)

    async def work(database):
        while True:
            async with database.claim("work"), database.write() as session:
                await session.merge(Receipt(key=str(random.random()), at=0))
            async with database.read() as session:
                await session.get(Receipt, "none")

    for _ in range(15):
        database = Database(settings.database_url)
        async with database.opened(), asyncio.TaskGroup() as group:
            tasks = [group.create_task(work(database)) for _ in range(3)]
            await asyncio.sleep(random.uniform(0.005, 0.04))
            for task in tasks:
                task.cancel()
        assert asyncio.all_tasks() == {asyncio.current_task()}
    assert not caplog.records


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_a_commit_that_sqlite_refuses_leaves_no_transaction_open(settings):
    database = Database(settings.database_url)

    async def write(person_id):
        async with database.write() as session:
            await session.exec(text("PRAGMA defer_foreign_keys = ON"))
            session.add(Letter(conversation="any", person_id=person_id))

    async with database.opened():
        with pytest.raises(IntegrityError):
            await write(person_id=404)
        await write(person_id=None)
        async with database.read() as session:
            assert (await session.exec(select(Letter.person_id))).all() == [None]
