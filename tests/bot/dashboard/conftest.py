import html
import re
from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest
from aiohttp import ClientSession, CookieJar
from aiohttp.test_utils import TestServer

from bot.web.app import make_app
from tests.browser import phones  # noqa: F401
from tests.telegram.fixtures import telegram  # noqa: F401


@dataclass
class Browser:
    http: ClientSession
    home: str = "/dashboard"

    async def link_from(self, chat):
        return re.search(r"/dashboard/sign-in/\w+", (await chat.says("/dashboard")).text)[0]

    async def signs_in(self, chat):
        self.home = (await self.http.post(await self.link_from(chat))).url.path
        return self

    async def reads(self, path=""):
        return await text_of(await self.http.get(self.home + path), 200)

    async def submits(self, path, status=200, **form):
        return await text_of(await self.http.post(self.home + path, data=form), status)


async def text_of(response, status):
    page = await response.text()
    assert response.status == status, page
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


@pytest.fixture
async def server(hub):
    async with TestServer(make_app(hub)) as server:
        yield server


@pytest.fixture
async def browser(server):
    async with AsyncExitStack() as stack:

        def make():
            http = ClientSession(server.make_url(""), cookie_jar=CookieJar(unsafe=True))
            stack.push_async_callback(http.close)
            return Browser(http)

        yield make


@pytest.fixture
async def finance(school, credit):
    return await school.classroom(credit)


@pytest.fixture
async def prof(school, finance):
    return await school.instructor(finance)


@pytest.fixture
async def pages(browser, prof):
    return await browser().signs_in(prof)


@pytest.fixture
async def ana(school, finance):
    return await school.student(finance)
