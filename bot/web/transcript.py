"""What a browser shows: its own chat's messages, pictures and files, and nobody else's."""

import asyncio
from hashlib import sha256
from time import monotonic

from aiohttp import web

from bot.pictures import draw
from bot.runtime.hub import Hub
from bot.web.news import NEWS
from bot.web.pages import HUB, TEMPLATES, download
from bot.web.sessions import require_person, session_key
from dialogue.accounts.naming import is_guest
from dialogue.core.replies import Attachment, Reply
from dialogue.core.values import Json
from dialogue.teaching.common import any_staff
from reasoning.errors import InputError
from storage.database import messages, people
from storage.database.accounts import web_chats
from storage.database.accounts.identities import WEB, web_chat
from storage.database.tables import ClassRow, Message

HISTORY = 200
HOLD_SECONDS = 25  # under the half minute after which some proxies give up
# Telegram re-encodes these. Any other file is a download, so that a browser never runs it.
PLAYABLE = {"photo": "image/jpeg", "voice": "audio/ogg"}

routes = web.RouteTableDef()

MESSAGE = r"/chat/messages/{id:[0-9]{1,18}}"


@routes.get("/chat/messages")
async def poll(request: web.Request) -> web.Response:
    """Answers once the chat differs from the `version` that the page has.

    `ids` is all that the page should show; `html` has those later than `after`.
    """
    after = request.query.get("after", "0")
    if not (after.isdecimal() and len(after) <= 18):
        raise web.HTTPBadRequest(text="`after` must be a message's id.")
    news, deadline = request.app[NEWS], monotonic() + HOLD_SECONDS
    with news.listen(web_chat((await require_person(request)).id)) as listener:
        while True:
            view = await _view(request, int(after))
            left = deadline - monotonic()
            if view["version"] != request.query.get("version") or left <= 0 or news.closing:
                return web.json_response(view)
            listener.has = view["ids"]
            await listener.bell.wait(left)


@routes.get(MESSAGE + "/{theme:light|dark}.png")
async def picture(request: web.Request) -> web.Response:
    reply = await _own_reply(request)
    if reply.picture is None:
        raise web.HTTPNotFound
    png = await asyncio.to_thread(draw, reply.picture, dark=request.match_info["theme"] == "dark")
    return web.Response(body=png, content_type="image/png")


@routes.get(MESSAGE + "/file")
async def attachment(request: web.Request) -> web.Response:
    return await file_response(request.app[HUB], (await _own_reply(request)).attachment)


async def file_response(hub: Hub, file: Attachment | None) -> web.Response:
    if file is None:
        raise web.HTTPNotFound
    try:
        data = await hub.read_file(file)
    except InputError as error:
        raise web.HTTPNotFound(text=str(error)) from None
    kind = PLAYABLE.get(file.kind, "application/octet-stream")
    return download(data, file.name or file.kind, kind)


async def _view(request: web.Request, after: int) -> Json:
    async with request.app[HUB].database.glance() as session:
        row = await people.find_person(session, WEB, session_key(request))
        if row is None:
            raise web.HTTPUnauthorized(text="You are signed out.")
        person, _ = await people.person_in(session, row.id, None)
        classroom = await session.get_one(ClassRow, row.classroom_id)
        ids = await web_chats.shown_ids(session, web_chat(person.id), HISTORY)
        fresh = await web_chats.with_ids(session, [i for i in ids if i > after])
    view = {
        "ids": ids,
        "name": person.name,
        "classroom": "Demo" if classroom.is_demo else classroom.name,
        "needs_name": not classroom.is_demo and is_guest(person.id, person.name),
        "is_staff": any_staff(person),
    }
    version = sha256(repr(view).encode()).hexdigest()[:16]
    return view | {"version": version, "html": {message.id: _html(message) for message in fresh}}


def _html(message: Message) -> str:
    reply = Reply.model_validate(message.content)
    template = TEMPLATES.get_template("message.html")
    return template.render(id=message.id, mine=message.kind == "echo", reply=reply)


async def _own_reply(request: web.Request) -> Reply:
    chat = web_chat((await require_person(request)).id)
    async with request.app[HUB].database.glance() as session:
        message = await messages.message_in(session, chat, int(request.match_info["id"]))
    if message is None:
        raise web.HTTPNotFound
    return Reply.model_validate(message.content)
