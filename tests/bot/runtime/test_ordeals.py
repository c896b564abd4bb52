"""A few rounds of what `benchmarks.faults` does at length."""

import sys
from functools import partial

import pytest

from storage.courses.folder import load_course
from tests.samples import DEMO_COURSE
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
