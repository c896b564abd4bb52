from contextlib import AsyncExitStack

import pytest
from aiohttp import ClientSession, CookieJar
from aiohttp.test_utils import TestServer

from bot.web.app import make_app
from storage.database import classes
from storage.database.tables import ClassRow
from tests.dialogue.desk.conftest import model  # noqa: F401
from tests.telegram.fixtures import served_telegram, telegram  # noqa: F401


@pytest.fixture
def new_class(hub):
    async def create(name):
        async with hub.database.write() as session:
            demo = await session.get_one(ClassRow, hub.demo)
            return await classes.create_class(session, name, demo.course_version)

    return create


@pytest.fixture
async def finance(new_class):
    return await new_class("Finance 101")


@pytest.fixture
async def browser(hub):
    """Makes HTTP clients, each with cookies of its own."""
    async with TestServer(make_app(hub)) as server, AsyncExitStack() as stack:

        def make():
            http = ClientSession(server.make_url(""), cookie_jar=CookieJar(unsafe=True))
            stack.push_async_callback(http.close)
            return http

        make.app = server.app
        yield make
