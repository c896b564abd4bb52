"""A Bot API server on loopback that refuses whatever Telegram would, and says so."""

import asyncio
import inspect
import json
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count

from aiohttp import web

from tests.telegram.chats import Channel, File, Group
from tests.telegram.checks import FloodRules, ViolationError, check_schema, require
from tests.telegram.methods import Methods, RefusalError
from tests.telegram.updates import Updates
from tests.telegram.users import User

TOKEN = "4242:a-made-up-token-for-the-stand-in"
# In a form, these come as they are and all other fields as JSON.
PLAIN_FIELDS = {"caption", "photo", "voice", "document"}


@dataclass(frozen=True)
class Call:
    method: str
    parameters: dict
    at: float


@dataclass
class Fault:
    how: int | str
    method: str
    chat: int | None
    times: float
    retry_after: int


class StandIn:
    """Make people with `user`, and chats with `group` and `channel`; then let them act."""

    def __init__(self, clock=time.time, flood_limits=True):
        self.clock = clock
        self.url = None
        self.updates = Updates()
        self.chats, self.files, self.menus, self.toasts, self.open_presses = {}, {}, {}, {}, {}
        self.calls, self.violations, self.faults = [], [], []
        self._flood_rules = FloodRules() if flood_limits else None
        self._methods = Methods(self)
        self._ids = count(5_000_000_001)  # past 32 bits, as Telegram's are

    def user(self, name="Ana"):
        return User(self, next(self._ids), name)

    def group(self, title="Study group", admins=(), privacy=True, kind="supergroup"):
        """With the bot in it. Only one of `kind="group"` can be upgraded."""
        return Group(self, -next(self._ids), kind, title, admins, privacy)

    def channel(self, title="Course news", admins=()):
        return Channel(self, -next(self._ids), title, admins)

    def fail(self, how, method="send|edit", chat=None, times=1, retry_after=3):
        """Spoil the next calls whose name starts with `method`, a pattern.

        `how` is a status such as 429, 502 or 403; `"silence"`; `"hang up"`; or `"lose answer"`,
        where the call takes effect but the bot never learns so. `faults.clear()` ends them all.
        """
        self.faults.append(Fault(how, method, chat and chat.id, times, retry_after))

    def push(self, **content):
        """Any update at all, well-formed or not."""
        update = {"update_id": next(self.updates.ids), **content}
        self.updates.add(update)
        return update

    def repeat(self, action):
        """Deliver an action's update once more."""
        self.updates.add(action.update)

    def calls_to(self, chat):
        """Its sends and edits, refused ones included."""
        writes = (call for call in self.calls if call.method.startswith(("send", "edit")))
        return [call for call in writes if call.parameters["chat_id"] == chat.id]

    async def settle(self):
        """Return once the bot has nothing left to do. It depends on where the bot runs."""
        raise NotImplementedError

    def keep_file(self, name, data):
        file = File(f"file{next(self._ids)}", name, data)
        self.files[file.id] = file
        return file

    def new_press(self):
        press_id = str(next(self._ids))
        self.open_presses[press_id] = self.clock()
        return press_id

    @asynccontextmanager
    async def listening(self):
        """Fails on leaving if the bot broke a rule."""
        app = web.Application(client_max_size=50_000_000)
        app.router.add_post("/bot{token}/{method}", self._handle)
        app.router.add_get("/file/bot{token}/files/{id}", self._download)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01
        )
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await self.updates.close()
            await runner.cleanup()
        assert not self.violations, self.violations

    async def _download(self, request):
        if request.match_info["token"] != TOKEN:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["id"]].data)

    async def _handle(self, request):
        if request.match_info["token"] != TOKEN:
            return _error(401, "Unauthorized")
        call = Call(request.match_info["method"], await self._read(request), self.clock())
        self.calls.append(call)
        fault = self._fault_for(call)
        how = fault and fault.how
        if how == 429:
            return _error(429, "Too Many Requests", retry_after=fault.retry_after)
        if isinstance(how, int):
            return _error(how, "Injected fault") if how < 500 else web.Response(status=how)
        if how == "silence":
            await asyncio.Event().wait()
        response = web.Response() if how == "hang up" else await self._answer(call)
        if how:
            request.transport.abort()
        return response

    async def _answer(self, call):
        try:
            check_schema(call.method, call.parameters)
            method = getattr(self._methods, re.sub("([A-Z])", r"_\1", call.method).lower(), None)
            require(method, "the stand-in lacks this method")
            if self._flood_rules and call.method.startswith(("send", "edit")):
                self._flood_rules.count(call.parameters["chat_id"], call.at)
            result = method(**call.parameters)
            result = await result if inspect.isawaitable(result) else result
            return web.json_response({"ok": True, "result": result})
        except RefusalError as refusal:
            return _error(refusal.status, refusal.description, **refusal.parameters)
        except (ViolationError, TypeError) as violation:  # TypeError: a parameter too many or few
            self.violations.append(f"{call.method}: {violation}")
            return _error(400, f"Bad Request: {violation}")

    async def _read(self, request):
        """The call's parameters, with each upload kept and replaced by its id."""
        if request.content_type == "application/json":
            return await request.json()
        parameters = {}
        for name, value in (await request.post()).items():
            if isinstance(value, web.FileField):
                with value.file as upload:
                    parameters[name] = self.keep_file(value.filename, upload.read()).id
            else:
                parameters[name] = value if name in PLAIN_FIELDS else json.loads(value)
        media = parameters.get("media", {})
        if media.get("media", "").startswith("attach://"):
            media["media"] = parameters.pop(media["media"].removeprefix("attach://"))
        return parameters

    def _fault_for(self, call):
        for fault in self.faults:
            in_chat = fault.chat in (None, call.parameters.get("chat_id"))
            if fault.times and in_chat and re.match(fault.method, call.method):
                fault.times -= 1
                return fault
        return None


def _error(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description}
    return web.json_response(
        body | ({"parameters": parameters} if parameters else {}), status=status
    )
