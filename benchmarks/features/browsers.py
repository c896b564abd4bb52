import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import time
from typing import Any
from uuid import uuid4

from aiohttp import ClientSession, CookieJar

ECHO = '<article class="message mine"'
LINKED = re.compile(r"/chat/messages/\d+/(?:light\.png|file)")


class Browser:
    def __init__(self, web: ClientSession) -> None:
        self._web = web

    async def waits(self, sent: str | bytes) -> float:
        """For the first reply to a text or a table, with its picture or file."""
        view, key = await self.view(), str(uuid4())
        began, after = time(), view["ids"][-1]
        if isinstance(sent, str):
            await self._web.post("/chat/messages", json={"key": key, "text": sent})
        else:
            await self._web.post("/chat/files", params={"key": key, "name": "a.csv"}, data=sent)
        while True:
            view = await self.view(after=after, version=view["version"])
            if not all(ECHO in html for html in view["html"].values()):
                break
        for path in set(LINKED.findall(str(view["html"]))):
            await (await self._web.get(path)).read()
        return time() - began

    async def view(self, **asked: str | int) -> Any:
        return await (await self._web.get("/chat/messages", params=asked)).json()


@asynccontextmanager
async def opening(site: str, code: str) -> AsyncIterator[Browser]:
    """A new browser that has followed a link, and has been greeted."""
    async with ClientSession(site, cookie_jar=CookieJar(unsafe=True), raise_for_status=True) as web:
        await web.post(f"/start/{code}", data={"name": "Ana"})
        browser = Browser(web)
        view = await browser.view()
        while not view["ids"]:
            view = await browser.view(version=view["version"])
        yield browser
