"""What reports read. None of it grows with the number of records but the tally of slips."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select as select_columns
from sqlmodel import col, func, select

from dialogue.core.context import Classroom
from dialogue.core.effects import Fact
from dialogue.exam.state import Results
from dialogue.reports.concerns import concerns
from dialogue.reports.path import ON_THE_PATH
from dialogue.reports.report import ClassReport, Homework, SlipTally, StudentReport
from dialogue.reports.standing import SlipKind, StudentStanding
from dialogue.wording import Wording
from reasoning.course import Course
from reasoning.students import Syllabus
from storage.database import people, records
from storage.database.connection import Session
from storage.database.desk.tables import ThreadRow
from storage.database.exam.sittings import class_results
from storage.database.learning.mastery import Summary, class_mastery
from storage.database.reports.tables import SlipRow, StandingRow
from storage.database.tables import ClassRow, CourseVersion, Membership, RecordRow
from storage.database.teaching import assignments

UNMET = Summary(known={}, status={}, finished=False, updated_at=0)
NO_RESULTS = Results()


@dataclass(frozen=True)
class TaughtClass:
    id: int
    name: str
    course: str
    archived: bool
    students: int
    waiting: int


@dataclass(frozen=True)
class PathPage:
    facts: list[tuple[float, Fact]]
    """With their times, oldest first."""
    earlier: int | None
    """The `before` of the page before, if there is one."""


async def classes_taught(session: Session, person_id: int) -> list[TaughtClass]:
    students = select(func.count()).where(
        Membership.classroom_id == ClassRow.id, Membership.role == "student"
    )
    waiting = select(func.count()).where(
        ThreadRow.classroom_id == ClassRow.id, ThreadRow.status == "open"
    )
    theirs = select(Membership.classroom_id).filter_by(person_id=person_id, role="instructor")
    query = (
        select_columns(
            col(ClassRow.id),
            col(ClassRow.name),
            col(CourseVersion.title),
            col(ClassRow.archived),
            students.scalar_subquery(),
            waiting.scalar_subquery(),
        )
        .join_from(ClassRow, CourseVersion)
        .where(col(ClassRow.id).in_(theirs))
        .order_by(col(ClassRow.archived), col(ClassRow.id).desc())
    )
    return [TaughtClass(*row) for row in await (await session.connection()).execute(query)]


async def questions_waiting(session: Session, classroom_id: int) -> int:
    waiting = select(func.count(col(ThreadRow.id))).filter_by(
        classroom_id=classroom_id, status="open"
    )
    return (await session.exec(waiting)).one()


async def class_report(
    session: Session, classroom: Classroom, course: Course, syllabus: Syllabus, now: float
) -> ClassReport:
    words, concepts = Wording(course), syllabus.concepts
    places = await people.students_places(session, classroom.id)
    stored = await _stored_standings(session, classroom.id)
    mastery = await class_mastery(session, classroom.id)
    results = await class_results(session, classroom.id)

    def students() -> list[StudentReport]:
        found = []
        for place in places:
            standing = StudentStanding.of(stored[place.person_id])
            summary = mastery.get(place.person_id, UNMET)
            since = max(place.joined_at, place.forgotten_at or 0)
            at_rest = summary.finished or classroom.archived or place.role == "removed"
            student = StudentReport(
                id=place.person_id,
                name=place.real_name or place.name,
                number=place.student_number,
                removed=place.role == "removed",
                joined_at=place.joined_at,
                forgotten_at=place.forgotten_at,
                standing=standing,
                concerns=() if at_rest else concerns(standing, since, now, words),
                known={c: summary.known[c] for c in concepts if c in summary.known},
                status={c: summary.status[c] for c in concepts if c in summary.status},
                finished=summary.finished,
                exam=results.get(place.person_id, NO_RESULTS),
            )
            found.append(student)
        return sorted(found, key=lambda student: (student.name.casefold(), student.id))

    return ClassReport(now, words, concepts, await asyncio.to_thread(students))


async def _stored_standings(session: Session, classroom_id: int) -> defaultdict[int, list[str]]:
    query = select(StandingRow.person_id, StandingRow.standing).filter_by(classroom_id=classroom_id)
    stored = defaultdict(list)
    for person, standing in await (await session.connection()).execute(query):
        stored[person].append(standing)
    return stored


async def homework(session: Session, classroom_id: int, only: int | None = None) -> list[Homework]:
    """Oldest first."""
    return [
        Homework(assignment, await assignments.completions(session, assignment.id))
        for assignment in await assignments.of_class(session, classroom_id)
        if only in (None, assignment.id)
    ]


async def commonest(
    session: Session, classroom_id: int, kind: SlipKind, limit: int
) -> list[SlipTally]:
    """By how many students made the slip. Instructors and removed students do not count."""
    others = select(Membership.person_id).where(
        Membership.classroom_id == classroom_id, Membership.role != "student"
    )
    students, times = func.count(col(SlipRow.person_id).distinct()), func.count()
    query = (
        select(SlipRow.phrase, students, times)
        .filter_by(classroom_id=classroom_id, kind=kind)
        .where(col(SlipRow.person_id).not_in(others))
        .group_by(SlipRow.phrase)
        .order_by(students.desc(), times.desc(), SlipRow.phrase)
    )
    return [SlipTally(kind, *row) for row in await session.exec(query.limit(limit))]


async def path_page(
    session: Session, classroom_id: int, person_id: int, before: int | None, limit: int
) -> PathPage:
    query = select(RecordRow.id, RecordRow.at, RecordRow.kind, RecordRow.data).where(
        records.of_person(classroom_id, person_id), col(RecordRow.kind).in_(ON_THE_PATH)
    )
    if before is not None:
        query = query.where(RecordRow.id < before)
    rows = (await session.exec(query.order_by(col(RecordRow.id).desc()).limit(limit + 1))).all()
    facts = [(at, ON_THE_PATH[kind].model_validate(data)) for _, at, kind, data in rows[:limit]]
    return PathPage(facts[::-1], rows[limit - 1][0] if len(rows) > limit else None)
