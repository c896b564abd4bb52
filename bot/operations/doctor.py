"""Checks what a server depends on. It changes nothing in the database or at Telegram."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass
from urllib.parse import urlsplit

from telegram import Bot
from telegram.constants import SUPPORTED_WEBHOOK_PORTS
from telegram.error import InvalidToken, TelegramError

from bot.embeddings import MODEL_NAME, TOKENIZER, WEIGHTS, load_embedder
from bot.settings import Settings
from bot.telegram.client import Client
from bot.telegram.receiving import WEBHOOK_PATH
from reasoning.errors import InputError
from storage.database import inbox
from storage.database.connection import Database
from storage.database.migrations import format_of, formats


@dataclass(frozen=True)
class Finding:
    subject: str
    is_sound: bool
    text: str
    """If it is not sound, also how to mend it."""


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    yield await _finding("Database", _database(settings))
    if token := settings.telegram_token:
        bot = Client(token.get_secret_value().strip() or "?", settings.telegram_api_url)
        try:
            yield (accepted := await _finding("Token", _token(bot)))
            if accepted.is_sound:
                yield await _finding("Webhook", _webhook(bot, settings))
        finally:
            await bot.request.shutdown()
    else:
        yield Finding("Token", True, "REBUT_TELEGRAM_TOKEN is not set, so only the web chat runs.")
    yield await _finding("Embedding model", _model(settings))


async def _finding(subject: str, check: Awaitable[str]) -> Finding:
    try:
        return Finding(subject, True, await check)
    except InputError as fault:
        return Finding(subject, False, str(fault))
    except InvalidToken:
        return Finding(
            subject,
            False,
            "Telegram rejects it. Copy it from @BotFather into REBUT_TELEGRAM_TOKEN.",
        )
    except TelegramError as error:
        remedy = "Check the network, HTTPS_PROXY and REBUT_TELEGRAM_API_URL."
        return Finding(subject, False, f"Cannot reach Telegram ({error.message}). {remedy}")


async def _database(settings: Settings) -> str:
    database = Database(settings.database_url)
    if database.file and database.is_missing and os.access(database.file.parent, os.W_OK):
        return f"{database} does not exist yet. `rebut serve` will create it."
    async with database.opened():
        async with database.engine.connect() as connection:
            found = await connection.run_sync(format_of)
            # Never committed: it only shows that this user may make tables, as migrations do.
            if database.is_sqlite:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            await connection.exec_driver_sql("CREATE TABLE rebut_doctor (id INTEGER)")
        if found != formats()[-1]:
            return f"{database} can be written. `rebut serve` will bring its tables up to date."
        async with database.read() as session:
            if aside := await inbox.letters_aside(session):
                raise InputError(
                    f"Letters set aside: {len(aside)}. The server's log says why; `rebut letters "
                    "list` shows them, and `rebut letters retry` tries them again."
                )
    return f"{database} can be written, and has format {found}."


async def _token(bot: Bot) -> str:
    return f"It belongs to @{(await bot.get_me()).username}."


async def _webhook(bot: Bot, settings: Settings) -> str:
    info = await bot.get_webhook_info()
    if not settings.telegram_webhook:
        if info.url:  # not shown, since other programs put their token in it
            raise InputError(
                "Telegram sends this bot's updates to a webhook, which `rebut serve` would remove "
                "in order to poll. If it is Rebut's, set REBUT_TELEGRAM_WEBHOOK=true; if another "
                "program's, make a bot for Rebut alone."
            )
        return "None is needed, since Rebut polls."
    wanted = settings.url + WEBHOOK_PATH
    if not _suits_telegram(wanted):
        raise InputError(
            f"Telegram cannot send to {wanted}. Set REBUT_PUBLIC_URL to this server's https "
            "address, on port 443, 80, 88 or 8443."
        )
    if info.url != wanted:
        raise InputError(f"Telegram does not send to {wanted}. Start or restart `rebut serve`.")
    if info.pending_update_count and info.last_error_message:
        raise InputError(
            f"Telegram cannot deliver {info.pending_update_count} updates to {wanted} "
            f"({info.last_error_message}). Check that `rebut serve` is running, and the proxy "
            "and certificate in front of it."
        )
    return f"Telegram sends to {wanted}."


def _suits_telegram(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme == "https" and parts.port in (None, *SUPPORTED_WEBHOOK_PORTS)
    except ValueError:
        return False


async def _model(settings: Settings) -> str:
    if await asyncio.to_thread(load_embedder, settings.embedding_model):
        return "It loads."
    raise InputError(
        "It does not load, so every question goes to an instructor. Let this machine download it "
        f"once, or set REBUT_EMBEDDING_MODEL to a folder with {WEIGHTS} and {TOKENIZER} of "
        f"{MODEL_NAME}."
    )
