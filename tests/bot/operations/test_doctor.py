"""The doctor, against the Telegram stand-in."""

import pytest
from pydantic import SecretStr
from sqlalchemy import text

from bot.operations.doctor import examine
from storage.database.tables import Letter
from tests.telegram.bots import pointed_at
from tests.telegram.standin import StandIn

HOOKED = {"telegram_webhook": True, "public_url": "https://rebut.example"}
HOOK = "https://rebut.example/telegram/webhook"


@pytest.fixture(autouse=True)
def model(monkeypatch):
    monkeypatch.setattr("bot.operations.doctor.load_embedder", lambda folder: "a model")


@pytest.fixture
async def stand_in():
    async with (server := StandIn()).listening():
        yield server


async def faults(settings):
    return {found.subject: found.text async for found in examine(settings) if not found.is_sound}


@pytest.mark.parametrize(
    ("changes", "at_telegram", "remedy"),
    [
        ({}, {}, None),
        (HOOKED, {"url": HOOK, "last_error_message": "Mended long ago"}, None),
        ({}, {"url": "https://other.example/hook"}, "REBUT_TELEGRAM_WEBHOOK=true"),
        ({"telegram_webhook": True}, {}, "Set REBUT_PUBLIC_URL"),
        (HOOKED | {"public_url": "https://rebut.example:8080"}, {}, "on port 443"),
        (HOOKED, {}, "Start or restart"),
        (HOOKED, {"url": HOOK, "pending_update_count": 3, "last_error_message": "SSL"}, "(SSL)"),
    ],
)
async def test_the_webhook(settings, stand_in, changes, at_telegram, remedy):
    stand_in.updates.webhook_info = at_telegram
    found = await faults(pointed_at(stand_in, settings, **changes))
    assert list(found) == (["Webhook"] if remedy else [])
    assert not remedy or remedy in found["Webhook"]


async def test_a_wrong_token_is_told_from_an_outage_and_not_shown(settings, stand_in):
    found = await faults(pointed_at(stand_in, settings, telegram_token=SecretStr("123:wrong")))
    assert "@BotFather" in found["Token"]
    assert "wrong" not in str(found)
    stand_in.fail(502, method="getMe")
    assert "Cannot reach Telegram" in (await faults(pointed_at(stand_in, settings)))["Token"]


@pytest.mark.both_databases
async def test_the_database(hub, empty_database):
    for settings in [
        hub.settings,
        hub.settings.model_copy(update={"database_url": empty_database}),
    ] * 2:
        assert await faults(settings) == {}
    async with hub.database.write() as session:
        session.add(Letter(conversation="person:1", due=None))
    assert "rebut letters retry" in (await faults(hub.settings))["Database"]
    async with hub.database.write() as session:
        await session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "Upgrade Rebut" in (await faults(hub.settings))["Database"]
