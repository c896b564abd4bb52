"""Heavy work in a process of its own, where it cannot hold up students' turns."""

import asyncio
import multiprocessing
import signal
import sys
import traceback
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from reasoning.errors import InputError

R = TypeVar("R")
Report = Callable[[float], None]
"""Takes the share of the work that is done."""

LOOK_SECONDS = 0.02

if sys.platform == "win32":
    _PROCESSES = multiprocessing.get_context("spawn")
else:  # the slow imports are paid once, at the first use, by the process that forks the others
    _PROCESSES = multiprocessing.get_context("forkserver")
    _PROCESSES.set_forkserver_preload(["bot.chores.courses", "sklearn.naive_bayes", "sklearn.tree"])


@dataclass(frozen=True)
class _Done(Generic[R]):
    result: R


async def apart(work: Callable[[Report], R], on_progress: Callable[[float], Awaitable[None]]) -> R:
    """The result of `work`, which must be picklable. Cancelling this ends the process."""
    ours, theirs = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=_serve, args=(work, theirs), daemon=True)
    with ours:
        with theirs:
            await asyncio.to_thread(process.start)
        try:
            share = 0.0
            while True:
                await on_progress(share)
                if not ours.poll():  # a thread that waited here would be one fewer for turns
                    await asyncio.sleep(LOOK_SECONDS)
                    continue
                match await asyncio.to_thread(ours.recv):
                    case _Done(result):
                        return result  # type: ignore[no-any-return]
                    case Exception() as error:
                        raise error
                    case reported:
                        share = reported
        except EOFError:
            raise InputError(
                "The work was cut short, probably for lack of memory. Try a smaller table."
            ) from None
        finally:
            process.kill()


def _serve(work: Callable[[Report], R], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    try:
        pipe.send(_Done(work(pipe.send)))
    except InputError as refusal:
        pipe.send(refusal)
    except Exception:
        pipe.send(RuntimeError(traceback.format_exc()))
