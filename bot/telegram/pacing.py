"""Staying inside Telegram's flood limits, which are unpublished and only roughly known."""

from bot.runtime.buckets import Buckets

GROUP_WINDOW = 60.0


def is_group(chat: str) -> bool:
    return chat.startswith("-")


class Pacer:
    def __init__(self, *, limited: bool) -> None:
        self._limited = limited
        self._private = Buckets(burst=3, per_second=1)
        # 19 in any minute, spread so that a board's next edit is never more than 3.6 s away.
        self._groups = Buckets(burst=3, per_second=1 / 3.6)
        # 27 in any second, which leaves room for calls that bunch on their way.
        self._overall = Buckets(burst=2, per_second=25)

    def chat_free_at(self, chat: str, now: float) -> float:
        return self._buckets_of(chat).free_at(chat, now) if self._limited else now

    def bot_free_at(self, now: float, promised: int) -> float:
        """After so many calls that were allowed and have not been made yet."""
        return self._overall.free_at(None, now, promised) if self._limited else now

    def count_call(self, chat: str, now: float) -> None:
        self._buckets_of(chat).take(chat, now)
        self._overall.take(None, now)

    def exhaust(self, chat: str, now: float) -> None:
        buckets = self._buckets_of(chat)
        buckets.take(chat, now, buckets.burst)

    def _buckets_of(self, chat: str) -> Buckets:
        return self._groups if is_group(chat) else self._private
