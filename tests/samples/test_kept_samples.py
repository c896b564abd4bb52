from functools import partial

import pytest
from sqlmodel import select

from bot.runtime.hub import open_hub
from bot.settings import Settings
from dialogue.core.effects import Fact
from dialogue.core.events import Event
from dialogue.core.replies import Reply
from dialogue.core.values import Part, Setting
from reasoning.course.spec import FORMAT as COURSE_FORMAT
from reasoning.writing.features import Measured
from reasoning.writing.grading import estimate
from reasoning.writing.model import FORMAT as MODEL_FORMAT
from reasoning.writing.prose import read
from storage.courses.folder import load_course
from storage.database import tables
from storage.database.backup.reading import read_backup
from storage.database.connection import Database
from storage.database.migrations import formats
from storage.writing.models import load_model
from tests.samples import DEMO_COURSE, KEPT
from tests.samples.term import CLASS, argue, run_a_term
from tests.transcript import School
from tests.writing_samples import POINTS, TOPIC


@pytest.mark.parametrize("backend", ["postgresql"])
async def test_every_major_feature_works_on_postgresql(school):
    await run_a_term(school)


@pytest.mark.both_databases
@pytest.mark.parametrize("version", formats())
async def test_a_kept_database_opens_and_its_class_carries_on(
    version, empty_database, monkeypatch, caplog
):
    monkeypatch.setattr("bot.runtime.hub.DEMO_COURSE", DEMO_COURSE)
    database = Database(empty_database)
    async with database.opened():
        with (KEPT / f"database-{version}.jsonl").open(encoding="utf-8") as lines:
            await read_backup(database, lines)
    async with open_hub(Settings(database_url=empty_database)) as hub:
        await load_everything(hub)
        school = School(hub)
        await school.wait(3600)
        ana, bo, prof = [await school.visitor(name) for name in ("Ana", "Bo", "Prof")]
        for chat in (ana, bo, prof):
            await chat.hears()
        assert "Accepted" in await ana.presses("Accept")  # a button from before
        await argue(ana, await ana.says("/next"))
        assert "BAD" in (await bo.presses("GOOD")).buttons
        assert CLASS in await prof.says("/report")
        assert "Loans" in str(await prof.says("/courses"))
        await school.wait(7 * 24 * 3600)
        assert "an assignment is due" in await prof.hears()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def rows_of(hub, table):
    async with hub.database.read() as session:
        rows = (await session.exec(select(table))).all()
    assert rows, f"the sample has no {table.__name__}"
    return rows


async def load_everything(hub):
    every = partial(rows_of, hub)
    for row in await every(tables.ConversationRow):
        for name, part in row.state.items():
            Part.load(part | {"is": name})
    for row in await every(tables.ClassRow):
        for name, setting in row.settings.items():
            Setting.load(setting | {"is": name})
    for row in await every(tables.Letter):
        Event.load(row.event)
    for row in await every(tables.RecordRow):
        Fact.load(row.data | {"is": row.kind})
    for row in await every(tables.Message):
        if row.kind == "reply":
            Reply.model_validate(row.content).as_text()
    for row in await every(tables.CourseVersion):
        assert (await hub.subjects.get(row.id)).course.spec.title == row.title


@pytest.mark.parametrize("version", range(1, COURSE_FORMAT + 1))
def test_a_kept_course_folder_opens(version):
    course = load_course(KEPT / f"course-{version}")
    assert course.spec.title == "Loans"
    assert len(course.practice) + len(course.exam) == 90
    assert {"Debt", "Income"} <= set(course.cases.attributes)


@pytest.mark.parametrize("version", range(1, MODEL_FORMAT + 1))
def test_a_kept_writing_model_still_prefers_more_points(version):
    model = load_model(KEPT / f"writing-model-{version}.json")
    few, many = (
        estimate(model, Measured(read(topic=TOPIC, text=" ".join(POINTS[:count])))).score
        for count in (2, 6)
    )
    assert few < many
