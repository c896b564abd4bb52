"""Work that must go on through outages, in exactly one of a database's processes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from itertools import count
from typing import Any

from telegram.error import InvalidToken, TelegramError

from bot.telegram.client import pause_after
from reasoning.errors import InputError
from storage.database.connection import Claim, Database

log = logging.getLogger(__name__)

TAKEOVER_SECONDS = 1.0
# Everyone waits for a duty, so its pause stops growing sooner than one chat's.
MOST_DOUBLINGS = 4


async def persist(what: str, attempt: Callable[[], Awaitable[object]]) -> None:
    """Try until it works, or proves to be something that only the operator can mend."""
    for failures in count(1):
        try:
            await attempt()
            return
        except InputError:
            raise
        except InvalidToken:
            raise InputError(
                "Telegram rejected the bot's token. Copy it from @BotFather into "
                "REBUT_TELEGRAM_TOKEN, and check REBUT_TELEGRAM_API_URL if you have set it."
            ) from None
        except Exception as error:
            pause = pause_after(error, min(failures, MOST_DOUBLINGS))
            cause = error.message if isinstance(error, TelegramError) else type(error).__name__
            log.warning("Could not %s (%s); trying again in %g s", what, cause, pause)
            await asyncio.sleep(pause)


async def alone(
    database: Database, name: str, duty: Callable[[], Coroutine[Any, Any, None]]
) -> None:
    """Do the duty whenever no other process does, until cancelled."""

    async def take_a_turn() -> None:
        async with database.claim(name) as claim:
            if claim:
                await _while_it_holds(claim, duty)

    while True:
        await persist(f"keep up {name}", take_a_turn)
        await asyncio.sleep(TAKEOVER_SECONDS)


async def _while_it_holds(claim: Claim, duty: Callable[[], Coroutine[Any, Any, None]]) -> None:
    task = asyncio.create_task(duty())
    try:
        while not (await asyncio.wait([task], timeout=TAKEOVER_SECONDS))[0]:
            await claim.confirm()
        task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
