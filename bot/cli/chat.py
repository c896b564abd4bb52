"""The conversation in a terminal."""

from typing import Annotated

import typer

from bot.cli.database import say_if_new

app = typer.Typer()


@app.command()
def chat(
    course: Annotated[
        str | None, typer.Option(help="A bundled course's name, or a folder.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start anew, and keep nothing.")] = False,
) -> None:
    """Argue with Rebut in the terminal. It carries on where you stopped."""
    import asyncio
    from tempfile import TemporaryDirectory

    from bot import terminal
    from bot.logs import start_logging
    from bot.settings import Settings

    settings = Settings.from_environment()
    start_logging()
    if not fresh:
        asyncio.run(say_if_new(settings))
    with TemporaryDirectory() as folder:
        throwaway = {"database_url": f"sqlite:///{folder}/rebut.db"} if fresh else {}
        terminal.chat(settings.model_copy(update=throwaway), course)
