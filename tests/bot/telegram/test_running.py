"""The medium left to run by itself, as in a server."""

import asyncio
import logging

import aiohttp
import pytest
from pydantic import SecretStr

from bot.logs import CHATTY, start_logging
from bot.server import running
from bot.telegram.medium import TelegramMedium
from reasoning.errors import InputError
from tests.bot.telegram.replies import say
from tests.telegram.bots import pointed_at
from tests.telegram.standin import TOKEN


@pytest.fixture
def debug_log():
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    yield lambda: start_logging(TOKEN, logging.DEBUG)
    root.handlers, root.level = handlers, level
    for name in CHATTY:
        logging.getLogger(name).setLevel(logging.NOTSET)


async def test_polling_outlasts_faults_and_logs_no_secret(
    served_telegram, hub, script, monkeypatch, debug_log, capsys
):
    telegram, ana = served_telegram, served_telegram.user()
    monkeypatch.setattr("bot.telegram.client.LONGEST_PAUSE", 0.01)
    for method in ("getMe", "getUpdates", "sendMessage", "setMyCommands"):
        telegram.fail(502, method)
        telegram.fail("hang up", method)
    script.will(say("Why?"))
    debug_log()
    async with running(hub):
        assert "Why?" in await ana.says("my own words")
    assert hub.site.telegram_link("code") == "https://t.me/RebutBot?start=code"
    assert "hint" in telegram.menus["all_private_chats"]
    log = capsys.readouterr().err
    assert "trying again" in log
    assert TOKEN.partition(":")[2] not in log
    assert "[token]" not in log


async def test_the_webhook_takes_only_what_carries_its_secret(served_telegram, hub, script):
    telegram, ana = served_telegram, served_telegram.user()
    hub.settings = pointed_at(telegram, hub.settings, telegram_webhook=True)
    script.will(say("Why?"))
    async with running(hub), aiohttp.ClientSession() as session:
        telegram.push(message="undecodable")
        hello = ana.says("hello")
        telegram.repeat(hello)
        assert "Why?" in await hello
        url, _ = telegram.updates.webhook
        for headers in ({}, {"X-Telegram-Bot-Api-Secret-Token": "gueß"}):
            forged = hello.update | {"update_id": 1}
            async with session.post(url, json=forged, headers=headers) as response:
                assert response.status == 403
        await telegram.settle()
    assert len(script.events) == 1


async def test_a_rejected_token_is_explained_and_not_shown(served_telegram, hub):
    wrong = SecretStr("4242:not-the-right-one")
    hub.settings = pointed_at(served_telegram, hub.settings, telegram_token=wrong)
    with pytest.raises(InputError, match="REBUT_TELEGRAM_TOKEN") as refusal:
        await asyncio.wait_for(TelegramMedium(hub).run(), 30)
    assert "not-the-right-one" not in str(refusal.value)
