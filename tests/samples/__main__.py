import asyncio
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.runtime.hub import open_hub
from bot.settings import Settings
from reasoning.authoring.plan import Choices
from reasoning.authoring.proposal import make_course, propose
from reasoning.course.spec import FORMAT as COURSE_FORMAT
from reasoning.writing.model import FORMAT as MODEL_FORMAT
from reasoning.writing.training import train
from storage.courses.folder import save_course
from storage.database.backup.writing import write_backup
from storage.database.migrations import formats
from storage.sheets import parse_sheet
from storage.writing.corpus import graded_texts
from storage.writing.models import save_model
from tests.samples import DEMO_COURSE, KEPT
from tests.samples.term import run_a_term
from tests.spreadsheets import as_csv, borrowers, good_or_bad
from tests.transcript import School
from tests.writing_samples import graded_table


async def keep_database(file):
    with TemporaryDirectory() as scratch, patch("bot.runtime.hub.DEMO_COURSE", DEMO_COURSE):
        async with open_hub(Settings(database_url=f"sqlite:///{scratch}/rebut.db")) as hub:
            await run_a_term(School(hub))
            with file.open("w", encoding="utf-8") as out:
                await write_backup(hub.database, out)


def keep_course(folder):
    table = parse_sheet(as_csv(good_or_bad(borrowers())), "loans.csv")
    save_course(make_course(table, propose(table, Choices(title="Loans"))), folder)


def keep_writing_model(file):
    model = train(graded_texts(parse_sheet(graded_table(), "graded.tsv")), ())
    save_model(model, file)


for name, keep in {
    f"database-{formats()[-1]}.jsonl": lambda file: asyncio.run(keep_database(file)),
    f"course-{COURSE_FORMAT}": keep_course,
    f"writing-model-{MODEL_FORMAT}.json": keep_writing_model,
}.items():
    if not (KEPT / name).exists():
        keep(KEPT / name)
