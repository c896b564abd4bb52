"""The pages that only show."""

from collections.abc import Callable
from typing import cast, get_args

from aiohttp import web

from bot.exports.downloads import file_name, table_file
from bot.web.dashboard.access import CLASS, Visit, id_in_path, not_found, of_class
from bot.web.pages import download
from dialogue.desk.threads import has_desk
from dialogue.exam.instructing import describe
from dialogue.exam.state import ExamRules
from dialogue.reports.commands import Table
from dialogue.reports.path import path_of
from dialogue.reports.report import StudentReport
from dialogue.reports.standing import SlipKind
from dialogue.teaching.identity import answers_to
from dialogue.times import ClassZone
from storage.database.reports import reading

routes = web.RouteTableDef()

STUDENT = f"{CLASS}/students/{id_in_path('student')}"
GLANCE = 5
MOST_SLIPS = 15
STEPS_A_PAGE = 120

ORDERS: dict[str, Callable[[StudentReport], float]] = {
    "name": lambda student: 0,
    "least mastered": lambda student: student.mastered,
    "fewest cases": lambda student: len(student.standing.accepted),
    "latest at work": lambda student: -(student.standing.last_active or 0),
}


@routes.get(CLASS)
@of_class
async def overview(visit: Visit) -> web.Response:
    async with visit.hub.database.read() as session:
        false = await reading.commonest(session, visit.classroom.id, "false", GLANCE)
    report = await visit.report()
    latest = sorted(report.students, key=ORDERS["latest at work"])[:GLANCE]
    return await visit.show(
        "overview",
        report=report,
        false_reasons=false,
        latest=latest,
        glance=GLANCE,
        has_desk=has_desk(visit.classroom),
    )


@routes.get(f"{CLASS}/students")
@of_class
async def students(visit: Visit) -> web.Response:
    report, query = await visit.report(), visit.request.query
    groups = {
        "all": report.students,
        "stuck": report.stuck,
        "absent": report.absent,
        "removed": [student for student in report.everyone if student.removed],
    }
    found = groups.get(query.get("show", ""), report.students)
    if search := query.get("q"):
        found = [s for s in found if answers_to(search, s.name, s.number)]
    found = sorted(found, key=ORDERS.get(query.get("sort", ""), ORDERS["name"]))
    return await visit.show("students", report=report, groups=groups, found=found, orders=ORDERS)


async def student_page(visit: Visit) -> web.Response:
    report, person_id = await visit.report(), visit.id_of("student")
    student = next((each for each in report.everyone if each.id == person_id), None)
    if student is None:
        return not_found()
    before = visit.number_in_query("before")
    async with visit.hub.database.read() as session:
        page = await reading.path_page(session, visit.classroom.id, person_id, before, STEPS_A_PAGE)
    path = path_of(page.facts, report.words)
    return await visit.show(
        "student", report=report, student=student, path=path, earlier=page.earlier
    )


routes.get(STUDENT)(of_class(student_page))


@routes.get(f"{CLASS}/mastery")
@of_class
async def mastery(visit: Visit) -> web.Response:
    return await visit.show("mastery", report=await visit.report())


@routes.get(f"{CLASS}/mistakes")
@of_class
async def mistakes(visit: Visit) -> web.Response:
    async with visit.hub.database.read() as session:
        slips = {
            kind: await reading.commonest(session, visit.classroom.id, kind, MOST_SLIPS)
            for kind in get_args(SlipKind)
        }
    return await visit.show("mistakes", slips=slips)


@routes.get(f"{CLASS}/exam")
@of_class
async def exam(visit: Visit) -> web.Response:
    rules = describe(visit.classroom.setting(ExamRules), visit.classroom.setting(ClassZone))
    report = await visit.report()
    sat = [student for student in report.students if student.exam.attempts or student.exam.pretest]
    return await visit.show("exam", report=report, sat=sat, rules=rules)


@routes.get(f"{CLASS}/{{table:{'|'.join(get_args(Table))}}}.csv")
@of_class
async def table(visit: Visit) -> web.Response:
    chosen = cast(Table, visit.request.match_info["table"])
    async with visit.hub.database.read() as session:
        data = await table_file(
            session, chosen, visit.classroom, visit.course, visit.syllabus, visit.hub.clock()
        )
    return download(data, file_name(visit.classroom, chosen), "text/csv")
