"""One sender's flood is dropped at the door, before it costs anyone else a wait."""

from collections.abc import Callable, Iterable

from bot.runtime.buckets import Buckets
from bot.telegram.updates import Arrival, InChat, Incoming
from dialogue.basics.fallbacks import TOO_FAST
from dialogue.core.events import Pressed
from dialogue.core.values import Json

BURST = 200
# Telegram lets Rebut answer a chat no faster than this.
PER_SECOND = 1
WARNING_SECONDS = 30


class Floodgate:
    """Only what has been stored counts, so a batch that comes again and again loses nothing."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._messages = Buckets(BURST, PER_SECOND)
        self._warnings = Buckets(1, 1 / WARNING_SECONDS)

    def admit(self, raw: Json, read: Callable[[Json], Arrival | None]) -> Arrival | None:
        """The update's arrival or, in a flood, now and then a warning in its place."""
        now = self._clock()
        sent = raw.get("message") or raw.get("edited_message") or raw.get("callback_query") or {}
        sender = sent.get("from", {}).get("id")
        if not self._messages.is_empty(sender, now):
            return read(raw)
        if self._warnings.is_empty(sender, now) or not isinstance(arrival := read(raw), InChat):
            return None
        self._warnings.take(sender, now)
        return Incoming(
            address=arrival.address,
            private=arrival.private,
            sender=arrival.sender,
            event=Pressed(action="refused", argument=TOO_FAST),
        )

    def count(self, stored: Iterable[Arrival]) -> None:
        for arrival in stored:
            if isinstance(arrival, InChat) and arrival.sender:
                self._messages.take(arrival.sender.id, self._clock())
