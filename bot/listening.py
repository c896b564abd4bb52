from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from reasoning.errors import InputError

STOP_SECONDS = 2


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, setting: str) -> AsyncIterator[int]:
    """Serves the app, and gives the port it got. `setting` is the variable that chose the port."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=STOP_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise InputError(
                f"Cannot listen on {host}:{port} ({error.strerror}). Set {setting} to a free port."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
