from collections import OrderedDict
from collections.abc import Hashable

REMEMBERED_KEYS = 50_000


class Buckets:
    """A token bucket for each key, kept by this process."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.interval = 1 / per_second
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def is_empty(self, key: Hashable, now: float) -> bool:
        return self._full_at.get(key, now) - now > (self.burst - 0.5) * self.interval

    def take(self, key: Hashable, now: float) -> None:
        self._full_at[key] = max(self._full_at.get(key, now), now) + self.interval
        self._full_at.move_to_end(key)
        if len(self._full_at) > REMEMBERED_KEYS:
            self._full_at.popitem(last=False)
