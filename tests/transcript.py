"""Conversations through the real dialogue, engine and database, on a clock the test moves."""

from dataclasses import dataclass, field

from bot.runtime.engine import Engine
from bot.runtime.hub import Hub, private_letter
from dialogue.core.context import Address
from dialogue.core.events import Said
from dialogue.core.replies import Reply
from storage.database import classes, messages, people, records
from storage.database.tables import PersonRow


class Answer:
    """Everything Rebut said in a turn. `"words" in answer` looks through its text."""

    def __init__(self, rows):
        self.rows = [row for row in rows if row.kind == "reply"]
        self.replies = [Reply.model_validate(row.content) for row in self.rows]
        self.text = "\n".join(reply.as_text() for reply in self.replies)
        self.buttons = [b.label for r in self.replies for row in r.buttons for b in row]
        self.pictures = [reply.picture for reply in self.replies if reply.picture]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.text}\n{self.buttons}"


@dataclass
class Chat:
    """One person's private chat."""

    school: "School"
    id: int
    address: Address
    _read_up_to: int = 0

    async def says(self, text, **fields):
        return await self.sends(Said(text=text, **fields))

    async def presses(self, label, on=None):
        """Press the newest button whose label starts with `label`, or that of an earlier answer."""
        async with self.school.hub.database.read() as session:
            rows = on.rows if on else await messages.transcript(session, self.address)
        for row in reversed(rows):
            for position, shown in enumerate(Answer([row]).buttons):
                if shown.startswith(label):
                    return await self.sends(messages.press_of(row, position))
        raise AssertionError(f"no button {label!r} in {Answer(rows[-2:])}")

    async def sends(self, event):
        async with self.school.hub.receiving() as session:
            session.add(private_letter(self.id, event, self.address))
        return await self.hears()

    async def hears(self):
        """What has come since the last look."""
        await self.school.settle()
        async with self.school.hub.database.read() as session:
            rows = await messages.transcript(session, self.address, after=self._read_up_to)
        self._read_up_to = max([self._read_up_to, *(row.id for row in rows)])
        return Answer(rows)

    async def facts(self, kind):
        async with self.school.hub.database.read() as session:
            person = await session.get_one(PersonRow, self.id)
            found = records.facts(session, kind, person.classroom_id, self.id)
            return [recorded.fact async for recorded in found]


@dataclass
class School:
    hub: Hub
    now: float = 1_800_000_000.0
    engine: Engine = field(init=False)

    def __post_init__(self):
        self.hub.clock = lambda: self.now
        self.engine = Engine(self.hub)

    async def settle(self):
        await self.engine.drain()

    async def wait(self, seconds):
        self.now += seconds
        await self.settle()

    async def classroom(self, course, name="Finance 101"):
        version = await self.hub.subjects.publish(course)
        async with self.hub.database.write() as session:
            return await classes.create_class(session, name, version)

    async def visitor(self, name="Ana"):
        """Someone without a link, who gets the demo."""
        async with self.hub.database.write() as session:
            person = await people.identify(session, "test", name, name, self.hub.demo)
        return Chat(self, person.id, Address(medium="test", chat=str(person.id)))

    async def student(self, classroom, name="Ana"):
        chat = await self.visitor(name)
        await chat.says(f"/start {classroom.join_code}")
        return chat

    async def instructor(self, classroom=None, name="Prof", role="instructor"):
        chat = await self.visitor(name)
        async with self.hub.database.write() as session:
            (await session.get_one(PersonRow, chat.id)).role = role
            if classroom:
                await people.enrol(session, chat.id, classroom.id, self.now, "instructor")
                await people.move_to(session, chat.id, classroom.id)
        return chat
