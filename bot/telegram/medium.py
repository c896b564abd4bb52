import asyncio
import logging
from dataclasses import replace
from functools import partial

from aiohttp import web
from telegram import BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.constants import BotCommandLimit
from telegram.error import BadRequest

from bot.runtime.hub import Hub
from bot.telegram.client import Client
from bot.telegram.duties import alone, persist
from bot.telegram.files import download
from bot.telegram.intake import Intake
from bot.telegram.outbox import Outbox
from bot.telegram.receiving import WEBHOOK_PATH, Poller, Webhook
from bot.telegram.rendering import shorten
from dialogue.conversations import CONVERSATIONS
from dialogue.core.context import Person
from reasoning.errors import InputError

log = logging.getLogger(__name__)

# In a rush, or a flood, updates then come several to a call and to a commit.
GATHER_SECONDS = 0.02
MENUS = {"person": BotCommandScopeAllPrivateChats(), "group": BotCommandScopeAllGroupChats()}
# A menu is the same for everyone, so it is a student's; /help lists the rest to those it is for.
A_STUDENT = Person(id=0, name="", enrolled=True)


class TelegramMedium:
    def __init__(self, hub: Hub) -> None:
        settings = hub.settings
        if not settings.telegram_token:
            raise InputError("Telegram needs the bot's token in REBUT_TELEGRAM_TOKEN.")
        self._hub = hub
        self.bot = Client(
            settings.telegram_token.get_secret_value().strip(), settings.telegram_api_url
        )
        self._connected = asyncio.Event()
        intake = Intake(hub, self.bot)
        self.receiver: Poller | Webhook = (
            Webhook(hub, self.bot, intake, self._connected)
            if settings.telegram_webhook
            else Poller(self.bot, intake)
        )
        hub.download_from_telegram = partial(download, self.bot)

    def routes(self) -> list[web.RouteDef]:
        receiver = self.receiver
        return [web.post(WEBHOOK_PATH, receiver.handle)] if isinstance(receiver, Webhook) else []

    async def run(self) -> None:
        """Serve until cancelled. Only settings that cannot work end it, as an `InputError`."""
        database = self._hub.database
        try:
            await persist("reach Telegram", self.connect)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(alone(database, "telegram-intake", self._receive))
                tasks.create_task(alone(database, "telegram-outbox", self._send))
                tasks.create_task(persist("set the command menu", self._set_menus))
        except* InputError as refusals:
            raise refusals.exceptions[0] from None
        finally:
            await self.bot.request.shutdown()

    async def connect(self) -> None:
        me = await self.bot.get_me()
        self._hub.site = replace(self._hub.site, telegram_bot=me.username)
        self._connected.set()
        log.info("Connected to Telegram as @%s", me.username)

    async def _receive(self) -> None:
        await persist("ask for updates", self.receiver.register)
        while True:
            await persist("receive updates", self.receiver.listen)
            await asyncio.sleep(GATHER_SECONDS)

    async def _send(self) -> None:
        await Outbox(self._hub, self.bot).run()

    async def _set_menus(self) -> None:
        for kind, scope in MENUS.items():
            menu = [
                (name, shorten(command.help, BotCommandLimit.MAX_DESCRIPTION))
                for name, command in CONVERSATIONS[kind].commands_for(A_STUDENT).items()
            ]
            try:
                await self.bot.set_my_commands(menu, scope)
            except BadRequest as refusal:
                log.warning("Telegram refused the command menu: %s", refusal.message)
