"""Looking after a server."""

import typer

app = typer.Typer()
