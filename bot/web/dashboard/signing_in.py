"""Opening a sign-in link only shows a page, so a link preview cannot spend it."""

from aiohttp import web

from bot.web.dashboard.access import signed_out
from bot.web.dashboard.formats import FORMATS
from bot.web.pages import HUB, page, see_other
from bot.web.sessions import current_person, sign_in
from storage.database.reports import reading, signing_in

routes = web.RouteTableDef()

LINK = "/dashboard/sign-in/{secret:[A-Za-z0-9]{1,64}}"


@routes.get("/dashboard")
@routes.get("/dashboard/")
async def my_classes(request: web.Request) -> web.Response:
    if (person := await current_person(request)) is None:
        return signed_out()
    async with request.app[HUB].database.read() as session:
        taught = await reading.classes_taught(session, person.id)
    if not (taught or person.is_instructor):
        return signed_out()
    return page("dashboard/classes.html", status=200, person=person, taught=taught, **FORMATS)


@routes.get(LINK)
async def offer(request: web.Request) -> web.Response:
    hub, present = request.app[HUB], await current_person(request)
    async with hub.database.read() as session:
        holder = await signing_in.holder(session, request.match_info["secret"], hub.clock())
        if holder is None:
            return _dead_link()
        displaced = present if present and present.id != holder.id else None
        stranded = displaced and await signing_in.would_lose_work(session, displaced.id)
    return page("dashboard/sign_in.html", holder=holder, displaced=displaced, stranded=stranded)


@routes.post(LINK)
async def accept(request: web.Request) -> web.Response:
    hub = request.app[HUB]
    async with hub.database.write() as session:
        person_id = await signing_in.redeem(session, request.match_info["secret"], hub.clock())
        if person_id is None:
            return _dead_link()
        taught = await reading.classes_taught(session, person_id)
        response = see_other(f"/dashboard/{taught[0].id}" if len(taught) == 1 else "/dashboard")
        await sign_in(request, response, session, person_id)
    return response


def _dead_link() -> web.Response:
    return page("dashboard/signed_out.html", status=404, dead_link=True)
