"""Ends a process that has frozen, so that whatever runs it can start a fresh one."""

import asyncio
import faulthandler

FROZEN_SECONDS = 60.0


async def watch() -> None:
    """The alarm needs no interpreter lock. Putting it off needs the event loop and a free thread.

    It prints where each thread stands, without values. It stays set, for a stop that hangs.
    """
    while True:
        await asyncio.to_thread(faulthandler.dump_traceback_later, FROZEN_SECONDS, exit=True)
        await asyncio.sleep(FROZEN_SECONDS / 10)
