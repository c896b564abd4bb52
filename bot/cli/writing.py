"""The writing model."""

import typer

app = typer.Typer()
