"""The instructors' pages, at `/dashboard`."""

from aiohttp import web

from bot.web.dashboard import assignments, desk, managing, signing_in, views

ROUTES = (signing_in.routes, views.routes, assignments.routes, desk.routes, managing.routes)


def install(app: web.Application) -> None:
    for routes in ROUTES:
        app.add_routes(routes)
