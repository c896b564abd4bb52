"""The conversation in a terminal."""

import typer

app = typer.Typer()
