"""Running the server."""

import typer

app = typer.Typer()


@app.command()
def serve() -> None:
    """Serve the web chat, and Telegram when REBUT_TELEGRAM_TOKEN is set."""
    import asyncio

    from bot import server
    from bot.logs import start_logging
    from bot.settings import Settings

    settings = Settings.from_environment()
    token = settings.telegram_token
    start_logging(token.get_secret_value() if token else None)
    asyncio.run(server.serve(settings))
