"""Updates that the bot has not confirmed, and the two ways it gets them."""

import asyncio
from collections import deque
from contextlib import suppress
from itertools import count, islice
from urllib.parse import urlsplit

import aiohttp

RETRY_SECONDS = 0.05


class Updates:
    def __init__(self):
        self.unconfirmed = deque()
        self.ids = count(700_000)
        self.webhook = None
        """Its URL and secret."""
        self.webhook_info = {}
        """What `getWebhookInfo` should also say, such as `last_error_message`."""
        self.balancer = None
        """Gives the servers that stand behind the webhook's URL, to be tried in turn."""
        self.conflicts = 0
        """How often one poll cut another short."""
        self._allowed = None
        self._requests = count()
        self._news = asyncio.Event()
        self._poll = None
        self._pusher = None

    def add(self, update):
        if self._allowed is None or update.keys() & self._allowed:
            self.unconfirmed.append(update)
            self._news.set()

    async def poll(self, offset, seconds, allowed):
        """None if another poll cut this one short."""
        self._allowed = set(allowed)
        if offset is not None:
            self.unconfirmed = deque(u for u in self.unconfirmed if u["update_id"] >= offset)
        self._poll = this = object()
        self._news.set()
        self._news.clear()
        if seconds and not self.unconfirmed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), seconds)
        if self._poll is not this:
            self.conflicts += 1
            return None
        return list(islice(self.unconfirmed, 100))

    def send_to(self, url, secret, allowed):
        self.webhook, self._allowed = (url, secret), set(allowed)
        self._pusher = self._pusher or asyncio.create_task(self._push())

    async def close(self):
        if self._pusher:
            self._pusher.cancel()
            await asyncio.gather(self._pusher, return_exceptions=True)

    async def _push(self):
        async with aiohttp.ClientSession() as session:
            while True:
                if not (self.webhook and self.unconfirmed):
                    self._news.clear()
                    await self._news.wait()
                elif await self._accepted(session, self.unconfirmed[0]):
                    self.unconfirmed.popleft()
                else:
                    await asyncio.sleep(RETRY_SECONDS)

    async def _accepted(self, session, update):
        url, secret = self.webhook
        if self.balancer and (servers := self.balancer()):
            url = servers[next(self._requests) % len(servers)] + urlsplit(url).path
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        try:
            async with session.post(url, json=update, headers=headers) as response:
                return response.ok
        except aiohttp.ClientError:
            return False
