"""Lists, copies and removes courses, and moves a class to a course's new version."""

from bot.runtime.work import Work, carry_out
from bot.services.groups import announce_update
from dialogue.authoring.shelf import (
    CourseCopied,
    CourseRemoved,
    CoursesListed,
    ListCourses,
    Shelved,
)
from dialogue.authoring.studio.requests import CopyCourse, RemoveCourse, UpdateClass
from dialogue.core.effects import Say, Tell
from dialogue.teaching.assigning import lost_concepts
from dialogue.wording import Wording
from storage.courses.folder import BUNDLED
from storage.database.courses import library
from storage.database.tables import ClassRow
from storage.database.teaching import assignments


@carry_out.register
async def list_courses(_: ListCourses, work: Work) -> None:
    courses = await library.courses_for(work.session, work.context.person.id)
    own = tuple(Shelved(name=course.name, title=course.title) for course in courses)
    work.answer(CoursesListed(own=own, bundled=BUNDLED))


@carry_out.register
async def copy_course(copy: CopyCourse, work: Work) -> None:
    row = await library.add_course(work.session, work.context.person.id, copy.version, BUNDLED)
    row.earlier_versions = [copy.version]  # so that a class on the original can take the edits
    await work.do(Tell(work.context.conversation, CourseCopied(name=row.name)))


@carry_out.register
async def remove_course(order: RemoveCourse, work: Work) -> None:
    row = await library.own_course(work.session, work.context.person.id, order.name)
    await library.remove(work.session, row)
    await work.do(Tell(work.context.conversation, CourseRemoved(title=order.title)))


@carry_out.register
async def update_class(update: UpdateClass, work: Work) -> None:
    row = await library.own_course(work.session, work.context.person.id, update.course)
    for classroom in await library.classes_on(work.session, row):
        if classroom.id == update.classroom_id:
            await _warn_of_assignments(work, classroom, update.concepts)
            classroom.course_version = row.course_version
            await announce_update(work, classroom.id)


async def _warn_of_assignments(work: Work, classroom: ClassRow, taught: tuple[str, ...]) -> None:
    for assignment in await assignments.of_class(work.session, classroom.id):
        if assignment.due_at > work.context.now and not set(assignment.concepts) <= set(taught):
            before = await work.hub.subjects.get(classroom.course_version)
            await work.do(Say(lost_concepts(assignment, taught, Wording(before.course))))
