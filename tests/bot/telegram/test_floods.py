import pytest

from dialogue.basics.fallbacks import TOO_FAST
from dialogue.core.events import Pressed, Said

BURST = 5


@pytest.fixture
async def gated(telegram, monkeypatch):
    monkeypatch.setattr("bot.telegram.floods.BURST", BURST)
    await telegram.restart()
    return telegram


async def test_a_flood_is_refused_once_and_only_for_its_sender_and_for_a_while(gated, script):
    ana, bo = gated.user("Ana"), gated.user("Bo")
    for number in range(3 * BURST):
        await ana.says(str(number))
    await bo.says("mine")
    await gated.wait(60)
    await ana.says("later")
    assert script.events == [
        *(Said(text=str(number)) for number in range(BURST)),
        Pressed(action="refused", argument=TOO_FAST),
        Said(text="mine"),
        Said(text="later"),
    ]


async def test_a_message_that_comes_again_through_an_outage_is_no_flood(gated, script, monkeypatch):
    async def unreachable(*_):
        raise ConnectionError

    gated.user().says("hello")
    with monkeypatch.context() as outage:
        outage.setattr("storage.database.inbox.is_first_arrival", unreachable)
        for _ in range(2 * BURST):
            with pytest.raises(ConnectionError):
                await gated.receive()
    await gated.settle()
    assert script.events == [Said(text="hello")]
