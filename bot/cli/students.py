"""The student model on outside logs."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def replay(
    train: Annotated[Path, typer.Argument(help="The log to fit on.")],
    test: Annotated[Path, typer.Argument(help="The log to predict.")],
) -> None:
    """Print each TEST row's chance of being right, from that student's earlier rows alone.

    A log has the columns student, order, item, skills (joined by |) and correct (0 or 1).
    """
    from reasoning.students import Network, fit
    from storage.logs import read_log

    training, testing = read_log(train), read_log(test)
    network = Network(fit(training.histories))
    chances = (chance for history in testing.histories for chance in network.replay(history))
    in_file_order = sorted(zip(testing.positions, chances, strict=True))
    print("probability", *(f"{chance:.6f}" for _, chance in in_file_order), sep="\n")
