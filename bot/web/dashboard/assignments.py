"""Setting assignments, and who has done them."""

from aiohttp import web

from bot.web.dashboard.access import CLASS, Visit, form_on, id_in_path, not_found, of_class
from bot.web.dashboard.managing import require_running
from dialogue.core.effects import ChangeSetting
from dialogue.teaching.assigning import Assign, Unassign
from dialogue.teaching.goals import Goal, goal_of_cases, read_deadline
from dialogue.times import ClassZone, zone_named
from reasoning.errors import InputError
from storage.database import people
from storage.database.reports import reading

routes = web.RouteTableDef()

ASSIGNMENTS = f"{CLASS}/assignments"
ASSIGNMENT = f"{ASSIGNMENTS}/{id_in_path('assignment')}"


async def assignments_page(visit: Visit) -> web.Response:
    async with visit.hub.database.read() as session:
        given = await reading.homework(session, visit.classroom.id)
        students = await people.members(session, visit.classroom.id)
    return await visit.show("assignments", given=given, students=students)


routes.get(ASSIGNMENTS)(of_class(assignments_page))


@routes.get(ASSIGNMENT)
@of_class
async def assignment_page(visit: Visit) -> web.Response:
    async with visit.hub.database.read() as session:
        given = await reading.homework(session, visit.classroom.id, visit.id_of("assignment"))
    if not given:
        return not_found()
    (homework,) = given
    report = await visit.report()
    behind_first = sorted(report.students, key=lambda student: student.id in homework.completed)
    return await visit.show("assignment", homework=homework, students=behind_first)


@routes.post(ASSIGNMENTS)
@form_on(assignments_page)
async def assign(visit: Visit) -> web.Response:
    require_running(visit)
    zone = visit.classroom.setting(ClassZone)
    if not zone.name:
        zone = zone_named(visit.typed("zone"))
    due_at = read_deadline(visit.typed("due").replace("T", " "), zone, visit.hub.clock())
    await visit.do(ChangeSetting(zone), Assign(_goal(visit, due_at)))
    return visit.go_to("/assignments?done=assigned")


def _goal(visit: Visit, due_at: float) -> Goal:
    syllabus = visit.syllabus
    concepts = tuple(c for c in syllabus.concepts if c in visit.form.get("concept", ()))
    if bool(concepts) == bool(visit.typed("cases")):
        raise InputError("Give either a number of cases, or concepts to master.")
    if concepts:
        return Goal(concepts=concepts, due_at=due_at)
    return goal_of_cases(visit.number("cases"), due_at, syllabus, visit.words)


@routes.post(f"{ASSIGNMENT}/withdraw")
@form_on(assignments_page)
async def withdraw(visit: Visit) -> web.Response:
    await visit.do(Unassign(visit.id_of("assignment")))
    return visit.go_to("/assignments?done=saved")
