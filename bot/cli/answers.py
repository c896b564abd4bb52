"""Learned answers on outside streams."""

import typer

app = typer.Typer()
