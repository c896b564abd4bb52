from collections import OrderedDict
from collections.abc import Hashable

REMEMBERED_KEYS = 50_000
# Sums of intervals are not exact, and a burst's last token must not be lost to that.
ROUNDING_SECONDS = 0.001


class Buckets:
    """A token bucket for each key, kept by this process."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.interval = 1 / per_second
        self._full_at: OrderedDict[Hashable, float] = OrderedDict()

    def free_at(self, key: Hashable, now: float, promised: int = 0) -> float:
        """When there is a token, after so many that are spoken for and not yet taken."""
        return self._refilled_at(key, now) + (promised + 1 - self.burst) * self.interval

    def is_empty(self, key: Hashable, now: float) -> bool:
        return self.free_at(key, now) > now + ROUNDING_SECONDS

    def take(self, key: Hashable, now: float, tokens: int = 1) -> None:
        self._full_at[key] = self._refilled_at(key, now) + tokens * self.interval
        self._full_at.move_to_end(key)
        # A full bucket is as good as a new one.
        while len(self._full_at) > REMEMBERED_KEYS or next(iter(self._full_at.values())) < now:
            self._full_at.popitem(last=False)

    def _refilled_at(self, key: Hashable, now: float) -> float:
        return max(now, self._full_at.get(key, now))
