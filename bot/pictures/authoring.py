"""The learners' accuracies as lines, one point for each step of the expert's loop."""

from itertools import pairwise
from math import ceil, floor, hypot

from bot.pictures.canvas import FAINT, LEFT, RIGHT, SMALL, TOP, Canvas, Ink, class_ink, paint
from dialogue.authoring.studio.accuracies import Accuracies

AXIS, END = LEFT + 76, RIGHT - 16
CEILING, FLOOR = TOP + 16, TOP + 336
LEGEND, ROW = FLOOR + 96, 42
GRID_STEPS = (1, 2, 5, 10, 20)
MOST_GRID_LINES = 6

Point = tuple[float, float]


@paint.register
def _paint(picture: Accuracies) -> Canvas:
    canvas = Canvas(picture.title, LEGEND + ROW * len(picture.learners) + 14)
    grid = _grid([100 * accuracy for step in picture.steps for accuracy in step.accuracies])
    xs = [AXIS + (END - AXIS) * n / (len(picture.steps) - 1) for n in range(len(picture.steps))]

    def y_of(percent: float) -> float:
        return FLOOR - (FLOOR - CEILING) * (percent - grid[0]) / (grid[-1] - grid[0])

    for percent in grid:
        y = y_of(percent)
        canvas.box(AXIS, y - 1, END, y + 1, Ink.MUTED, FAINT)
        canvas.text(AXIS - 16, y - 13, f"{percent}%", size=SMALL, ink=Ink.MUTED, align="right")
    for number, x in enumerate(xs):
        canvas.text(x, FLOOR + 12, str(number), size=SMALL, ink=Ink.MUTED, align="centre")
    last = f"Step {len(xs) - 1}: {picture.steps[-1].name}"
    canvas.text(RIGHT, FLOOR + 44, last, size=SMALL, ink=Ink.MUTED, align="right")

    for index, learner in reversed(list(enumerate(picture.learners))):  # the first ends on top
        series = [step.accuracies[index] for step in picture.steps]
        ink, y = class_ink(index), LEGEND + ROW * index
        points = [(x, y_of(100 * accuracy)) for x, accuracy in zip(xs, series, strict=True)]
        _line(canvas, points, ink, width=3 if index else 6)
        canvas.dot(LEFT + 10, y + 16, 9, ink)
        canvas.text(LEFT + 32, y, learner, ink=ink, bold=not index)
        canvas.text(RIGHT, y, f"{series[-2]:.1%} → {series[-1]:.1%}", bold=not index, align="right")
    return canvas


def _grid(percents: list[float]) -> range:
    spread = max(percents) - min(percents)
    step = next(step for step in GRID_STEPS if spread < step * MOST_GRID_LINES)
    top = max(ceil(max(percents) / step) * step, step)
    return range(min(floor(min(percents) / step) * step, top - step), top + 1, step)


def _line(canvas: Canvas, points: list[Point], ink: Ink, width: int) -> None:
    for (x0, y0), (x1, y1) in pairwise(points):
        pixels = ceil(hypot(x1 - x0, y1 - y0))
        for pixel in range(pixels):
            x, y = (
                round(a + (b - a) * pixel / pixels - width / 2) for a, b in ((x0, x1), (y0, y1))
            )
            canvas.box(x, y, x + width, y + width, ink)
    for point in points:
        canvas.dot(*point, width + 3, ink)
