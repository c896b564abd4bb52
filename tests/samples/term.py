"""A short term of fictional students, with a conversation through each major feature."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from storage.database import classes
from storage.writing.models import BUNDLED
from tests.players import case_in
from tests.spreadsheets import as_csv, borrowers, good_or_bad, upload
from tests.telegram.bots import Stepped
from tests.telegram.fixtures import blank_picture
from tests.writing_samples import STRONG, TOPIC

CLASS = "Lending"


async def run_a_term(school):
    """Leaves Ana in the middle of a case, Bo in the exam, and timers and a question waiting."""
    async with _around(school) as telegram:
        prof = await school.instructor()
        classroom = await _found_a_class(school, prof)
        await _set_work(prof)
        ana, bo = [await school.student(classroom, name) for name in ("Ana", "Bo")]
        await _write(ana, prof)
        await _ask(telegram, classroom, ana, bo)
        await _sit(bo)
        await _practise_together(telegram, classroom)
        await argue(ana, await ana.says("/next"))
        assert "Accepted" in await ana.presses("Accept")
        assert "Ana" in str(await prof.says("/students"))
        assert CLASS in await prof.says("/report")
        assert (await prof.says("/export")).replies
        assert "/start/" in await ana.says("/link")
        await argue(ana, await ana.says("/next"))
        await telegram.settle()


async def argue(student, opening):
    assert case_in(opening), opening
    assert "Quality" in await student.says(_argument("is BAD" in opening))


def _argument(is_bad):
    return "bad as debt is high" if is_bad else "good as debt is low"


@asynccontextmanager
async def _around(school):
    async def in_this_process(work, on_progress):
        return work(lambda share: None)

    with (
        patch("bot.services.authoring.progress.apart", in_this_process),
        patch("bot.services.desk.matching.background_model", lambda folder: _Model()),
        patch("bot.telegram.files.draw", blank_picture),
    ):
        async with Stepped(school).running() as telegram:
            yield telegram


class _Model:
    async def wait(self, patience):
        from tests.dialogue.desk.conftest import BagOfWords

        return BagOfWords()


async def _found_a_class(school, prof):
    assert "Is that right?" in await upload(prof, "loans.csv", as_csv(good_or_bad(borrowers())))
    assert "Your course is ready." in await prof.presses("Make the course")
    await prof.presses("Make a class")
    assert re.search(r"/start/\w+", (await prof.says(CLASS)).text)
    async with school.hub.database.read() as session:
        return await classes.class_named(session, CLASS)


async def _set_work(prof):
    await prof.says("/timezone Oslo")
    await prof.says("/setexam attempts 2; review now")
    assert "Set this" in await prof.says("/assign 1 case by tomorrow")
    await prof.presses("Set it")


async def _write(student, prof):
    await prof.says("/writing")
    await prof.presses("Train on my")
    await upload(prof, "model.json", BUNDLED.read_bytes())
    await student.says(f"/write {TOPIC}")
    assert "Show me why" in (await student.says(STRONG)).buttons
    await student.presses("I'm done")


async def _ask(telegram, classroom, answered, waiting):
    desk = await telegram.link(telegram.group("Lending staff"), classroom, "desk")
    await answered.says("/ask When is the final exam?")
    await waiting.says("/ask May I bring a calculator?")
    await telegram.settle()
    assistant = telegram.user("Dee")
    receipt = await assistant.says("On 12 June.", replying_to=desk.post_with("When is the final"))
    await assistant.presses("Reuse", on=receipt)
    assert "On 12 June." in await answered.hears()


async def _sit(student):
    await student.says("/exam final")
    await student.presses("Start")
    assert "GOOD" in (await student.presses("BAD")).buttons


async def _practise_together(telegram, classroom):
    cy = await telegram.student(classroom, "Cy")
    group = await telegram.link(telegram.group(admins=[cy]), classroom)
    assert (await cy.says("/practice", to=group)).buttons
