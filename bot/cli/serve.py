"""Running the server."""

import gc
import os
import sys

import typer

from bot.cli.database import say_if_new

app = typer.Typer()


@app.command()
def serve() -> None:
    """Serve the web chat, and Telegram when REBUT_TELEGRAM_TOKEN is set."""
    _tune_the_interpreter()
    import asyncio

    from bot import server
    from bot.logs import start_logging
    from bot.settings import Settings

    settings = Settings.from_environment()
    token = settings.telegram_token
    start_logging(token.get_secret_value() if token else None)
    asyncio.run(say_if_new(settings))
    asyncio.run(server.serve(settings))


def _tune_the_interpreter() -> None:
    """For many short turns. It must come before numpy is imported."""
    from bot import heap

    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")  # their idle threads would spin
    heap.share_between_threads()
    gc.set_threshold(20_000)
    # Beside a busy thread, the event loop waits this long after each of its system calls.
    sys.setswitchinterval(0.0003)
