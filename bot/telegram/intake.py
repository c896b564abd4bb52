"""Updates into the inbox: each one once, and all of them before Telegram is told so."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.runtime.hub import Hub, private_letter
from bot.telegram.floods import Floodgate
from bot.telegram.sorting import Sorter
from bot.telegram.updates import Arrival, Incoming, Move, Press, read_update
from dialogue.core.events import BackOnline, Said
from dialogue.core.values import Json
from storage.database import chats, inbox
from storage.database.connection import is_outage
from storage.database.outbox import TELEGRAM

log = logging.getLogger(__name__)

# Telegram keeps a button press for 150 seconds, and any other update for a day.
PRESS_LIFETIME = 150.0
CONTACT_SECONDS = 15.0
ACTIVE_SECONDS = 30 * 60.0
# The whole batch waits for this question, so it gets little time.
ADMIN_CHECK_SECONDS = 1.5
ADMIN_CHECK_ATTEMPTS = 3


class Intake:
    def __init__(self, hub: Hub, bot: Bot) -> None:
        self._hub = hub
        self._bot = bot
        self._contact_at = 0.0
        self._floodgate = Floodgate(hub.clock)

    async def take(self, updates: Sequence[Json]) -> None:
        """Once this returns, the updates may be confirmed. It raises only in a database outage."""
        read = {update_id(raw): self._read(raw) for raw in updates}
        arrivals = {id_: arrival for id_, arrival in read.items() if id_ is not None and arrival}
        checked = await asyncio.gather(*map(self._with_rank, arrivals.values()))
        await self._store(_without_bare_album_items(dict(zip(arrivals, checked, strict=True))))
        self._floodgate.count(checked)

    async def note_contact(self) -> None:
        """Telegram is being heard. After a gap that lost presses, offer the open question again."""
        now = self._hub.clock()
        if now - self._contact_at < CONTACT_SECONDS:
            return
        async with self._hub.receiving() as session:
            last = await chats.note_contact(session, now)
            if last and now - last > PRESS_LIFETIME:
                idle = await chats.left_waiting(
                    session, last - ACTIVE_SECONDS, min(now, last + PRESS_LIFETIME) - 1
                )
                back = BackOnline()
                session.add_all(private_letter(who, back, where) for who, where in idle.items())
        self._contact_at = now

    def _read(self, raw: Json) -> Arrival | None:
        try:
            return self._floodgate.admit(raw, partial(read_update, me=self._bot.bot))
        except Exception as error:
            log.warning("Set update %s aside (%s)", update_id(raw), type(error).__name__)
            return None

    async def _with_rank(self, arrival: Arrival) -> Arrival:
        match arrival:
            case Incoming(event=Said() as said, is_command=True, private=False) if arrival.sender:
                by_admin = await self._is_admin(int(arrival.address.chat), arrival.sender.id)
                ranked = said.model_copy(update={"by_admin": by_admin})
                return arrival.model_copy(update={"event": ranked})
        return arrival

    async def _is_admin(self, chat: int, user: int) -> bool:
        for _ in range(ADMIN_CHECK_ATTEMPTS):
            try:
                member = await self._bot.get_chat_member(
                    chat, user, read_timeout=ADMIN_CHECK_SECONDS
                )
                return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
            except ChatMigrated as move:
                chat = move.new_chat_id
            except (BadRequest, Forbidden):
                break
            except (TelegramError, TypeError, KeyError) as error:  # or an undecodable answer
                log.warning("Could not check for an admin (%s)", type(error).__name__)
        return False

    async def _store(self, arrivals: dict[int, Arrival]) -> None:
        if not arrivals:
            return
        try:
            await self._store_together(arrivals)
        except Exception as error:
            if is_outage(error):
                raise
            if len(arrivals) == 1:
                log.warning("Set update %d aside (%s)", *arrivals, type(error).__name__)
                return
            for id_, arrival in arrivals.items():
                await self._store({id_: arrival})

    async def _store_together(self, arrivals: dict[int, Arrival]) -> None:
        now, prefix = self._hub.clock(), f"{TELEGRAM}:{self._bot.id}"
        async with self._hub.receiving() as session:
            for id_, arrival in arrivals.items():
                is_new = await inbox.is_first_arrival(session, f"{prefix}:{id_}", now)
                if is_new and isinstance(arrival, Incoming) and arrival.album:
                    album = f"{prefix}:{arrival.address.chat}:{arrival.album}"
                    is_new = await inbox.is_first_arrival(session, album, now) or _has_text(arrival)
                if is_new:
                    await Sorter(self._hub, session).sort(arrival)
        if any(isinstance(arrival, Press | Move) for arrival in arrivals.values()):
            self._hub.bells.ring(TELEGRAM)


def update_id(raw: object) -> int | None:
    found = raw.get("update_id") if isinstance(raw, dict) else None
    return found if isinstance(found, int) else None


def _without_bare_album_items(arrivals: dict[int, Arrival]) -> dict[int, Arrival]:
    """An album is answered once: for its captioned item if it has one, or else for its first."""
    items = {id_: a for id_, a in arrivals.items() if isinstance(a, Incoming) and a.album}
    captioned = {item.album for item in items.values() if _has_text(item)}
    bare = {id_ for id_, item in items.items() if item.album in captioned and not _has_text(item)}
    return {id_: arrival for id_, arrival in arrivals.items() if id_ not in bare}


def _has_text(incoming: Incoming) -> bool:
    return isinstance(incoming.event, Said) and bool(incoming.event.text)
