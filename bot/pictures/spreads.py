"""A case on each attribute's spread: a named lane per class, and a pin where the case stands."""

from bot.pictures.canvas import FAINT, LEFT, RIGHT, SMALL, TOP, Canvas, Ink, class_ink, paint
from dialogue.core.pictures import Spread, Spreads

MOST_LANES = 12
LANE = 27
HEADING, FOOTING = 40, 36
GUTTER = 112
AXIS_LEFT = LEFT + GUTTER
AXIS_WIDTH = RIGHT - AXIS_LEFT
NARROWEST_NAMED_BIN = 68
TICK = 20


@paint.register
def _paint(picture: Spreads) -> Canvas:
    classes = picture.classes[:MOST_LANES]
    step = HEADING + LANE * len(classes) + FOOTING
    bottom = TOP + step * len(picture.rows)
    canvas = Canvas(picture.title, bottom + 44)
    for index, row in enumerate(picture.rows):
        _row(canvas, TOP + index * step, row, classes)
    left_out = len(picture.classes) - len(classes)
    key = f"Classes not shown: {left_out}." if left_out else "Bars show where each class lies."
    if any(row.position is not None for row in picture.rows):
        key = f"The pin is this case. {key}"
    canvas.text(LEFT, bottom + 2, key, size=SMALL, ink=Ink.MUTED)
    return canvas


def _row(canvas: Canvas, top: int, row: Spread, classes: tuple[str, ...]) -> None:
    canvas.entry(top, row.name, row.shown)
    top += HEADING
    tallest = max((share for shares in row.shares for share in shares), default=0) or 1
    for label, (name, shares) in enumerate(zip(classes, row.shares, strict=False)):
        ink, floor = class_ink(label), top + LANE * (label + 1)
        canvas.text(LEFT, floor - 23, name, size=SMALL, ink=ink, width=GUTTER - 8)
        canvas.box(AXIS_LEFT, floor - 1, RIGHT, floor, Ink.MUTED, FAINT + 2)
        for place, share in enumerate(shares):
            if share:
                width = AXIS_WIDTH / len(shares)
                gap = width / 8 if row.categorical else 1
                left = AXIS_LEFT + place * width
                height = max(2, (LANE - 3) * share / tallest)
                canvas.box(left + gap, floor - height, left + width - gap, floor, ink)
    bottom = top + LANE * len(classes)
    _ticks(canvas, bottom + 3, row)
    if row.position is not None:
        x = AXIS_LEFT + AXIS_WIDTH * min(max(row.position, 0), 1)
        canvas.box(x - 4, top, x + 4, bottom, Ink.TEXT, shade=0)
        canvas.box(x - 2, top, x + 2, bottom + 3, Ink.TEXT)
        canvas.dot(x, top, 8, Ink.TEXT)


def _ticks(canvas: Canvas, y: int, row: Spread) -> None:
    if not row.ticks:
        return
    width = AXIS_WIDTH / len(row.ticks)
    if row.categorical and width >= NARROWEST_NAMED_BIN:
        for place, name in enumerate(row.ticks):
            x = AXIS_LEFT + (place + 0.5) * width
            canvas.text(x, y, name, size=TICK, ink=Ink.MUTED, width=width - 6, align="centre")
    else:
        room = AXIS_WIDTH / 2 - 10
        canvas.text(AXIS_LEFT, y, row.ticks[0], size=TICK, ink=Ink.MUTED, width=room)
        canvas.text(RIGHT, y, row.ticks[-1], size=TICK, ink=Ink.MUTED, width=room, align="right")
