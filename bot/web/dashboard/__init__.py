"""The instructors' pages, at `/dashboard`."""

from aiohttp import web

from bot.web.dashboard import access, assignments, desk, managing, signing_in, views
from bot.web.dashboard.outlines import Outlines

ROUTES = (signing_in.routes, views.routes, assignments.routes, desk.routes, managing.routes)


def install(app: web.Application) -> None:
    app[access.OUTLINES] = Outlines()
    for routes in ROUTES:
        app.add_routes(routes)
