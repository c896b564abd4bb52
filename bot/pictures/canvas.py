"""A sheet to draw on, twice as wide as a phone's chat bubble.

A pixel is one byte: an ink, and how much of it covers the paper. That gives smooth text at a
quarter of the cost of encoding RGB, and a dark picture is the same pixels with another palette.
"""

from enum import IntEnum
from functools import cache, singledispatch
from io import BytesIO
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

from bot.pictures import lettering
from dialogue.core.pictures import Picture

WIDTH = 720
LEFT, RIGHT = 28, WIDTH - 28
TITLE, BODY, SMALL = 30, 25, 20
TOP = 80
"""Where the space below the title begins."""

SHADES = 16
SOLID, FAINT, WASH = SHADES - 1, 3, 1


class Ink(IntEnum):
    TEXT = 0
    MUTED = 1
    BLUE = 2
    ORANGE = 3
    GREEN = 4
    PURPLE = 5


# The hues follow Okabe and Ito's set for the colour-blind, shifted to be readable as text.
LIGHT = ("#ffffff", ("#1b1f27", "#5b6472", "#0072b2", "#c25400", "#00805d", "#a8508a"))
DARK = ("#1d222b", ("#eef1f5", "#a3adbb", "#56b4e9", "#f0a030", "#35c79f", "#e09ac4"))
CLASS_INKS = (Ink.BLUE, Ink.ORANGE, Ink.GREEN, Ink.PURPLE)


def class_ink(label: int) -> Ink:
    """Inks repeat, so a class is always named beside its colour."""
    return CLASS_INKS[label % len(CLASS_INKS)]


class Canvas:
    def __init__(self, title: str, height: int) -> None:
        self._image = Image.new("L", (WIDTH, height))
        self.text(LEFT, 22, title, size=TITLE, bold=True)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        size: int = BODY,
        bold: bool = False,
        ink: Ink = Ink.TEXT,
        width: float = RIGHT - LEFT,
        align: Literal["left", "centre", "right"] = "left",
    ) -> int:
        """Write a line whose top is at `y`, and return how wide it came out."""
        mask = lettering.line(text, size, bold, int(width))
        self._stamp(mask, x - mask.width * {"left": 0, "centre": 0.5, "right": 1}[align], y, ink)
        return mask.width

    def entry(self, y: float, name: str, value: str) -> None:
        """A name at the left margin and its value at the right one."""
        taken = self.text(RIGHT, y, value, bold=True, align="right", width=(RIGHT - LEFT) / 2)
        # In steps, so that a name is set once and not once for every value beside it.
        self.text(LEFT, y, name, width=(RIGHT - LEFT - taken - 12) // 40 * 40)

    def box(
        self, left: float, top: float, right: float, bottom: float, ink: Ink, shade: int = SOLID
    ) -> None:
        corners = (round(left), round(top), round(right), round(bottom))
        self._image.paste(ink * SHADES + shade, corners)

    def dot(self, x: float, y: float, radius: int, ink: Ink) -> None:
        self._stamp(_disc(radius), x - radius, y - radius, ink)

    def png(self, *, dark: bool) -> bytes:
        image = self._image.copy()
        image.putpalette(_palette(dark))
        encoded = BytesIO()
        image.save(encoded, "PNG", compress_level=1)
        return encoded.getvalue()

    def _stamp(self, mask: Image.Image, x: float, y: float, ink: Ink) -> None:
        corner = (round(x), round(y))
        self._image.paste(_mapped(mask, _shades_of(ink)), corner, _mapped(mask, _VISIBLE))


@singledispatch
def paint(picture: Picture) -> Canvas:
    """A kind that has no drawing of its own is shown in words."""
    lines = picture.describe().splitlines()
    step = lettering.line_height(BODY) + 6
    canvas = Canvas(picture.title, TOP + len(lines) * step + 20)
    for row, text in enumerate(lines):
        canvas.text(LEFT, TOP + row * step, text)
    return canvas


_VISIBLE = bytes(255 if coverage >= 2 * SHADES else 0 for coverage in range(256))


def _mapped(mask: Image.Image, table: bytes) -> Image.Image:
    """As `Image.point`, which spends longer on checking the table than on applying it."""
    return Image.frombytes("L", mask.size, mask.tobytes().translate(table))


@cache
def _shades_of(ink: Ink) -> bytes:
    return bytes(ink * SHADES + coverage // SHADES for coverage in range(256))


@cache
def _disc(radius: int) -> Image.Image:
    large = Image.new("L", (radius * 8, radius * 8))
    ImageDraw.Draw(large).ellipse((0, 0, radius * 8 - 1, radius * 8 - 1), fill=255)
    return large.reduce(4)


@cache
def _palette(dark: bool) -> bytes:
    paper, inks = DARK if dark else LIGHT
    return bytes(
        round(under + (over - under) * shade / SOLID)
        for ink in inks
        for shade in range(SHADES)
        for under, over in zip(ImageColor.getrgb(paper), ImageColor.getrgb(ink), strict=True)
    )
