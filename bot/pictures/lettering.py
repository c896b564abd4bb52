"""Lines of text as masks. Setting type is the slow part of a picture, so each line is kept."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ELLIPSIS = "…"
LONGEST_LINE = 160
SMALLEST_SCALE = 0.82
# DejaVu stops short of Chinese, Japanese and Korean. These are Linux's, macOS's and Windows's.
EAST_ASIAN_FONTS = ("NotoSansCJK-Regular.ttc", "Hiragino Sans GB.ttc", "msyh.ttc")
EAST_ASIAN_CODES = range(0x2E80, 0xD7B0)


@lru_cache(maxsize=4096)
def line(text: str, size: int, bold: bool, width: int) -> Image.Image:
    """One line. To fit `width` it shrinks a little, then loses its middle: the ends say most."""
    text = " ".join(text.split())
    if len(text) > LONGEST_LINE:
        text = _abridged(text, LONGEST_LINE)
    font = _font(text, size, bold)
    if (length := font.getlength(text)) > width:
        font = _font(text, int(size * max(width / length, SMALLEST_SCALE)), bold)
        whole = text
        while (length := font.getlength(text)) > width and text != ELLIPSIS:
            text = _abridged(whole, max(min(len(text) - 2, int(len(text) * width / length)), 0))
    mask = Image.new("L", (int(length) + 1, line_height(size)))
    ImageDraw.Draw(mask).text((0, size), text, fill=255, font=font, anchor="ls")
    return mask


def line_height(size: int) -> int:
    return size * 13 // 10


def _abridged(text: str, kept: int) -> str:
    tail = kept * 2 // 5
    return text[: kept - tail] + ELLIPSIS + text[len(text) - tail :]


def _font(text: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    east_asian = any(ord(character) in EAST_ASIAN_CODES for character in text)
    return (east_asian and _east_asian_font(size)) or _dejavu(size, bold)


@cache
def _dejavu(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    matplotlib = find_spec("matplotlib")  # it ships the font; importing it would take a second
    assert matplotlib is not None
    fonts = Path(str(matplotlib.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(fonts / f"DejaVuSans{'-Bold' if bold else ''}.ttf", size)


@cache
def _east_asian_font(size: int) -> ImageFont.FreeTypeFont | None:
    for name in EAST_ASIAN_FONTS:
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return None
