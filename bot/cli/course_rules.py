"""What the rules learnt on a course say."""

import typer

app = typer.Typer()
