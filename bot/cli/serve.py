"""Running the server."""

import typer

app = typer.Typer()
