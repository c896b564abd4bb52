"""The two ways that updates come: by polling, or to a webhook."""

import asyncio
import hmac
import logging
import re
from http import HTTPStatus

from aiohttp import web
from telegram.error import BadRequest

from bot.runtime.hub import Hub
from bot.telegram.client import ALLOWED_UPDATES, Client
from bot.telegram.intake import CONTACT_SECONDS, Intake, update_id
from reasoning.errors import InputError

log = logging.getLogger(__name__)

LONG_POLL_SECONDS = 20
WEBHOOK_PATH = "/telegram/webhook"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


class Poller:
    def __init__(self, bot: Client, intake: Intake) -> None:
        self._bot = bot
        self._intake = intake
        self._offset: int | None = None

    async def register(self) -> None:
        await self._bot.delete_webhook()

    async def listen(self, wait: int = LONG_POLL_SECONDS) -> None:
        """Confirm the batch before, and store the next."""
        updates = await self._bot.get_raw_updates(self._offset, wait)
        self._offset = None  # it has done its work, and after a quiet week ids start anywhere
        await self._intake.take(updates)
        ids = [id_ for id_ in map(update_id, updates) if id_ is not None]
        self._offset = max(ids) + 1 if ids else None
        await self._intake.note_contact()


class Webhook:
    def __init__(self, hub: Hub, bot: Client, intake: Intake, connected: asyncio.Event) -> None:
        self._hub = hub
        self._bot = bot
        self._intake = intake
        self._connected = connected
        # By default it follows from the token, so that every process has the same one.
        derived = hmac.new(bot.token.encode(), b"webhook", "sha256").hexdigest()
        chosen = hub.settings.telegram_webhook_secret
        self._secret = chosen.get_secret_value() if chosen else derived
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", self._secret):
            raise InputError(
                "REBUT_TELEGRAM_WEBHOOK_SECRET must be 1 to 256 letters, digits, _ or -."
            )

    async def register(self) -> None:
        url = self._hub.site.url + WEBHOOK_PATH
        try:
            await self._bot.set_webhook(
                url, allowed_updates=ALLOWED_UPDATES, secret_token=self._secret
            )
        except BadRequest as refusal:
            raise InputError(
                f"Telegram refused the webhook {url} ({refusal.message}). Set REBUT_PUBLIC_URL to "
                "this server's https address, on port 443, 80, 88 or 8443."
            ) from None

    async def listen(self) -> None:
        await self._intake.note_contact()
        await asyncio.sleep(CONTACT_SECONDS)

    async def handle(self, request: web.Request) -> web.Response:
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            return web.Response(status=HTTPStatus.FORBIDDEN)
        if not self._connected.is_set():
            return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE)
        try:
            update = await request.json()
        except ValueError:  # a refusal would only bring it back, and hold up those behind it
            log.warning("Set an update aside: it is not JSON")
            return web.Response()
        try:
            await self._intake.take([update])
        except Exception as error:
            log.warning("Could not store an update (%s); it will come again", type(error).__name__)
            return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE)
        return web.Response()
