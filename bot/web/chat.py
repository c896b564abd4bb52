"""What a browser sends: text, a press or a file. Each has a key, so a retry is not a repeat."""

from typing import Annotated, TypeVar

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from bot.runtime.hub import private_letter
from bot.web.limits import LIMITS
from bot.web.pages import HUB
from bot.web.sessions import require_person
from dialogue.core.context import Person, private_chat
from dialogue.core.events import Event, Said
from dialogue.core.replies import Reply
from dialogue.core.values import Text
from dialogue.teaching.common import any_staff
from storage.database import inbox, messages, people
from storage.database.accounts.identities import web_chat
from storage.database.connection import Session
from storage.database.files import keep_file
from storage.database.tables import Message

MAX_CHARACTERS = 20_000
MAX_FILE_MEGABYTES = 50
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2**20

routes = web.RouteTableDef()


class Sending(BaseModel):
    key: Annotated[str, Field(pattern=r"^[A-Za-z0-9-]{1,64}$")]


class Typed(Sending):
    text: Text


class Press(Sending):
    message: int
    position: int


class Upload(Sending):
    name: Annotated[str, Field(pattern=r"^[^\x00-\x1f/\\]{1,255}$")]
    caption: Text = ""


S = TypeVar("S", bound=Sending)


@routes.post("/chat/messages")
async def say(request: web.Request) -> web.Response:
    person = await require_person(request)
    spend_message(request, person)
    typed = _read(Typed, await request.read())
    if len(typed.text) > MAX_CHARACTERS:
        raise web.HTTPBadRequest(text=f"A message can have up to {MAX_CHARACTERS:,} characters.")
    return await _deliver(request, person, typed, Said(text=typed.text), typed.text)


@routes.post("/chat/presses")
async def press(request: web.Request) -> web.Response:
    person = await require_person(request)
    spend_message(request, person)
    sent = _read(Press, await request.read())
    async with request.app[HUB].database.glance() as session:
        message = await messages.message_in(session, web_chat(person.id), sent.message)
    pressed = messages.press_of(message, sent.position) if message else None
    if message is None or pressed is None:
        raise web.HTTPNotFound(text="That button is no longer there.")
    labels = [b.label for row in Reply.model_validate(message.content).buttons for b in row]
    return await _deliver(request, person, sent, pressed, labels[sent.position])


@routes.post("/chat/files")
async def upload(request: web.Request) -> web.Response:
    """The body is the file itself, so it can be refused before any of it is read."""
    hub, person = request.app[HUB], await require_person(request)
    if not any_staff(person):
        raise web.HTTPForbidden(text="Only instructors can send files here.")
    sent = _read(Upload, dict(request.query))
    if request.content_length is None:
        raise web.HTTPLengthRequired
    if request.content_length > MAX_FILE_BYTES:
        raise web.HTTPRequestEntityTooLarge(
            MAX_FILE_BYTES,
            request.content_length,
            text=f"A file can have up to {MAX_FILE_MEGABYTES} MB.",
        )
    request.app[LIMITS].files_by_person.spend(person.id, hub.clock())
    data = await request.clone(client_max_size=MAX_FILE_BYTES + 1).read()
    async with hub.receiving() as session:
        if await _is_new(session, person, sent, hub.clock()):
            file = keep_file(session, sent.name, data, person.id, hub.clock())
            said = Said(text=sent.caption, attachment=file)
            await _post(session, person, said, Reply(text=said.text, attachment=file), hub.clock())
    return web.Response(status=204)


def spend_message(request: web.Request, person: Person) -> None:
    limits, now = request.app[LIMITS], request.app[HUB].clock()
    limits.messages_by_person.spend(person.id, now)
    limits.messages_by_address.spend(request.remote, now)


def _read(kind: type[S], sent: bytes | dict[str, str]) -> S:
    try:
        if isinstance(sent, bytes):
            return kind.model_validate_json(sent)
        return kind.model_validate(sent)
    except (ValidationError, AttributeError):  # the latter: `Text` given something else
        raise web.HTTPBadRequest(text="I could not read that. Please send it again.") from None


async def _deliver(
    request: web.Request, person: Person, sent: Sending, event: Event, shown: str
) -> web.Response:
    hub = request.app[HUB]
    async with hub.receiving() as session:
        if await _is_new(session, person, sent, hub.clock()):
            await _post(session, person, event, Reply(text=shown), hub.clock())
    return web.Response(status=204)


async def _is_new(session: Session, person: Person, sent: Sending, now: float) -> bool:
    return await inbox.is_first_arrival(session, f"web:{person.id}:{sent.key}", now)


async def _post(session: Session, person: Person, event: Event, echo: Reply, now: float) -> None:
    """The echo rings no bell: it travels with the reply, which halves the polls."""
    address = web_chat(person.id)
    _, classroom_id = await people.person_in(session, person.id, None)
    session.add(private_letter(person.id, event, address))
    session.add(
        Message(
            **address.model_dump(),
            conversation=private_chat(person.id),
            classroom_id=classroom_id,
            person_id=person.id,
            kind="echo",
            content=echo.model_dump(mode="json", exclude_defaults=True),
            status="sent",
            at=now,
        )
    )
