import asyncio
from contextvars import Context

import pytest
from sqlmodel import delete, func, select, update

from bot.runtime.hub import open_database
from dialogue.arguing.facts import ArgumentSent, CaseClosed, CaseOpened, Misread, Unread
from dialogue.durations import DAY
from dialogue.reports.concerns import concerns
from dialogue.reports.standing import StudentStanding
from dialogue.wording import Wording
from reasoning.reasons import Reason
from storage.database import people
from storage.database.accounts import merging
from storage.database.reports import reading, recounting
from storage.database.reports.tables import SlipRow, StandingRow
from storage.database.tables import PersonRow, RecordRow

OPENED = CaseOpened(case="7")
DISOWNED = Misread(case="7", text="My  WORDS")


def argued(quality=None, case="7", **faults):
    return ArgumentSent(
        case=case, text="My  WORDS", reasons=(), quality=quality, potential=0.98, **faults
    )


def false(op=">", value=1.0):
    return argued(false_reasons=(Reason("debt", op, value),))


def closed(outcome="accepted", quality=0.95, case="7", **hinted):
    rest = {"reasons": (), "working": (), "potential": 0.98, "repeat": False}
    return CaseClosed(case=case, outcome=outcome, quality=quality, hinted=hinted, **rest)


@pytest.mark.parametrize(
    ("facts", "days_later", "expected"),
    [
        ([], 1, []),
        ([OPENED], 2, ["Not started"]),
        ([OPENED, argued(0.6), argued(0.7), argued(0.8), argued(0.9)], 6, []),
        ([OPENED, argued(0.6)], 7, ["Gone quiet"]),
        ([OPENED, *[argued(0.6)] * 4], 0, ["Stuck"]),
        ([OPENED, *[argued(0.6)] * 4, argued(0.9)], 0, []),
        ([OPENED, *[argued(0.97)] * 5], 0, []),
        ([OPENED, false(), closed("skipped")] * 3, 0, ["False reasons", "Giving up"]),
        ([OPENED, *[false(), DISOWNED] * 3], 0, []),
        (
            [OPENED, *[false(), Misread(case="7", text="a later message")] * 3],
            0,
            ["Stuck", "False reasons"],
        ),
        ([OPENED, *[argued(0.6, case="a group's")] * 4], 0, []),
        ([OPENED, Unread(case="7", text="…", in_a_row=2)], 0, ["Not understood"]),
        ([OPENED, closed("skipped")] * 4, 0, []),
        ([closed("gave_up")] * 2, 0, ["Giving up"]),
        ([closed("gave_up")] * 2 + [closed()] * 3, 0, []),
        ([closed(quality=0.6)] * 3, 0, ["Settling"]),
        ([closed(debt=1)] * 4, 0, ["Leans on hints"]),
    ],
)
def test_signs_of_trouble(credit, facts, days_later, expected):
    standing = StudentStanding()
    for fact in facts:
        standing.take_in(fact, at=1)
    found = concerns(standing, 1, 1 + days_later * DAY, Wording(credit))
    assert [concern.label for concern in found] == expected


@pytest.fixture
async def finance(school, credit):
    return await school.classroom(credit)


async def record(school, classroom, chat, *facts):
    async with school.hub.database.write() as session:
        add_records(session, school, classroom, chat, *facts)


def add_records(session, school, classroom, chat, *facts):
    place = {"classroom_id": classroom.id, "course_version": classroom.course_version}
    for fact in facts:
        school.now += 1
        stored = {"kind": fact.stored_as, "data": fact.model_dump(mode="json")}
        session.add(RecordRow(**place, **stored, person_id=chat.id, at=school.now))


@pytest.mark.both_databases
async def test_slips_rank_by_students_and_spare_the_misread(school, finance):
    ana, bo = [await school.student(finance, name) for name in ("Ana", "Bo")]
    disowned = false("<"), DISOWNED
    await record(school, finance, ana, false(">", 2.0), *[false("low", None)] * 3)
    await record(school, finance, bo, false(">=", 3.0), *disowned)
    await record(school, finance, await school.instructor(finance), false("<"))

    words = Wording((await school.hub.subjects.get(finance.course_version)).course)
    async with school.hub.database.read() as session:
        found = await reading.commonest(session, finance.id, "false", 5)
        found += await reading.commonest(session, finance.id, "misread", 5)
    assert [(each.worded(words), each.students, each.times) for each in found] == [
        ("High debt", 2, 2),
        ("Low debt", 1, 3),
        ("my words", 1, 1),
    ]


@pytest.mark.both_databases
async def test_summaries_survive_a_merge_and_equal_a_rebuild(school, finance):
    ana, twin = [await school.student(finance, name) for name in ("Ana", "Ana's laptop")]
    await record(school, finance, ana, OPENED, false(), closed(quality=0.9), closed(quality=0.5))
    await record(school, finance, twin, false(), DISOWNED, closed(case="8"))
    async with school.hub.database.write() as session:
        rows = [await session.get_one(PersonRow, chat.id) for chat in (ana, twin)]
        await merging.merge(session, *rows, school.hub.demo)

    async def summarised():
        async with school.hub.database.read() as session:
            standing = StudentStanding.of(await session.exec(select(StandingRow.standing)))
            slips = await session.exec(select(SlipRow.person_id, SlipRow.record_id, SlipRow.phrase))
            return standing.arguments, standing.accepted, standing.last_active, sorted(slips)

    assert (await summarised())[:2] == (2, {"7": 0.9, "8": 0.95})
    await record(school, finance, ana, false())
    kept = await summarised()
    assert kept[0] == 3
    await spoil(school)
    assert await recounting.recount(school.hub.database, finance.id) == 1
    assert await summarised() == kept


def meanwhile(work):
    """As another process would: not on the event loop of the transaction that is open here."""
    return asyncio.create_task(work, context=Context())


async def spoil(school):
    async with school.hub.database.write() as session:
        await session.exec(update(StandingRow).values(standing='{"arguments": 99}'))
        await session.exec(update(SlipRow).values(phrase="spoilt"))


async def arguments_and_slips(school):
    async with school.hub.database.read() as session:
        stored = await session.exec(select(StandingRow.standing).order_by(StandingRow.person_id))
        slips = (
            select(func.count(SlipRow.id)).group_by(SlipRow.person_id).order_by(SlipRow.person_id)
        )
        arguments = [StudentStanding.of([each]).arguments for each in stored]
        return arguments, list(await session.exec(slips))


@pytest.mark.both_databases
async def test_a_recount_locks_nothing_while_the_summaries_are_right(school, finance):
    ana = await school.student(finance)
    await record(school, finance, ana, OPENED, false(), false("<"), DISOWNED, closed())
    async with school.hub.database.write() as session, asyncio.timeout(10):
        await people.lock_person(session, ana.id)
        assert await recounting.recount(school.hub.database, finance.id) == 0


@pytest.mark.both_databases
@pytest.mark.parametrize("damage", [delete(StandingRow), update(StandingRow).values(standing="?")])
async def test_a_recount_mends_a_lost_or_unreadable_standing(school, finance, damage):
    await record(school, finance, await school.student(finance), false(), false())
    async with school.hub.database.write() as session:
        await session.exec(damage)
    assert await recounting.recount(school.hub.database, finance.id) == 1
    assert await arguments_and_slips(school) == ([2], [2])


@pytest.mark.both_databases
async def test_turns_during_a_recount_count_once(school, finance, settings, monkeypatch):
    """Whenever the recount has just read someone's records, both students send an argument."""
    students = [await school.student(finance, name) for name in ("Ana", "Bo")]
    for student in students:
        await record(school, finance, student, false())
    await spoil(school)
    turns, read = [], recounting._from_records

    async def overtaken(session, whose):
        counted = await read(session, whose)
        turns.extend(meanwhile(record(school, finance, s, false())) for s in students)
        await asyncio.wait(turns, timeout=0.1)  # some have to wait for the recount
        return counted

    monkeypatch.setattr(recounting, "_from_records", overtaken)
    async with open_database(settings) as command_lines:
        assert await recounting.recount(command_lines, finance.id) == 2
    await asyncio.gather(*turns)
    each = [1 + len(turns) // 2] * 2
    assert await arguments_and_slips(school) == (each, each)


@pytest.mark.both_databases
async def test_a_recount_waits_for_a_turn_that_has_yet_to_commit(school, finance, settings):
    ana = await school.student(finance)
    await record(school, finance, ana, false())
    await spoil(school)
    async with open_database(settings) as command_lines:
        async with school.hub.database.write() as session:
            add_records(session, school, finance, ana, false())
            await session.flush()
            recount = meanwhile(recounting.recount(command_lines, finance.id))
            await asyncio.wait([recount], timeout=0.2)
        await recount
    assert await arguments_and_slips(school) == ([2], [2])


async def test_a_report_names_each_student_in_a_message_of_their_own(school, finance):
    prof, ana = await school.instructor(finance), await school.student(finance)
    await record(school, finance, ana, OPENED, false(), false(), false())
    report = await prof.says("/report")
    assert "3 arguments, 0 cases accepted." in report
    assert "High debt: 1 student" in report
    assert "3 tries on Company 7" in report
    assert [row.person_id for row in report.rows if "Ana" in str(row.content)] == [ana.id]
