"""Wakes the browsers whose chats another process wrote to, with one query for all of them."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from aiohttp import web

from bot.runtime.bell import POLL_SECONDS, Bell
from bot.runtime.hub import Hub
from bot.runtime.work import bell_of
from bot.web.pages import HUB
from dialogue.core.context import Address
from storage.database.accounts import web_chats
from storage.database.accounts.identities import WEB

log = logging.getLogger(__name__)

# PostgreSQL can commit a message after one with a later id, so each look overlaps the last few.
OVERLAPPING_LOOKS = 8


@dataclass(eq=False)
class Listener:
    chat: str
    bell: Bell
    has: Collection[int] = ()
    """The messages that are no news to it."""


class News:
    def __init__(self, hub: Hub) -> None:
        self.closing = False
        self._hub = hub
        self._waiting: set[Listener] = set()
        self._marks: deque[int] = deque(maxlen=OVERLAPPING_LOOKS)
        self._seen: set[int] = set()

    @contextmanager
    def listen(self, chat: Address) -> Iterator[Listener]:
        with self._hub.bells.listen(bell_of(chat)) as bell:
            listener = Listener(chat.chat, bell)
            self._waiting.add(listener)
            try:
                yield listener
            finally:
                self._waiting.discard(listener)

    async def watch(self) -> None:
        while not self.closing:
            await asyncio.sleep(POLL_SECONDS)
            if not self._waiting:
                self._marks.clear()
                continue
            try:
                await self._look()
            except Exception as error:
                log.debug("No news from the database (%s)", type(error).__name__)

    def wake_everyone(self) -> None:
        for listener in self._waiting:
            listener.bell.rung.set()

    async def _look(self) -> None:
        async with self._hub.database.glance() as session:
            if not self._marks:
                self._marks.append(await web_chats.newest_id(session))
                self.wake_everyone()  # to see for themselves what came before the mark
            recent = await web_chats.written_after(session, self._marks[0])
        arrived = defaultdict(list)
        for message_id in recent.keys() - self._seen:
            if recent[message_id].medium == WEB:
                arrived[recent[message_id].chat].append(message_id)
        for listener in self._waiting:
            if any(message not in listener.has for message in arrived.get(listener.chat, ())):
                listener.bell.rung.set()
        self._seen = set(recent)
        self._marks.append(max([self._marks[-1], *recent]))


NEWS = web.AppKey("news", News)


def install(app: web.Application) -> None:
    news = app[NEWS] = News(app[HUB])

    async def watching(_: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(news.watch())
        yield
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    async def release_browsers(_: web.Application) -> None:
        news.closing = True
        news.wake_everyone()

    app.cleanup_ctx.append(watching)
    app.on_shutdown.append(release_browsers)
