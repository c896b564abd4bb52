import asyncio
import tomllib
from collections.abc import Sequence
from functools import cache

from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from bot.services.teaching.desks import close_desk
from dialogue.core.context import Context
from dialogue.core.effects import Effect
from dialogue.teaching import classes as asks
from dialogue.teaching import founding
from reasoning.errors import InputError
from storage.database import classes, people
from storage.database.courses import library
from storage.database.teaching import staff


@carry_out.register
async def list_course_choices(_: founding.ListCourseChoices, work: Work) -> None:
    own = await library.courses_for(work.session, work.context.person.id)
    titles = {course.name: course.title for course in reversed(own)} | _bundled_titles()
    work.answer(founding.CourseChoices(courses=tuple(titles.items())))


@cache
def _bundled_titles() -> dict[str, str]:
    from storage.courses.files import DICTIONARY
    from storage.courses.folder import BUNDLED, BUNDLED_FOLDER

    texts = {name: (BUNDLED_FOLDER / name / DICTIONARY).read_text("utf-8") for name in BUNDLED}
    return {name: tomllib.loads(text)["title"] for name, text in texts.items()}


@carry_out.register
async def check_class_name(order: founding.CheckClassName, work: Work) -> None:
    await classes.free_name(work.session, order.name)


@perform.register
async def prepare_class(job: founding.PrepareClass, hub: Hub, context: Context) -> Sequence[Effect]:
    from storage.courses.folder import BUNDLED, load_course

    if job.course in BUNDLED:
        version = await hub.subjects.publish(await asyncio.to_thread(load_course, job.course))
    else:
        async with hub.database.read() as session:
            own = await library.own_course(session, context.person.id, job.course)
        version = own.course_version
    await hub.subjects.get(version)
    return [founding.CreateClass(job.name, version)]


@carry_out.register
async def create_class(order: founding.CreateClass, work: Work) -> None:
    created = await classes.create_class(work.session, order.name, order.course_version)
    await staff.appoint(work.session, work.context.person.id, created.id, work.context.now)
    work.answer(founding.ClassCreated())


@carry_out.register
async def list_classes(order: asks.ListClasses, work: Work) -> None:
    theirs = await people.classes_of(work.session, work.context.person.id, "student", "instructor")
    lines = (asks.ClassLine(id=row.id, name=row.name, archived=row.archived) for row in theirs)
    work.answer(asks.ClassesListed(classes=tuple(lines), start=order.start))


@carry_out.register
async def switch_class(order: asks.SwitchClass, work: Work) -> None:
    person, _ = await people.person_in(work.session, work.context.person.id, order.classroom)
    if not (person.enrolled or person.teaches):
        raise InputError(asks.NOT_A_MEMBER)
    await people.move_to(work.session, person.id, order.classroom)
    work.answer(asks.Switched())


@carry_out.register
async def count_class(_: asks.CountClass, work: Work) -> None:
    students = await people.members(work.session, work.context.classroom.id)
    work.answer(asks.ClassCounted(students=len(students)))


@carry_out.register
async def replace_join_code(_: asks.ReplaceJoinCode, work: Work) -> None:
    await classes.replace_join_code(work.session, work.context.classroom.id)


@carry_out.register
async def archive(order: asks.Archive, work: Work) -> None:
    if order.archived:
        await close_desk(work, work.context.classroom.id)
    await classes.set_archived(work.session, work.context.classroom.id, order.archived)
