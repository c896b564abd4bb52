"""The join link, announcements, removals and the end of a class."""

from aiohttp import web

from bot.web.dashboard.access import CLASS, Visit, form_on, of_class
from bot.web.dashboard.views import STUDENT, student_page
from dialogue.teaching import announcing
from dialogue.teaching.classes import Archive, ReplaceJoinCode
from dialogue.teaching.students import RemoveStudent, RestoreStudent
from reasoning.errors import InputError

routes = web.RouteTableDef()


async def class_page(visit: Visit) -> web.Response:
    return await visit.show("class", longest=announcing.LONGEST)


routes.get(f"{CLASS}/class")(of_class(class_page))


def require_running(visit: Visit) -> None:
    if visit.classroom.archived:
        raise InputError("This class is archived. Reopen it first.")


@routes.post(f"{CLASS}/class/announce")
@form_on(class_page)
async def announce(visit: Visit) -> web.Response:
    require_running(visit)
    await visit.do(announcing.Announce(visit.typed("text")))
    return visit.go_to("/class?done=announced")


@routes.post(f"{CLASS}/class/replace-link")
@form_on(class_page)
async def replace_link(visit: Visit) -> web.Response:
    await visit.do(ReplaceJoinCode())
    return visit.go_to("/class?done=replaced")


@routes.post(f"{CLASS}/class/{{action:archive|reopen}}")
@form_on(class_page)
async def archive(visit: Visit) -> web.Response:
    await visit.do(Archive(archived=visit.request.match_info["action"] == "archive"))
    return visit.go_to("/class")


@routes.post(f"{STUDENT}/{{action:remove|restore}}")
@form_on(student_page)
async def remove(visit: Visit) -> web.Response:
    order = RemoveStudent if visit.request.match_info["action"] == "remove" else RestoreStudent
    await visit.do(order(visit.id_of("student")))
    return visit.go_to(f"/students/{visit.id_of('student')}")
