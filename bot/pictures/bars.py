from math import isfinite

from bot.pictures.canvas import FAINT, LEFT, RIGHT, SMALL, TOP, Canvas, Ink, paint
from dialogue.core.pictures import Bars

MOST_BARS = 60
ROW = 68
BAR_TOP, BAR_BOTTOM = 36, 52


@paint.register
def _paint(picture: Bars) -> Canvas:
    rows = picture.rows[:MOST_BARS]
    values = [row.value if isfinite(row.value) else 0.0 for row in rows]
    full = picture.full or max([*map(abs, values), picture.goal or 0]) or 1
    two_sided = any(value < 0 for value in values)
    zero = (LEFT + RIGHT) / 2 if two_sided else LEFT

    def x_of(value: float) -> float:
        return zero + (RIGHT - zero) * min(max(value / full, -1), 1)

    notes = ["The upright line is the goal."] if picture.goal is not None else []
    if left_out := len(picture.rows) - len(rows):
        notes.append(f"Rows not shown: {left_out}.")
    bottom = TOP + ROW * len(rows)
    canvas = Canvas(picture.title, bottom + (46 if notes else 14))
    for index, (row, value) in enumerate(zip(rows, values, strict=True)):
        y = TOP + index * ROW
        canvas.entry(y, row.name, row.shown)
        canvas.box(LEFT, y + BAR_TOP, RIGHT, y + BAR_BOTTOM, Ink.MUTED, FAINT - 1)
        left, right = sorted((zero, x_of(value)))
        canvas.box(left, y + BAR_TOP, right, y + BAR_BOTTOM, Ink.ORANGE if value < 0 else Ink.BLUE)
        if two_sided:
            canvas.box(zero - 1, y + BAR_TOP - 2, zero + 1, y + BAR_BOTTOM + 2, Ink.MUTED)
        if picture.goal is not None:
            goal = x_of(picture.goal)
            canvas.box(goal - 2, y + BAR_TOP - 4, goal + 2, y + BAR_BOTTOM + 4, Ink.TEXT)
    canvas.text(LEFT, bottom + 2, " ".join(notes), size=SMALL, ink=Ink.MUTED)
    return canvas
