"""Making and checking courses."""

import typer

app = typer.Typer()
