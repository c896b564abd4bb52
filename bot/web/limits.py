"""Rate limits, kept by each process. Those by address leave room for a campus behind one."""

from collections.abc import Hashable
from math import ceil

from aiohttp import web

from bot.runtime.buckets import Buckets


class Allowance(Buckets):
    def spend(self, key: Hashable, now: float) -> None:
        if self.is_empty(key, now):
            raise web.HTTPTooManyRequests(
                text="That is too much at once. Wait a moment and try again.",
                headers={"Retry-After": str(ceil(self.interval))},
            )
        self.take(key, now)


class Limits:
    def __init__(self) -> None:
        self.visitors_by_address = Allowance(burst=3000, per_second=5)
        self.messages_by_address = Allowance(burst=10_000, per_second=300)
        self.messages_by_person = Allowance(burst=120, per_second=5)
        self.files_by_person = Allowance(burst=20, per_second=1 / 30)


LIMITS = web.AppKey("limits", Limits)
