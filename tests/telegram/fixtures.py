"""Import the ones a test module uses: `from tests.telegram.fixtures import telegram`."""

from io import BytesIO

import pytest
from PIL import Image


@pytest.fixture
async def telegram(school, monkeypatch, request):
    """A `Stepped` stand-in. Pictures are blank unless the test also asks for `real_pictures`."""
    from tests.telegram.bots import Stepped

    if "real_pictures" not in request.fixturenames:
        monkeypatch.setattr("bot.telegram.files.draw", blank_picture)
    async with Stepped(school).running() as stand_in:
        yield stand_in


@pytest.fixture
def real_pictures():
    """Has `telegram` draw its pictures, which takes most of a transcript's time."""


@pytest.fixture
async def served_telegram(hub):
    """A `Served` stand-in, with the flood limits lifted and as yet no server."""
    from tests.telegram.bots import Served

    async with Served(hub).running() as stand_in:
        yield stand_in


def blank_picture(picture):
    """A PNG, followed by the picture's title so that a test can tell which it is."""
    png = BytesIO()
    Image.new("L", (8, 8)).save(png, "PNG")
    return png.getvalue() + picture.title.encode()
