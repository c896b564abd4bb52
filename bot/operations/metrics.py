"""Prometheus metrics, on a loopback port of their own so that no proxy makes them public."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, generate_latest

from bot.listening import listening
from bot.runtime.hub import Hub
from storage.database.backlog import read_backlog

LOOPBACK = "127.0.0.1"

DATABASE_UP = Gauge("rebut_database_up", "Whether the database answered this scrape.")
INBOX = Gauge("rebut_inbox_letters", "Letters that are due.")
INBOX_AGE = Gauge("rebut_inbox_age_seconds", "Time since a scrape first saw the oldest of them.")
ASIDE = Gauge("rebut_letters_set_aside", "Letters that could not be handled.")
OUTBOX = Gauge("rebut_outbox_messages", "Messages waiting for Telegram.")
OUTBOX_AGE = Gauge("rebut_outbox_age_seconds", "The age of the oldest of them.")
UNDELIVERED = Gauge("rebut_undelivered_messages", "Stored messages that Telegram refused for good.")
PROBLEMS = Counter("rebut_problems", "Warnings and errors logged, by package.", ["source"])


@asynccontextmanager
async def serving_metrics(hub: Hub) -> AsyncIterator[None]:
    if (port := hub.settings.metrics_port) is None:
        yield
        return
    app, counter = web.Application(), _ProblemCounter(logging.WARNING)
    app.router.add_get("/metrics", _Scraper(hub).handle)
    logging.getLogger("bot").addHandler(counter)
    try:
        async with listening(app, LOOPBACK, port, "REBUT_METRICS_PORT"):
            yield
    finally:
        logging.getLogger("bot").removeHandler(counter)


class _ProblemCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        PROBLEMS.labels(record.name.removeprefix("bot.").partition(".")[0]).inc()


class _Scraper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._first_seen: dict[int, float] = {}
        """Letters carry no time of arrival."""

    async def handle(self, _request: web.Request) -> web.Response:
        try:
            await self._measure()
            DATABASE_UP.set(1)
        except Exception:  # the other metrics matter most while the database is away
            DATABASE_UP.set(0)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _measure(self) -> None:
        now = self._hub.clock()
        async with self._hub.database.read() as session:
            backlog = await read_backlog(session, now)
        self._first_seen = {id_: self._first_seen.get(id_, now) for id_ in backlog.letters}
        INBOX.set(len(backlog.letters))
        INBOX_AGE.set(now - min(self._first_seen.values(), default=now))
        ASIDE.set(backlog.set_aside)
        OUTBOX.set(backlog.messages)
        OUTBOX_AGE.set(now - (backlog.oldest_message_at or now))
        UNDELIVERED.set(backlog.undelivered)
