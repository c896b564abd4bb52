"""Databases on the throwaway PostgreSQL server that `.ci/with-postgres` starts."""

import asyncio
import os
import secrets
from contextlib import contextmanager

import pytest

VARIABLE = "REBUT_TEST_POSTGRES_URL"


def run(coroutine):
    """Like `asyncio.run`, but leaves the event loop of pytest-asyncio in its place."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(coroutine)


@contextmanager
def database(like=None):
    """The URL of a new database, empty or a copy of the one at another URL."""
    from sqlalchemy import make_url

    server = os.environ.get(VARIABLE) or pytest.skip(
        f"{VARIABLE} names no PostgreSQL server; `.ci/with-postgres make test` starts one"
    )
    name = f"rebut_test_{secrets.token_hex(6)}"
    template = make_url(like).database if like else "template0"
    run(execute(server, f"CREATE DATABASE {name} TEMPLATE {template}"))
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        run(execute(server, f"DROP DATABASE {name} WITH (FORCE)"))


async def execute(url, statement):
    import asyncpg

    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()
