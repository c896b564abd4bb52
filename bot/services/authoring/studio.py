"""Runs a studio's turns, and between them the slow work that they ask for."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import bot.pictures.authoring  # noqa: F401  registers the studio's picture
from bot.chores import courses as chores
from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from bot.services.authoring.progress import Errand
from dialogue.authoring.shelf import Visit
from dialogue.authoring.studio import conversation
from dialogue.authoring.studio.requests import (
    Check,
    Checked,
    Holding,
    Measure,
    Measured,
    Request,
    Revise,
    RunningClass,
    Zipped,
)
from dialogue.authoring.waiting import Doing
from dialogue.core.context import Classroom, Context
from dialogue.core.effects import Effect
from dialogue.core.events import Event
from dialogue.core.values import Json
from reasoning.course import Course
from storage.courses.folder import BUNDLED, load_course
from storage.database.courses import library
from storage.database.courses.tables import LibraryRow
from storage.database.files import keep_file
from storage.database.tables import ClassRow


@dataclass(frozen=True)
class SaveStudio(Effect):
    course: str
    version: int
    state: Json


@perform.register
async def attend(visit: Visit, hub: Hub, context: Context) -> Sequence[Effect]:
    """A person's jobs run in order, so no two visits to one studio overlap."""
    studio = await _open(visit.course, hub, context)
    events, effects = deque([Event.load(visit.event)]), []
    while events:
        for effect in await studio.step(events.popleft()):
            if isinstance(effect, Request):
                events.append(await studio.fulfil(effect))
            else:
                effects.append(effect)
    if visit.course in BUNDLED:
        return effects
    return [SaveStudio(visit.course, studio.version, studio.state), *effects]


@carry_out.register
async def save_studio(save: SaveStudio, work: Work) -> None:
    row = await library.own_course(work.session, work.context.person.id, save.course)
    row.studio = save.state
    await library.advance(work.session, row, save.version)


async def _open(name: str, hub: Hub, context: Context) -> "_Studio":
    if name in BUNDLED:
        version = await hub.subjects.publish(await asyncio.to_thread(load_course, name))
        return _Studio(hub, context, LibraryRow(id=0, name=name, course_version=version), [])
    async with hub.database.read() as session:
        row = await library.own_course(session, context.person.id, name)
        return _Studio(hub, context, row, await library.classes_on(session, row))


class _Studio:
    def __init__(self, hub: Hub, chat: Context, row: LibraryRow, classes: list[ClassRow]) -> None:
        self._hub, self._chat, self._row, self._classes = hub, chat, row, classes
        self._errand = Errand(hub, chat)
        self.version, self.state = row.course_version, row.studio

    async def step(self, event: Event) -> tuple[Effect, ...]:
        subject = await self._hub.subjects.get(self.version)
        context = replace(self._chat, subject=subject, classroom=self._as_classroom())
        outcome = await asyncio.to_thread(conversation.step, self.state, event, context)
        self.state = outcome.state
        return outcome.effects

    def _as_classroom(self) -> Classroom:
        """To the argument loop, a studio is a class without a desk."""
        running = (
            RunningClass(id=each.id, name=each.name, is_behind=each.course_version != self.version)
            for each in self._classes
        )
        holding = Holding(is_bundled=self._row.name in BUNDLED, classes=tuple(running))
        return Classroom(
            id=self._row.id,
            name=self._row.name,
            course_version=self.version,
            join_code="",
            is_demo=True,
            settings={Holding.stored_as: holding.model_dump()},
        )

    async def fulfil(self, request: Request) -> Event:
        subject = await self._hub.subjects.get(self.version)
        course = replace(subject.course)  # without what it has cached, which need not travel
        match request:
            case Revise(revised, then):
                known = subject.survey if _is_rewording(course, revised) else None
                prepared = await self._errand.run(
                    Doing.LEARNING, partial(chores.prepare, revised, known)
                )
                self.version = await self._errand.publish(prepared)
                return then
            case Measure(step, arguments):
                chore = partial(chores.measure, course, arguments)
                return Measured(
                    step=step, comparison=await self._errand.run(Doing.MEASURING, chore)
                )
            case Check():
                check = partial(chores.check, course, subject.survey)
                return Checked(review=await self._errand.run(Doing.MEASURING, check))
        return await self._zip(course)

    async def _zip(self, course: Course) -> Zipped:
        data = await self._errand.run(Doing.PACKING, partial(chores.archive, course))
        async with self._hub.database.write() as session:
            name, chat = f"{self._row.name}.zip", self._chat
            return Zipped(file=keep_file(session, name, data, chat.person.id, chat.now))


def _is_rewording(course: Course, revised: Course) -> bool:
    return revised.cases is course.cases and revised.spec.concepts == course.spec.concepts
