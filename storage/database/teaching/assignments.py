"""Assignments, and how far each student is with them, worked out from the records."""

from collections import defaultdict

from sqlmodel import col, select

from dialogue.arguing.facts import CaseClosed
from dialogue.learning.facts import ConceptMastered
from dialogue.teaching.goals import Assignment, AssignmentProgress, Goal, Tally, is_explained
from storage.database import people, records
from storage.database.connection import Session, insert_new
from storage.database.tables import Membership, RecordRow
from storage.database.teaching.tables import AssignmentRow, CompletionRow


async def add(session: Session, classroom_id: int, goal: Goal, now: float) -> Assignment:
    row = AssignmentRow(classroom_id=classroom_id, set_at=now, **goal.model_dump(mode="json"))
    session.add(row)
    await session.flush()
    return _as_value(row)


async def find(session: Session, classroom_id: int, assignment_id: int) -> Assignment | None:
    row = await session.get(AssignmentRow, assignment_id)
    return _as_value(row) if row and row.classroom_id == classroom_id else None


async def withdraw(session: Session, assignment: Assignment) -> None:
    await session.delete(await session.get_one(AssignmentRow, assignment.id))


async def of_class(session: Session, classroom_id: int) -> list[Assignment]:
    """Oldest first."""
    rows = select(AssignmentRow).filter_by(classroom_id=classroom_id)
    return [_as_value(row) for row in await session.exec(rows.order_by(col(AssignmentRow.id)))]


async def completions(session: Session, assignment_id: int, **only: int) -> dict[int, float]:
    """When each student completed it."""
    rows = select(CompletionRow.person_id, CompletionRow.at)
    return dict((await session.exec(rows.filter_by(assignment_id=assignment_id, **only))).all())


async def tally(session: Session, classroom_id: int, assignment: Assignment) -> Tally:
    students = await people.members(session, classroom_id)
    completed = await completions(session, assignment.id)
    late = [completed[student] > assignment.due_at for student in students if student in completed]
    return Tally(
        assignment=assignment, students=len(students), on_time=late.count(False), late=sum(late)
    )


async def standings(
    session: Session, classroom_id: int, assignment: Assignment, person_id: int | None = None
) -> dict[int, AssignmentProgress]:
    """By student: that one, or all who are in the class."""
    only = {} if person_id is None else {"person_id": person_id}
    enrolled = select(Membership.person_id).filter_by(classroom_id=classroom_id, role="student")
    completed = await completions(session, assignment.id, **only)
    achieved = await _achieved(session, classroom_id, assignment, only)
    return {
        student: AssignmentProgress(
            assignment=assignment, done=assignment.size, completed_at=completed[student]
        )
        if student in completed
        else AssignmentProgress(
            assignment=assignment,
            done=min(len(achieved[student]), assignment.size),
            missing=tuple(c for c in assignment.concepts if c not in achieved[student]),
        )
        for student in await session.exec(enrolled.filter_by(**only))
    }


async def settle(
    session: Session, person_id: int, standing: AssignmentProgress, now: float
) -> AssignmentProgress:
    """The standing, with its completion recorded if that is now earned."""
    if standing.completed_at or standing.done < standing.assignment.size:
        return standing
    key = {"assignment_id": standing.assignment.id, "person_id": person_id}
    await insert_new(session, CompletionRow, **key, at=now)
    return standing.model_copy(update={"completed_at": now})


async def _achieved(
    session: Session, classroom_id: int, assignment: Assignment, only: dict[str, int]
) -> defaultdict[int, set[str]]:
    """By student: the cases explained since it was set, or its concepts that they ever mastered.

    Those who have completed it are not read, so the rows are few however long it has run.
    """
    kind = CaseClosed if assignment.cases else ConceptMastered
    done = select(CompletionRow.person_id).filter_by(assignment_id=assignment.id, **only)
    counting = (
        select(RecordRow.person_id, records.DATA)
        .filter_by(classroom_id=classroom_id, kind=kind.stored_as, **only)
        .where(
            col(RecordRow.person_id).not_in(done),
            RecordRow.at >= assignment.set_at
            if assignment.cases
            else col(RecordRow.data)["concept"].as_string().in_(assignment.concepts),
        )
    )
    achieved = defaultdict(set)
    for person, data in await session.exec(counting):
        match kind.model_validate_json(data):
            case CaseClosed() as closed if is_explained(closed):
                achieved[person].add(closed.case)
            case ConceptMastered(concept=concept):
                achieved[person].add(concept)
    return achieved


def _as_value(row: AssignmentRow) -> Assignment:
    return Assignment.model_validate(row, from_attributes=True)
