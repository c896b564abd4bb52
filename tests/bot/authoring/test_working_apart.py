import asyncio
import multiprocessing
import os
import sys
from functools import partial

import pytest

from bot.chores import courses as chores
from bot.chores.apart import apart
from bot.services.authoring import progress
from dialogue.authoring.draft import Upload
from dialogue.core.replies import Attachment
from reasoning.errors import InputError
from tests.spreadsheets import as_csv, borrowers, good_or_bad, upload

UPLOAD = Upload(file=Attachment(kind="document", held_by="database", key="", name="loans.csv"))


async def unheeded(share):
    pass


async def test_a_refusal_comes_back_as_one():
    with pytest.raises(InputError, match="not a table"):
        await apart(partial(chores.examine, UPLOAD, b"%PDF", chores.Earlier()), unheeded)


async def test_a_fault_is_not_taken_for_a_refusal_or_an_outage():
    with pytest.raises(RuntimeError, match="TypeError"):
        await apart(os.getpid, unheeded)


async def test_a_process_that_dies_is_reported():
    with pytest.raises(InputError, match="cut short"):
        await apart(sys.exit, unheeded)


async def test_stopping_ends_the_process(credit):
    started = []

    async def stop(share):
        started.extend(multiprocessing.active_children())
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await apart(partial(chores.prepare, credit, None), stop)
    started[0].join()
    assert started[0].exitcode < 0


async def test_slow_work_shows_its_progress_in_one_message(school, monkeypatch):
    prof = await school.instructor()
    await upload(prof, "loans.csv", as_csv(borrowers()))
    monkeypatch.setattr(progress, "FIRST_NOTE_SECONDS", 0)
    monkeypatch.setattr(progress, "NEXT_NOTE_SECONDS", 0)
    made = await prof.presses("Make the course")
    assert "Learning from the cases…\n█████░░░░░" in made
    assert len({row.slot for row in made.rows[:-1]}) == 1


async def test_each_of_a_studios_chores_can_cross_to_another_process(school):
    prof = await school.instructor()
    await upload(prof, "loans.csv", as_csv(good_or_bad(borrowers())))
    await prof.presses("Make the course")
    await prof.says("burden = debt / income")
    assert "the accuracy of my rules" in await prof.presses("Define it later")
    await prof.presses("Course menu")
    assert "Check of Loans" in await prof.presses("Check it")
    assert (await prof.presses("Download")).replies[-1].attachment.name == "loans.zip"
