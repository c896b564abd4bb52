"""Staying inside Telegram's flood limits, which are unpublished and only roughly known."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    """A burst of calls at once, and from then on one for each interval."""

    burst: int
    interval: float


PRIVATE = Rate(burst=3, interval=1.0)
# 19 in any minute, spread so that a board's next edit is never more than one interval away.
GROUP = Rate(burst=3, interval=3.6)
# 27 in any second, which leaves room for calls that bunch on their way.
OVERALL = Rate(burst=2, interval=0.04)
GROUP_WINDOW = 60.0

EVERYONE = ""


def is_group(chat: str) -> bool:
    return chat.startswith("-")


class Pacer:
    """A token bucket for each chat, and one for `EVERYONE`."""

    def __init__(self, *, limited: bool) -> None:
        self._limited = limited
        self._full_at: dict[str, float] = {}

    def free_at(self, chat: str, now: float, promised: int = 0) -> float:
        """When a call may be made, after so many that were allowed and have not been made yet."""
        if not self._limited:
            return now
        rate = _rate_of(chat)
        return max(now, self._full_at.get(chat, 0)) + (promised + 1 - rate.burst) * rate.interval

    def spend(self, chat: str, now: float, calls: int = 1) -> None:
        full_at = max(now, self._full_at.get(chat, 0))
        self._full_at[chat] = full_at + calls * _rate_of(chat).interval

    def forget_idle(self, now: float) -> None:
        self._full_at = {chat: at for chat, at in self._full_at.items() if at > now}


def _rate_of(chat: str) -> Rate:
    if chat == EVERYONE:
        return OVERALL
    return GROUP if is_group(chat) else PRIVATE
