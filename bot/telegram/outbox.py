"""Decides whose turn it is to be sent to: each chat in order, and all within the flood limits."""

import asyncio
import heapq
import logging
import math
from collections import Counter, deque

from telegram import Bot

from bot.runtime.bell import POLL_SECONDS
from bot.runtime.engine import RETRY_SECONDS
from bot.runtime.hub import Hub
from bot.telegram.client import pause_after
from bot.telegram.courier import Courier, Left
from bot.telegram.pacing import GROUP_WINDOW, Pacer, is_group
from storage.database import outbox
from storage.database.outbox import TELEGRAM

log = logging.getLogger(__name__)

CHATS_AT_ONCE = 32
# Catches what moved without being new, such as the messages of a group that changed its id.
SWEEP_SECONDS = 10.0


class Outbox:
    """Only one may run for a database. It holds chat ids; the messages stay in their table."""

    def __init__(self, hub: Hub, bot: Bot) -> None:
        self._hub = hub
        self._pacer = Pacer(limited=hub.settings.telegram_flood_limits)
        self._courier = Courier(hub, bot, self._count_call)
        self._lookout = outbox.Lookout()
        self._swept_at: float | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: Counter[str | int] = Counter()
        # A chat with something to send is in exactly one of the three after `_queued`.
        self._queued: set[str] = set()
        self._resting: list[tuple[float, str]] = []
        self._ready: deque[str] = deque()
        self._sending: dict[str, bool] = {}
        """Whether more has come for the chat since its call began."""
        self._preparing: set[str] = set()
        """Those of them whose call has not left yet: a picture may still be being drawn."""
        self._newest_next = False
        self._toasts: dict[int, float] = {}
        """When each is due; never, while it is on its way."""

    async def run(self) -> None:
        """Deliver until cancelled."""
        try:
            with self._hub.bells.listen(TELEGRAM) as bell:
                while True:
                    try:
                        await self._look()
                    except Exception as error:
                        log.warning("The outbox cannot be read (%s)", type(error).__name__)
                        await asyncio.sleep(RETRY_SECONDS)
                    self._start_due()
                    await bell.wait(min(POLL_SECONDS, self._next_due() - self._hub.clock()))
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def drain(self) -> float:
        """Send all that may be sent now, and tell when more may be: never, if nothing waits."""
        while True:
            await self._look()
            self._start_due()
            if not self._tasks:
                return self._next_due()
            await asyncio.gather(*self._tasks)

    async def _look(self) -> None:
        now = self._hub.clock()
        async with self._hub.database.glance() as session:
            if self._swept_at is None:
                # The process before this one may just have used these groups' bursts.
                in_use = await outbox.chats_in_use(session, now - GROUP_WINDOW)
                for group in filter(is_group, in_use):
                    self._pacer.exhaust(group, now)
            if self._swept_at is None or abs(now - self._swept_at) >= SWEEP_SECONDS:
                self._swept_at = now
                self._notice(await self._lookout.everything(session))
            self._notice(await self._lookout.news(session))

    def _notice(self, waiting: outbox.Waiting) -> None:
        for toast in waiting.toasts:
            self._toasts.setdefault(toast, 0)
        for chat in waiting.chats:
            if chat in self._sending:
                self._sending[chat] = True
            elif chat not in self._queued:
                self._queued.add(chat)
                self._rest(chat)

    def _rest(self, chat: str, pause: float = 0) -> None:
        now = self._hub.clock()
        rested = max(now + pause, self._pacer.chat_free_at(chat, now))
        heapq.heappush(self._resting, (rested, chat))

    def _count_call(self, chat: str) -> None:
        self._preparing.discard(chat)
        self._pacer.count_call(chat, self._hub.clock())

    def _next_start(self, now: float) -> float:
        if not self._ready or len(self._sending) >= CHATS_AT_ONCE:
            return math.inf
        return self._pacer.bot_free_at(now, promised=len(self._preparing))

    def _next_due(self) -> float:
        rested = self._resting[0][0] if self._resting else math.inf
        return min(rested, self._next_start(self._hub.clock()), *self._toasts.values())

    def _start_due(self) -> None:
        now = self._hub.clock()
        calls = [self._toast(toast) for toast, due in self._toasts.items() if due <= now]
        self._toasts = {
            toast: due if due > now else math.inf for toast, due in self._toasts.items()
        }
        while self._resting and self._resting[0][0] <= now:
            self._ready.append(heapq.heappop(self._resting)[1])
        while self._next_start(now) <= now:
            # Both ends of the line take turns, so that nobody starves and yet a student's
            # answer does not wait behind an announcement to a thousand others.
            chat = self._ready.pop() if self._newest_next else self._ready.popleft()
            self._newest_next = not self._newest_next
            self._sending[chat] = False
            self._preparing.add(chat)
            calls.append(self._serve(chat))
        for call in calls:
            task = asyncio.create_task(call)
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _serve(self, chat: str) -> None:
        left, pause = Left.MORE, 0.0
        try:
            left = await self._courier.deliver_next(chat)
            del self._failures[chat]
        except Exception as error:
            pause = self._pause_for(chat, error)
        self._preparing.discard(chat)
        if left is Left.MOVED and is_group(chat):
            self._swept_at = -math.inf
        if self._sending.pop(chat) or left is Left.MORE:
            self._rest(chat, pause)
        else:
            self._queued.discard(chat)
        if self._resting or self._ready or left is Left.MOVED:
            self._hub.bells.ring(TELEGRAM)

    async def _toast(self, toast: int) -> None:
        try:
            await self._courier.toast(toast)
            del self._toasts[toast], self._failures[toast]
        except Exception as error:
            self._toasts[toast] = self._hub.clock() + self._pause_for(toast, error)

    def _pause_for(self, queue: str | int, error: Exception) -> float:
        self._failures[queue] += 1
        pause = pause_after(error, self._failures[queue])
        log.warning("Sending failed (%s); trying again in %g s", type(error).__name__, pause)
        return pause
