"""Rendering templates. Everything put into one is escaped."""

from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.runtime.hub import Hub

HUB = web.AppKey("hub", Hub)

TEMPLATES = Environment(
    loader=PackageLoader("bot.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def page(template: str, *, status: int = 200, **values: Any) -> web.Response:
    html = TEMPLATES.get_template(template).render(values)
    return web.Response(text=html, status=status, content_type="text/html")


def see_other(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})
