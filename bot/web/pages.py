"""Rendering templates. Everything put into one is escaped."""

import re
from typing import Any
from urllib.parse import quote

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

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


def _with_meters(text: str) -> Markup:
    """A bar typed in block characters, which a screen reader would spell out, as a real one."""

    def meter(bar: re.Match[str]) -> str:
        filled, whole = bar[0].count("█"), len(bar[0])
        return f'<progress aria-hidden="true" value="{filled}" max="{whole}"></progress>'

    return Markup(re.sub("[█░]{5,}", meter, escape(text)))


TEMPLATES.filters["with_meters"] = _with_meters


def page(template: str, *, status: int = 200, **values: Any) -> web.Response:
    html = TEMPLATES.get_template(template).render(values)
    return web.Response(text=html, status=status, content_type="text/html")


def download(data: bytes, name: str, content_type: str) -> web.Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return web.Response(
        body=data, content_type=content_type, headers={"Content-Disposition": disposition}
    )


def see_other(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})
