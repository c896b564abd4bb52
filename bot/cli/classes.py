"""Classes."""

import typer

app = typer.Typer()
