"""Ways in and out. Opening a link only shows a page; pressing its button is what acts."""

from aiohttp import web

from bot.runtime.hub import private_letter
from bot.runtime.work import bell_of
from bot.web.chat import spend_message
from bot.web.pages import HUB, page, see_other
from bot.web.sessions import current_person, drop_cookie, session_key, sign_up
from dialogue.accounts.naming import clean_name, is_guest
from dialogue.core.context import Person
from dialogue.core.events import Said
from reasoning.errors import InputError
from storage.database import classes
from storage.database.accounts import identities
from storage.database.accounts.identities import web_chat
from storage.database.tables import ClassRow

routes = web.RouteTableDef()

START = r"/start/{code:[A-Za-z0-9_-]{1,128}}"


@routes.get("/")
async def chat_page(request: web.Request) -> web.Response:
    return page("chat.html", signed_in=bool(await current_person(request)))


@routes.post("/chat/visit")
async def visit(request: web.Request) -> web.Response:
    response = web.Response(status=204)
    if not await current_person(request):
        await _send_start(request, await sign_up(request, response), "")
    return response


@routes.get(START)
async def invitation(request: web.Request) -> web.Response:
    return _invitation(request, await current_person(request), await _class_invited_to(request))


@routes.post(START)
async def accept_invitation(request: web.Request) -> web.Response:
    person, classroom = await current_person(request), await _class_invited_to(request)
    if _is_dead(request, classroom):
        return _invitation(request, person, classroom)
    name = None
    if classroom and _needs_name(person):
        try:
            name = clean_name(str((await request.post()).get("name", "")))
        except InputError as error:
            return _invitation(request, person, classroom, str(error))
    response = see_other("/")
    person = person or await sign_up(request, response)
    await _send_start(request, person, request.match_info["code"], name)
    return response


@routes.get("/account")
async def account(request: web.Request) -> web.Response:
    person = await current_person(request)
    if person is None:
        return page("signed_out.html")
    async with request.app[HUB].database.read() as session:
        media = await identities.media_of(session, person.id)
    media.remove(identities.WEB)
    return page("account.html", person=person, elsewhere=media)


@routes.post("/account/{whom:sign-out|sign-out-others}")
async def sign_out(request: web.Request) -> web.Response:
    hub, response = request.app[HUB], see_other("/account")
    if person := await current_person(request):
        async with hub.database.write() as session:
            if request.match_info["whom"] == "sign-out":
                await identities.sign_out(session, session_key(request))
                drop_cookie(request, response)
            else:
                await identities.sign_out_others(session, person.id, session_key(request))
        hub.bells.ring(bell_of(web_chat(person.id)))
    return response


def _invitation(
    request: web.Request, person: Person | None, classroom: ClassRow | None, problem: str = ""
) -> web.Response:
    if _is_dead(request, classroom):
        return page("dead_link.html", status=404)
    return page(
        "invitation.html",
        status=400 if problem else 200,
        classroom=classroom,
        person=person,
        needs_name=_needs_name(person),
        problem=problem,
    )


def _is_dead(request: web.Request, classroom: ClassRow | None) -> bool:
    """A code with a prefix is some feature's, which will judge it in the chat."""
    return classroom is None and "_" not in request.match_info["code"]


def _needs_name(person: Person | None) -> bool:
    return person is None or is_guest(person.id, person.name)


async def _class_invited_to(request: web.Request) -> ClassRow | None:
    async with request.app[HUB].database.read() as session:
        return await classes.find_class(session, join_code=request.match_info["code"].lower())


async def _send_start(
    request: web.Request, person: Person, code: str, name: str | None = None
) -> None:
    spend_message(request, person)
    async with request.app[HUB].receiving() as session:
        if name:
            await identities.rename(session, person.id, name)
        session.add(private_letter(person.id, Said(text=f"/start {code}"), web_chat(person.id)))
