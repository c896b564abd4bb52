"""The student model on outside logs."""

import typer

app = typer.Typer()
