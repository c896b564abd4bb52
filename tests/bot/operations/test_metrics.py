import asyncio
import logging

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.operations.metrics import serving_metrics
from bot.runtime.hub import private_letter
from bot.server import running
from dialogue.core.events import Said
from reasoning.errors import InputError
from storage.database.tables import Letter, Message


@pytest.fixture
async def scrape(hub, unused_tcp_port):
    async def samples():
        async with client.get(f"http://127.0.0.1:{unused_tcp_port}/metrics") as response:
            families = text_string_to_metric_families(await response.text())
        return {
            " ".join([sample.name.removeprefix("rebut_"), *sample.labels.values()]): sample.value
            for family in families
            for sample in family.samples
        }

    hub.settings = hub.settings.model_copy(update={"metrics_port": unused_tcp_port})
    async with aiohttp.ClientSession() as client:
        yield samples


@pytest.mark.both_databases
async def test_the_backlog_and_its_age(school, hub, scrape, monkeypatch):
    where = {"medium": "telegram", "chat": "1", "conversation": "person:1"}
    async with hub.database.write() as session:
        session.add_all(Letter(conversation="a", due=due) for due in (0, 0, None, school.now + 99))
        for status, age in (("pending", 5), ("pending", 1), ("failed", 70), ("sent", 80)):
            session.add(Message(**where, status=status, at=school.now - age))
    async with serving_metrics(hub):
        before = await scrape()
        school.now += 30
        logging.getLogger("bot.telegram.outbox").warning("Sending failed")
        expected = {
            "database_up": 1,
            "inbox_letters": 2,
            "inbox_age_seconds": 30,
            "letters_set_aside": 1,
            "outbox_messages": 2,
            "outbox_age_seconds": 35,
            "undelivered_messages": 1,
            "problems_total telegram": before.get("problems_total telegram", 0) + 1,
        }
        assert expected.items() <= (await scrape()).items()

        monkeypatch.setattr(hub.database, "read", lambda: 1 / 0)
        assert (await scrape())["database_up"] == 0


async def test_a_server_times_its_turns_and_keeps_its_metrics_off_the_site(school, hub, scrape):
    ana, turns = await school.visitor(), "turn_seconds_count person"
    async with asyncio.timeout(60), running(hub), aiohttp.ClientSession() as browser:
        before = (await scrape()).get(turns, 0)
        async with hub.receiving() as session:
            session.add(private_letter(ana.id, Said(text="/help"), ana.address))
        while (now := (await scrape()).get(turns, 0)) == before:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        assert now == before + 1
        assert (await browser.get(f"{hub.site.url}/metrics")).status == 404
        with pytest.raises(InputError, match="REBUT_METRICS_PORT"):
            async with serving_metrics(hub):
                pass
