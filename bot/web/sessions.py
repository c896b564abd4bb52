"""Who a browser is. Its cookie is a random secret, of which the database has only the hash."""

import secrets

from aiohttp import web

from bot.web.limits import LIMITS
from bot.web.pages import HUB
from dialogue.accounts.naming import guest_name
from dialogue.core.context import Person
from storage.database import people
from storage.database.accounts.identities import WEB, sign_out
from storage.database.connection import Session
from storage.database.tables import Identity
from storage.database.tokens import digest_of

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one


def session_key(request: web.Request) -> str:
    return digest_of(request.cookies.get(_cookie_name(request), ""))


async def current_person(request: web.Request, classroom_id: int | None = None) -> Person | None:
    """Whoever is signed in, as a class sees them: by default, the one their chat is in."""
    async with request.app[HUB].database.glance() as session:
        if row := await people.find_person(session, WEB, session_key(request)):
            person, _ = await people.person_in(session, row.id, classroom_id)
            return person
    return None


async def require_person(request: web.Request) -> Person:
    if person := await current_person(request):
        return person
    raise web.HTTPUnauthorized(text="You are signed out.")


async def sign_up(request: web.Request, response: web.StreamResponse) -> Person:
    """Make this browser a new person, in the demo class."""
    hub = request.app[HUB]
    request.app[LIMITS].visitors_by_address.spend(request.remote, hub.clock())
    secret = secrets.token_urlsafe(32)
    async with hub.database.write() as session:
        row = await people.identify(session, WEB, digest_of(secret), "", hub.demo)
        row.name = guest_name(row.id)
    _set_cookie(request, response, secret, COOKIE_SECONDS)
    return Person(id=row.id, name=row.name)


async def sign_in(
    request: web.Request, response: web.StreamResponse, session: Session, person_id: int
) -> None:
    """Make this browser that person, under a new secret, in place of whoever it was."""
    secret = secrets.token_urlsafe(32)
    await sign_out(session, session_key(request))
    session.add(Identity(medium=WEB, key=digest_of(secret), person_id=person_id))
    _set_cookie(request, response, secret, COOKIE_SECONDS)


def drop_cookie(request: web.Request, response: web.StreamResponse) -> None:
    _set_cookie(request, response, "", 0)


def _set_cookie(request: web.Request, response: web.StreamResponse, value: str, age: int) -> None:
    response.set_cookie(
        _cookie_name(request),
        value,
        max_age=age,
        httponly=True,
        samesite="Lax",
        secure=_is_https(request),
    )


def _cookie_name(request: web.Request) -> str:
    # The prefix stops a neighbour, such as a student's page on the same campus domain, setting it.
    return "__Host-rebut" if _is_https(request) else "rebut"


def _is_https(request: web.Request) -> bool:
    return request.app[HUB].site.url.startswith("https:")
