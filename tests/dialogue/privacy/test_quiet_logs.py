import logging
import re

import aiohttp
import pytest

from bot.logs import start_logging
from bot.server import running
from dialogue.conversations import CONVERSATIONS
from tests.telegram.standin import TOKEN


@pytest.fixture
def debug_log(capsys):
    loggers = [logging.root, *map(logging.getLogger, list(logging.root.manager.loggerDict))]
    handlers, levels = logging.root.handlers[:], [logger.level for logger in loggers]
    yield lambda: start_logging(TOKEN, logging.DEBUG)
    logging.root.handlers = handlers
    for logger, level in zip(loggers, levels, strict=True):
        logger.setLevel(level)


async def test_a_session_full_of_faults_logs_no_token_and_no_text(
    served_telegram, hub, finance, debug_log, capsys, monkeypatch
):
    def step(state, event, context):
        if "crash" in (text := getattr(event, "text", "")):
            raise ValueError(text)
        return real_step(state, event, context)

    telegram, zeb = served_telegram, served_telegram.user("Xylname")
    real_step = CONVERSATIONS["person"].step
    monkeypatch.setattr(CONVERSATIONS["person"], "step", step)
    monkeypatch.setattr("bot.telegram.client.LONGEST_PAUSE", 0.01)
    for method in "getUpdates", "sendMessage":
        telegram.fail(502, method)
        telegram.fail("hang up", method)
    debug_log()
    async with (
        running(hub),
        aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as web,
    ):
        await zeb.says(f"/start {finance.join_code}")
        assert "went wrong" in await zeb.says("xylcrash")
        telegram.push(message={"text": "xylundecodable"})
        telegram.fail(403)
        await zeb.says("/define xylrefused")
        await zeb.uploads("xylfile.txt", b"xylbytes", caption="/ask xylcaption")
        secret = re.search(r"link_(\w+)", (await zeb.says("/link")).text)[1]
        await web.post(f"{hub.site.url}/start/link_{secret}")
        (cookie,) = web.cookie_jar
        for key in "1", "xyl bad key":
            await web.post(f"{hub.site.url}/chat/messages", json={"key": key, "text": "xylcrash"})
        assert (await zeb.says("/mydata")).documents
        await zeb.says("/forget")
        assert "erased" in await zeb.says("erase")

    log = capsys.readouterr().err
    assert all(sign in log for sign in ("trying again", "Set letter", "cannot be delivered"))
    secrets = ["xyl", TOKEN.partition(":")[2], secret, cookie.value, finance.join_code]
    assert [
        line for line in log.splitlines() if any(s.lower() in line.lower() for s in secrets)
    ] == []
