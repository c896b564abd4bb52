"""Every page and form of a class goes through `of_class`, which lets in only its instructors."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.runtime.hub import Hub
from bot.services.desk.desk import Desk, at_desk
from bot.web.dashboard.formats import FORMATS
from bot.web.pages import HUB, page, see_other
from bot.web.sessions import current_person
from dialogue.core.context import Classroom, Person
from dialogue.core.effects import Effect
from dialogue.core.values import storable
from dialogue.reports.report import ClassReport
from dialogue.times import ClassZone
from dialogue.wording import Wording
from reasoning.course import Course
from reasoning.errors import InputError
from reasoning.students import Syllabus
from storage.database import classes
from storage.database.reports import reading

DIGITS = 9  # what fits PostgreSQL's integer


def id_in_path(name: str) -> str:
    return f"{{{name}:[0-9]{{1,{DIGITS}}}}}"


def _number_in(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and len(typed) <= DIGITS else None


CLASS = f"/dashboard/{id_in_path('classroom')}"


@dataclass
class Visit:
    """An instructor's request about one of their classes."""

    request: web.Request
    hub: Hub
    person: Person
    classroom: Classroom
    course: Course
    syllabus: Syllabus
    form: Mapping[str, list[str]] = field(default_factory=dict)
    problem: str = ""
    """Why the form was refused."""

    @property
    def words(self) -> Wording:
        return Wording(self.course)

    def number_in_query(self, name: str) -> int | None:
        return _number_in(self.request.query.get(name, ""))

    def id_of(self, name: str) -> int:
        return int(self.request.match_info[name])

    def typed(self, name: str) -> str:
        return self.form.get(name, [""])[-1]

    def number(self, name: str) -> int:
        if (number := _number_in(self.typed(name))) is None:
            raise InputError("That form is incomplete. Please fill it in again.")
        return number

    async def report(self) -> ClassReport:
        async with self.hub.database.read() as session:
            return await reading.class_report(
                session, self.classroom, self.course, self.syllabus, self.hub.clock()
            )

    def at_desk(self) -> AbstractAsyncContextManager[Desk]:
        return at_desk(self.hub, self.classroom.id, self.person.id)

    async def do(self, *effects: Effect) -> None:
        """Carry out what the chat would, as this instructor."""
        async with self.at_desk() as desk:
            await desk.work.do(*effects)

    def go_to(self, path: str) -> web.Response:
        return see_other(f"/dashboard/{self.classroom.id}{path}")

    async def show(self, template: str, **values: Any) -> web.Response:
        async with self.hub.database.read() as session:
            waiting = await reading.questions_waiting(session, self.classroom.id)
        return page(
            f"dashboard/{template}.html",
            status=400 if self.problem else 200,
            visit=self,
            classroom=self.classroom,
            here=f"/dashboard/{self.classroom.id}",
            query=self.request.query,
            words=self.words,
            zone=self.classroom.setting(ClassZone),
            now=self.hub.clock(),
            waiting=waiting,
            **FORMATS,
            **values,
        )


View = Callable[[Visit], Awaitable[web.StreamResponse]]


def of_class(view: View) -> Handler:
    @wraps(view)
    async def handle(request: web.Request) -> web.StreamResponse:
        hub, classroom_id = request.app[HUB], int(request.match_info["classroom"])
        person = await current_person(request, classroom_id)
        if person is None:
            return signed_out()
        if not person.teaches:
            return not_found()
        async with hub.database.read() as session:
            classroom = await classes.classroom_of(session, classroom_id)
        subject = await hub.subjects.get(classroom.course_version)
        visit = Visit(request, hub, person, classroom, subject.course, subject.syllabus)
        try:
            return await view(visit)
        except InputError:  # the address names something that this class does not have
            return not_found()

    return handle


def form_on(view: View) -> Callable[[View], Handler]:
    """A form that is refused comes back on its page, with the reason and all that was typed."""

    def decorate(act: View) -> Handler:
        @wraps(act)
        async def submit(visit: Visit) -> web.StreamResponse:
            try:
                visit.form = await _form(visit.request)
                return await act(visit)
            except InputError as error:
                visit.problem = str(error)
                return await view(visit)

        return of_class(submit)

    return decorate


async def _form(request: web.Request) -> dict[str, list[str]]:
    try:
        posted = await request.post()
    except (ValueError, LookupError):
        raise InputError("That form could not be read.") from None
    form: dict[str, list[str]] = {}
    for name, value in posted.items():
        if isinstance(value, str):
            form.setdefault(name, []).append(storable(value).replace("\r\n", "\n"))
    return form


def signed_out() -> web.Response:
    return page("dashboard/signed_out.html", status=401)


def not_found() -> web.Response:
    """Another instructor's class looks like one that does not exist."""
    return page("dashboard/not_found.html", status=404)
