"""CPU time to draw the bundled course's pictures, each for the first time, beside matplotlib."""

from io import BytesIO
from statistics import median
from time import process_time

from matplotlib.figure import Figure

from bot.pictures import draw
from dialogue import exhibits
from dialogue.core.pictures import Spreads
from reasoning.arguments import survey
from reasoning.subject import Subject
from storage.courses.folder import load_course

CASES = 100


def plotted(picture: Spreads) -> None:
    figure = Figure(figsize=(7.2, 13), dpi=100)
    for axes, row in zip(figure.subplots(len(picture.rows)), picture.rows, strict=True):
        axes.set_title(f"{row.name}: {row.shown}")
        for shares in row.shares:
            axes.stairs(shares, fill=True)
    figure.savefig(BytesIO(), format="png")


def milliseconds(drawing, pictures) -> float:
    def timed(picture) -> float:
        start = process_time()
        drawing(picture)
        return (process_time() - start) * 1000

    return median(map(timed, pictures))


def main() -> None:
    course = load_course("credit")
    subject = Subject(course, survey(course))
    cases = list(course.practice.rows)
    spreads = [exhibits.spreads(subject, case, title=f"Company {case}") for case in cases[:CASES]]
    contrasts = [
        exhibits.contrasts(subject, cases[n], cases[n + 1 : n + 4], ["debt"])
        for n in range(0, 4 * CASES, 4)
    ]
    for name, drawing, pictures in (
        ("A case on its spreads", draw, spreads),
        ("A case and three counter-examples", draw, contrasts),
        ("The spreads in matplotlib", plotted, spreads[:5]),
    ):
        print(f"{name:36}{milliseconds(drawing, pictures):7.1f} ms")


if __name__ == "__main__":
    main()
