"""Feedback on arguments, as JSON."""

import typer

app = typer.Typer()
