from contextlib import AsyncExitStack

import pytest
from aiohttp import ClientSession, CookieJar
from aiohttp.test_utils import TestServer

from bot.web.app import make_app
from tests.dialogue.desk.conftest import model  # noqa: F401
from tests.dialogue.teaching.conftest import finance, new_class  # noqa: F401
from tests.telegram.fixtures import served_telegram, telegram  # noqa: F401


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
