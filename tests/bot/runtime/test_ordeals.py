"""A few rounds of what `benchmarks.faults` does at length."""

import re
import sys
from functools import partial

import pytest

from storage.courses.folder import load_course
from tests.samples import DEMO_COURSE
from tests.spreadsheets import as_csv, borrowers, good_or_bad
from tests.telegram.fixtures import served_telegram  # noqa: F401
from tests.telegram.nursery import nursery

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the faults are Linux's")


async def survive(telegram, *ordeals):
    from tests.telegram.ordeals import Trial

    async with nursery() as servers:
        for seed, ordeal in enumerate(ordeals):
            verdict = await Trial(telegram, servers, seed).run(ordeal, load_course(DEMO_COURSE))
            assert verdict.is_sound, (ordeal, verdict)


@pytest.mark.parametrize("backend", ["sqlite"])
async def test_kills_a_moody_telegram_and_a_full_disk_lose_nothing(served_telegram):  # noqa: F811
    from tests.telegram.ordeals import full_disk, kills, moody_telegram

    await survive(
        served_telegram,
        partial(kills, times=2),
        partial(moody_telegram, times=5),
        partial(full_disk, times=1),
    )


@pytest.mark.parametrize("backend", ["postgresql"])
async def test_losing_postgres_or_one_of_its_processes_loses_nothing(served_telegram):  # noqa: F811
    from tests.telegram.ordeals import absent_postgres, several_processes

    await survive(
        served_telegram,
        partial(absent_postgres, times=1),
        partial(several_processes, times=1, processes=2),
    )


@pytest.mark.parametrize("backend", ["postgresql"])
async def test_a_course_uploaded_to_one_process_is_taught_by_another(served_telegram):  # noqa: F811
    telegram = served_telegram
    environment = telegram.environment() | {"REBUT_TELEGRAM_WEBHOOK": "true"}
    prof, ana = await telegram.instructor(), telegram.user("Ana")
    async with nursery() as servers:
        telegram.updates.balancer = lambda: [s.url for s in servers.servers if s.url]
        first = await servers.start(environment)
        await prof.uploads("loans.csv", as_csv(good_or_bad(borrowers())))
        assert "Your course is ready." in await prof.presses("Make the course")

        await servers.start(environment)
        await servers.kill(first)
        await prof.presses("Make a class")
        code = re.search(r"start[=/](\w+)", (await prof.says("Lending")).text)[1]
        await ana.says(f"/start {code}")
        assert "Why?" in await ana.says("/case 1")
        assert "I read: BAD because of debt over 1." in await ana.says("debt is over 1")
