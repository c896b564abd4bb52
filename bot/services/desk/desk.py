"""One class's desk, held for the length of a transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.runtime.hub import Hub
from bot.runtime.work import Work, working
from dialogue.core.context import Classroom, Context, Person, desk_of
from dialogue.wording import Wording
from reasoning.errors import InputError
from storage.database import classes, people
from storage.database.connection import Session
from storage.database.desk import answers, threads
from storage.database.desk.tables import AnswerRow, ThreadRow


@dataclass(frozen=True)
class Desk:
    work: Work
    classroom: Classroom
    """Not always the turn's: a student may follow up a thread of a class they have left."""

    @property
    def session(self) -> Session:
        return self.work.session

    @property
    def now(self) -> float:
        return self.work.context.now

    @property
    def person(self) -> Person:
        return self.work.context.person

    @property
    def words(self) -> Wording:
        return Wording(self.work.context.subject.course)

    async def thread(self, thread_id: int) -> ThreadRow:
        return await threads.thread_row(self.session, self.classroom.id, thread_id)

    async def answer(self, answer_id: int) -> AnswerRow:
        return await answers.answer_row(self.session, self.classroom.id, answer_id)


async def open_desk(work: Work, classroom_id: int | None = None) -> Desk:
    """Locks the class's row, so that the chats, the dashboard and other processes take turns."""
    row = await classes.lock_class(work.session, classroom_id or work.context.classroom.id)
    return Desk(work, classes.as_classroom(row))


@asynccontextmanager
async def at_desk(hub: Hub, classroom_id: int, instructor_id: int) -> AsyncIterator[Desk]:
    """For the functions of `answering`, `curating` and `board`. Commits on leaving."""
    async with hub.database.read() as session:
        person, _ = await people.person_in(session, instructor_id, classroom_id)
        if not person.teaches:
            raise InputError("Only this class's instructors can work its desk.")
        classroom = await classes.classroom_of(session, classroom_id)
    subject = await hub.subjects.get(classroom.course_version)
    key = desk_of(classroom_id)
    context = Context(hub.clock(), key, None, person, classroom, subject, hub.site)
    async with working(hub, context) as work:
        yield await open_desk(work)
