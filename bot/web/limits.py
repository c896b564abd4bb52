"""Rate limits, kept by each process. Those by address leave room for a campus behind one."""

from collections import OrderedDict
from collections.abc import Hashable
from math import ceil

from aiohttp import web

REMEMBERED_KEYS = 50_000


class Allowance:
    """A token bucket for each key."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self._cost = 1 / per_second
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def spend(self, key: Hashable, now: float) -> None:
        full_at = max(self._full_at.get(key, now), now) + self._cost
        if full_at - now > (self.burst + 0.5) * self._cost:
            raise web.HTTPTooManyRequests(
                text="That is too much at once. Wait a moment and try again.",
                headers={"Retry-After": str(ceil(self._cost))},
            )
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > REMEMBERED_KEYS:
            self._full_at.popitem(last=False)


class Limits:
    def __init__(self) -> None:
        self.visitors_by_address = Allowance(burst=3000, per_second=5)
        self.messages_by_address = Allowance(burst=10_000, per_second=300)
        self.messages_by_person = Allowance(burst=120, per_second=5)
        self.files_by_person = Allowance(burst=20, per_second=1 / 30)


LIMITS = web.AppKey("limits", Limits)
