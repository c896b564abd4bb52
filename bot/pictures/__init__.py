"""Draws the dialogue's pictures as PNGs for a phone. A module registers its kind with `paint`."""

from functools import lru_cache

from bot.pictures import bars, contrasts, spreads
from bot.pictures.canvas import Canvas, paint
from dialogue.core.pictures import Picture

__all__ = ["Canvas", "bars", "contrasts", "draw", "paint", "spreads"]


@lru_cache(maxsize=256)
def draw(picture: Picture, *, dark: bool = False) -> bytes:
    """Safe in any thread. The background is opaque, so either version is legible in any theme."""
    return paint(picture).png(dark=dark)
