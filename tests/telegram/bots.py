"""The stand-in with Rebut behind it: stepped in this process, or served by others."""

import asyncio
import math
import os
import sys
from contextlib import asynccontextmanager

from pydantic import SecretStr
from sqlmodel import col, func, select

from bot.telegram.intake import CONTACT_SECONDS
from bot.telegram.medium import TelegramMedium
from bot.telegram.outbox import Outbox
from dialogue.core.context import Address
from storage.database import chats, classes, inbox, people
from storage.database.tables import ClassRow, Letter, Message
from tests.telegram.standin import TOKEN, StandIn

LONGEST_SETTLE = 3600
PATIENCE = 60


def pointed_at(telegram, settings, **changes):
    ours = {"telegram_token": SecretStr(TOKEN), "telegram_api_url": telegram.url}
    return settings.model_copy(update=ours | changes)


class WithRebut(StandIn):
    """Short cuts through the database of its `hub`."""

    async def student(self, classroom, name="Ana"):
        user = self.user(name)
        await user.says(f"/start {classroom.join_code}")
        return user

    async def instructor(self, classroom=None, name="Prof", role="instructor"):
        user = self.user(name)
        user.refusal = None
        async with self.hub.database.write() as session:
            person = await people.identify(session, "telegram", str(user.id), name, self.hub.demo)
            person.role = role
            if classroom:
                await people.enrol(session, person.id, classroom.id, self.clock(), "instructor")
                await people.move_to(session, person.id, classroom.id)
        return user

    async def person_id(self, user):
        """None for someone whom Rebut does not know."""
        async with self.hub.database.read() as session:
            person = await people.find_person(session, "telegram", str(user.id))
        return person and person.id

    async def link(self, group, classroom, purpose="practice"):
        """Make a group the class's `desk` or a `practice` group, without a conversation."""
        async with self.hub.database.write() as session:
            row = await session.get_one(ClassRow, classroom.id)
            await classes.link_chat(session, address_of(group), row, purpose)
        return group


class Stepped(WithRebut):
    """Rebut runs only inside `settle` and `wait`, on the school's clock, and never sleeps."""

    def __init__(self, school):
        super().__init__(lambda: school.now, school.hub.settings.telegram_flood_limits)
        self.school, self.hub = school, school.hub
        self.medium = self.outbox = None
        self._heard_at = school.now

    @asynccontextmanager
    async def running(self):
        async with self.listening():
            self.hub.settings = pointed_at(self, self.hub.settings)
            await self.restart()
            try:
                yield self
            finally:
                await self.medium.bot.request.shutdown()

    async def restart(self, down_for=0):
        """Lose all that the medium holds in memory."""
        if self.medium:
            await self.medium.bot.request.shutdown()
        self.school.now += down_for
        self.medium = TelegramMedium(self.hub)
        self.outbox = Outbox(self.hub, self.medium.bot)
        await self.medium.connect()
        await self.medium.receiver.listen(wait=0)
        await self.outbox.drain()

    async def settle(self):
        """Until inbox and outbox are idle. The clock moves only as far as the flood limits need."""
        deadline = self.school.now + LONGEST_SETTLE
        while (due := await self.step()) < math.inf:
            assert due < deadline, "the outbox never empties"
            self.school.now = due

    async def wait(self, seconds):
        """Let exactly so much time pass, with timers and sends each at its own moment."""
        end = self.school.now + seconds
        while (due := min(await self.step(), await self._next_timer(), end)) > self.school.now:
            self.school.now = due

    async def step(self):
        """Do all that can be done at this moment, and tell when the outbox can next do more."""
        if self.school.now - self._heard_at >= CONTACT_SECONDS:
            self._heard_at = self.school.now
            async with self.hub.database.write() as session:  # a moved clock is no downtime
                await chats.note_contact(session, self.school.now)
        while True:
            await self.receive()
            await self.school.settle()
            due = await self.outbox.drain()
            async with self.hub.database.read() as session:
                letters = await inbox.waiting_conversations(session, self.school.now)
            if not (letters or self.updates.unconfirmed):
                return due

    async def receive(self):
        """Take every update into the inbox, and go no further."""
        while self.updates.unconfirmed:
            await self.medium.receiver.listen(wait=0)

    async def _next_timer(self):
        async with self.hub.database.read() as session:
            return (await session.exec(select(func.min(Letter.due)))).one() or math.inf


def address_of(chat, topic=None):
    return Address(medium="telegram", chat=str(chat.id), topic=topic)


class Served(WithRebut):
    """For a Rebut that runs by itself, in real time: a task of this process, or `serve`."""

    def __init__(self, hub, flood_limits=False):
        super().__init__(flood_limits=flood_limits)
        self.hub, self.flood_limits = hub, flood_limits
        self._processes = []

    @asynccontextmanager
    async def running(self):
        async with self.listening():
            limits = self.flood_limits
            self.hub.settings = pointed_at(self, self.hub.settings, telegram_flood_limits=limits)
            try:
                yield self
            finally:
                for process in self._processes:
                    if process.returncode is None:
                        process.kill()
                    await process.wait()

    def environment(self):
        """What points a server at the hub's database and at this stand-in."""
        return {
            "REBUT_DATABASE_URL": self.hub.settings.database_url,
            "REBUT_PORT": "0",
            "REBUT_TELEGRAM_TOKEN": TOKEN,
            "REBUT_TELEGRAM_API_URL": self.url,
            "REBUT_TELEGRAM_FLOOD_LIMITS": str(self.flood_limits),
        }

    async def serve(self, stderr=None, **environment):
        """A `rebut serve` process, once it is ready. Its `url` is set."""
        inherited = {name: value for name, value in os.environ.items() if "REBUT_" not in name}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", "from bot.cli.main import main; main()", "serve"),
            env=inherited | self.environment() | environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=stderr,
        )
        self._processes.append(process)
        ready = (await asyncio.wait_for(process.stdout.readline(), PATIENCE)).decode()
        assert "is ready at" in ready, "the server did not start"
        process.url = ready.split()[-1]
        return process

    async def settle(self, patience=PATIENCE):
        async with asyncio.timeout(patience):
            while self.updates.unconfirmed or await self._has_work():  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def _has_work(self):
        letters = select(Letter).where(col(Letter.due) <= self.hub.clock()).exists()
        messages = select(Message).filter_by(status="pending").exists()
        async with self.hub.database.read() as session:
            return (await session.exec(select(letters | messages))).one()
