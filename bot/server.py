"""The running server: the web pages, the engine, and Telegram when there is a token."""

import asyncio
import gc
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from bot.listening import listening
from bot.operations.housekeeping import keep_house
from bot.operations.metrics import serving_metrics
from bot.operations.watchdog import watch
from bot.runtime.engine import Engine
from bot.runtime.hub import Hub, open_hub
from bot.runtime.rehearsal import rehearse
from bot.settings import Settings
from bot.web.app import make_app
from reasoning.errors import InputError
from storage.database.teaching import staff

# Enough that no turn waits for a thread behind jobs and pictures.
THREADS = 32

Service = Callable[[], Coroutine[None, None, None]]


async def serve(settings: Settings) -> None:
    """Run until SIGINT or SIGTERM. Whatever is unfinished then waits in the inbox or outbox."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(THREADS))
    with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(signal_number, stop.set)
    async with open_hub(settings) as hub:
        await rehearse(hub)
        try:
            async with running(hub, watch):
                gc.freeze()  # or each full collection would walk all of spaCy while students wait
                print(f"Rebut is ready at {hub.site.url}", flush=True)
                await call_for_an_owner(hub)
                await stop.wait()
        except* InputError as refusals:
            raise refusals.exceptions[0] from None


async def call_for_an_owner(hub: Hub) -> None:
    async with hub.database.write() as session:
        if await staff.has_owner(session):
            return
        code = staff.owner_code(session, hub.clock())
    print(
        f"Rebut has no owner yet. To become its owner, open\n  {hub.site.web_link(code)}\n"
        f"or send the bot\n  /start {code}",
        file=sys.stderr,
        flush=True,
    )


@asynccontextmanager
async def running(hub: Hub, *others: Service) -> AsyncIterator[None]:
    app, settings = make_app(hub), hub.settings
    services: list[Service] = [Engine(hub).run, partial(keep_house, hub), *others]
    if settings.telegram_token:
        from bot.telegram.medium import TelegramMedium

        telegram = TelegramMedium(hub)
        app.add_routes(telegram.routes())
        services.append(telegram.run)
    async with (
        listening(app, settings.host, settings.port, "REBUT_PORT") as port,
        serving_metrics(hub),
        asyncio.TaskGroup() as group,
    ):
        hub.site = replace(hub.site, url=settings.model_copy(update={"port": port}).url)
        tasks = [group.create_task(service()) for service in services]
        yield
        for task in tasks:
            task.cancel()
