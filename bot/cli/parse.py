"""Readings of messages, as JSON."""

import typer

app = typer.Typer()
