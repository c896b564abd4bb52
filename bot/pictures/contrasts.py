"""A case beside its counter-examples: a column each, with a dot for each value's rank."""

from bot.pictures.canvas import (
    FAINT,
    LEFT,
    RIGHT,
    SMALL,
    TOP,
    WASH,
    WIDTH,
    Canvas,
    Ink,
    class_ink,
    paint,
)
from dialogue.core.pictures import Contrast, Contrasts

HEADING = 76
ROW = 100
VALUE = 23
TAG = "your reason"


@paint.register
def _paint(picture: Contrasts) -> Canvas:
    bottom = TOP + HEADING + ROW * len(picture.rows)
    canvas = Canvas(picture.title, bottom + 54)
    column = (RIGHT - LEFT) / len(picture.cases)
    for place, (case, label) in enumerate(zip(picture.cases, picture.labels, strict=True)):
        x, room = LEFT + place * column, column - 10
        canvas.text(x, TOP, case, size=SMALL + 1, bold=place == 0, width=room)
        canvas.text(
            x, TOP + 28, picture.classes[label], bold=True, ink=class_ink(label), width=room
        )
    for index, row in enumerate(picture.rows):
        _row(canvas, TOP + HEADING + index * ROW, row, picture.labels, column)
    key = "A dot further right is higher among all cases."
    canvas.text(LEFT, bottom + 10, key, size=SMALL, ink=Ink.MUTED)
    return canvas


def _row(canvas: Canvas, top: int, row: Contrast, labels: tuple[int, ...], column: float) -> None:
    room = RIGHT - LEFT
    if row.argued:
        canvas.box(0, top, WIDTH, top + ROW, Ink.MUTED, WASH)
        canvas.box(0, top, 8, top + ROW, Ink.TEXT)
        room -= 16 + canvas.text(RIGHT, top + 11, TAG, size=SMALL, bold=True, align="right")
    canvas.box(0, top, WIDTH, top + 1, Ink.MUTED, FAINT)
    canvas.text(LEFT, top + 9, row.name, size=VALUE, ink=Ink.MUTED, width=room)
    cells = zip(row.shown, row.positions, labels, strict=True)
    for place, (shown, position, label) in enumerate(cells):
        x, track = LEFT + place * column, column - 30
        canvas.text(x, top + 40, shown, size=VALUE, bold=place == 0, width=column - 10)
        if position is not None:
            canvas.box(x, top + 80, x + track, top + 84, Ink.MUTED, FAINT + 1)
            along = 8 + (track - 16) * min(max(position, 0), 1)
            canvas.dot(x + along, top + 82, 8, class_ink(label))
