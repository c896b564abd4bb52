from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from bot.pictures import canvas, draw, lettering
from dialogue.core.pictures import Bar, Bars, Contrast, Contrasts, Picture, Spread, Spreads


def spreads(position=0.5, classes=("good", "bad"), rows=1, name="Equity ratio"):
    shares = ((5,) * 20,) * len(classes)
    row = Spread(name=name, shown="12%", position=position, shares=shares, ticks=("0", "1"))
    return Spreads(title="Company 7", classes=classes, rows=(row,) * rows)


def bars(*values):
    rows = tuple(Bar(name="Debt", value=value, shown="x") for value in values)
    return Bars(title="Progress", rows=rows, full=1)


def contrasts(position):
    row = Contrast(name="Debt", shown=("1", "none"), positions=(position, None), argued=True)
    return Contrasts(
        title="T", classes=("good", "bad"), cases=("7", "9"), labels=(1, 0), rows=[row]
    )


def pixels(picture, **options):
    return np.asarray(Image.open(BytesIO(draw(picture, **options))).convert("RGB"))


def columns_that_differ(one, other):
    return np.flatnonzero((pixels(one) != pixels(other)).any(axis=(0, 2)))


@pytest.mark.parametrize("make", [spreads, contrasts])
def test_a_higher_value_is_marked_further_right(make):
    start = columns_that_differ(make(0), make(1)).min()
    middle, high = (columns_that_differ(make(0), make(p)).max() for p in (0.5, 1))
    assert high - start > 250
    assert middle - start == pytest.approx((high - start) / 2, abs=10)


def test_bars_are_in_proportion_and_negative_ones_point_left():
    quarter, half = (columns_that_differ(bars(-1, v), bars(-1, 0)) for v in (-0.25, 0.5))
    assert quarter.max() <= canvas.WIDTH / 2 <= half.min()
    assert len(half) == pytest.approx(2 * len(quarter), abs=2)


def test_classes_are_named_and_not_only_coloured():
    swapped = columns_that_differ(spreads(), spreads(classes=("bad", "good")))
    assert len(swapped) > 20


@pytest.mark.parametrize(("paper", "inks"), [canvas.LIGHT, canvas.DARK])
def test_every_ink_has_the_contrast_that_wcag_asks_of_text(paper, inks):
    def luminance(colour):
        rgb = np.array(ImageColor.getrgb(colour)) / 255
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722]

    for ink in inks:
        darker, lighter = sorted((luminance(paper), luminance(ink)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, ink


def test_a_dark_picture_is_dark():
    assert pixels(spreads(), dark=True).mean() < 100 < pixels(spreads()).mean()


@pytest.mark.parametrize(
    "picture",
    [
        spreads(classes=tuple(map(str, range(300))), rows=9),
        spreads(rows=0),
        spreads(name="Рентабельность 负债率 نسبة\n" * 500),
        bars(*range(2000)),
        bars(float("nan"), float("inf"), 0),
        bars(),
    ],
)
def test_odd_pictures_stay_within_telegrams_limits(picture):
    height, width, _ = pixels(picture).shape
    assert width + height <= 10_000
    assert max(width / height, height / width) <= 20


@given(st.text(max_size=300), st.integers(40, 660))
def test_a_line_never_overflows(text, width):
    assert lettering.line(text, 25, False, width).width <= width + 1


def test_long_names_that_differ_at_the_end_look_different():
    one, other = (lettering.line(f"Loan application {n}", 21, True, 150) for n in (120, 121))
    assert one.tobytes() != other.tobytes()


def test_a_kind_without_a_drawing_is_shown_in_words():
    class Note(Picture, frozen=True):
        words: str

        def describe(self):
            return self.words

    assert columns_that_differ(Note(title="T", words="one"), Note(title="T", words="two")).any()


def test_threads_draw_what_one_thread_does():
    pictures = [spreads(name=f"Ratio {n}") for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(draw.__wrapped__, pictures))
    lettering.line.cache_clear()
    assert together == [draw.__wrapped__(picture) for picture in pictures]
