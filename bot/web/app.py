from pathlib import Path

from aiohttp import web
from sqlmodel import select

from bot.runtime.hub import Hub
from bot.web import chat, dashboard, doors, guards, limits, news, transcript
from bot.web.pages import HUB, TEMPLATES
from storage.database.tables import ClassRow


def make_app(hub: Hub) -> web.Application:
    app = web.Application(middlewares=[guards.refuse_other_hosts, guards.refuse_other_sites])
    app[HUB] = hub
    app[limits.LIMITS] = limits.Limits()
    app.on_response_prepare.append(guards.add_security_headers)
    news.install(app)
    dashboard.install(app)
    for routes in (doors.routes, chat.routes, transcript.routes):
        app.add_routes(routes)
    app.router.add_get(guards.PROBE, health)
    app.router.add_static("/static", Path(__file__).parent / "static")
    for name in TEMPLATES.list_templates():  # compiled now, not while a visitor waits
        TEMPLATES.get_template(name)
    return app


async def health(request: web.Request) -> web.Response:
    try:
        async with request.app[HUB].database.read() as session:
            await session.exec(select(ClassRow.id).limit(1))
    except Exception:  # each driver has its own errors, and any of them means "not ready"
        return web.Response(status=503, text="The database is unavailable.")
    return web.Response(text="ok")
