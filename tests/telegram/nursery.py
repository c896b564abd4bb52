"""Servers forked from a process that has paid for starting, for whoever needs very many.

Run as a module, it forks a `rebut serve` for each line of its input, which holds the environment.
"""

import asyncio
import gc
import json
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from bot.cli.serve import serve


@dataclass
class Server:
    pid: int
    url: str | None = None

    async def kill(self):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)
            while True:
                await asyncio.sleep(0.005)
                os.kill(self.pid, 0)


class Nursery:
    def __init__(self, process):
        self._process = process
        self.servers = []

    async def start(self, environment, wait=True):
        """Unless told not to `wait`, it returns once the server is ready."""
        self._process.stdin.write(json.dumps(environment).encode() + b"\n")
        server = Server(int(await self._last_word("Forked")))
        self.servers.append(server)
        if wait:
            server.url = await self._last_word("Rebut is ready")
        return server

    async def kill(self, server):
        self.servers.remove(server)
        await server.kill()

    async def _last_word(self, opening):
        async with asyncio.timeout(60):
            async for line in self._process.stdout:
                if line.decode().startswith(opening):
                    return line.decode().split()[-1]
        raise AssertionError("the nursery has died")


@asynccontextmanager
async def nursery(stderr=None):
    pipe = asyncio.subprocess.PIPE
    inherited = {name: value for name, value in os.environ.items() if "REBUT_" not in name}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, stdin=pipe, stdout=pipe, stderr=stderr, env=inherited
    )
    opened = Nursery(process)
    try:
        yield opened
    finally:
        for server in opened.servers:
            await server.kill()
        process.kill()
        await process.wait()


async def _warm_up():
    import bot.server
    import bot.telegram.medium
    from bot.settings import Settings

    with TemporaryDirectory() as folder:
        async with bot.server.open_hub(Settings(database_url=f"sqlite:///{folder}/r.db")) as hub:
            await bot.server.rehearse(hub)


def _fork_servers():
    asyncio.run(_warm_up())
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the dead are reaped at once
    for line in sys.stdin:
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.environ.update(json.loads(line))
            print("Forked", os.getpid(), flush=True)
            serve()
            return


if __name__ == "__main__":
    _fork_servers()
