import re
from dataclasses import dataclass

import pytest

from storage.courses.fictional_companies import generate
from storage.courses.files import DICTIONARY, read_files, write_files
from storage.database import classes, records
from storage.database.learning.knowledge import students_of
from storage.database.tables import Membership
from tests.telegram.fixtures import telegram  # noqa: F401


@dataclass
class Table:
    """A group, the class that it is linked to, and its admin."""

    telegram: object
    classroom: object
    chat: object
    admin: object

    async def argue(self, **where):
        """Start a round and skip the vote. Returns the board."""
        await self.admin.says("/practice", to=self.chat, **where)
        await self.admin.says("/reveal", to=self.chat, **where)
        return self.chat.post_with("You have ")

    async def end(self):
        await self.admin.says("/end", to=self.chat)
        return self.chat.post_with("Time!")

    async def facts(self, kind, user=None):
        person = user and await self.telegram.person_id(user)
        async with self.telegram.hub.database.read() as session:
            found = records.facts(session, kind, self.classroom.id, person)
            return [recorded.fact async for recorded in found]

    async def student_model(self, user):
        person = await self.telegram.person_id(user)
        async with self.telegram.hub.database.read() as session:
            return (await students_of(session, self.classroom.id, [person])).get(person)

    async def set_role(self, user, role):
        key = self.classroom.id, await self.telegram.person_id(user)
        async with self.telegram.hub.database.write() as session:
            (await session.get_one(Membership, key)).role = role

    @staticmethod
    def link_on(post):
        """What Telegram sends for whoever taps the post's link."""
        url = next(button["url"] for row in post.keyboard for button in row if "url" in button)
        return "/start " + re.fullmatch(r"https://t.me/RebutBot\?start=([\w-]{1,64})", url)[1]


@pytest.fixture(scope="session")
def round_course(credit):
    """Fictional companies of these tests' own, so their figures outlive a new bundled table."""
    table = generate(seed=5).to_csv(index=False).encode()
    return read_files(write_files(credit)[DICTIONARY], table)


@pytest.fixture
def new_class(hub, round_course):
    async def create(name):
        version = await hub.subjects.publish(round_course)
        async with hub.database.write() as session:
            return await classes.create_class(session, name, version)

    return create


@pytest.fixture
def any_case():
    """Lets Rebut choose the cases."""


@pytest.fixture
async def table(telegram, new_class, monkeypatch, request):  # noqa: F811
    """Its case is Company 206: BAD, with high net debt to EBITDA and a low return on assets."""
    if "any_case" not in request.fixturenames:
        monkeypatch.setattr("bot.services.groups.choose_case", lambda *_: "206")
    classroom, admin = await new_class("Finance 101"), telegram.user("Ada")
    return Table(
        telegram, classroom, await telegram.link(telegram.group(admins=[admin]), classroom), admin
    )
