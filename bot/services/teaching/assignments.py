from bot.runtime.work import Work, carry_out
from bot.services.teaching.notices import notify, notify_all
from dialogue.core.context import desk_of
from dialogue.core.effects import Say, Tell
from dialogue.durations import DAY
from dialogue.teaching import assigning, homework
from dialogue.teaching.goals import Assignment, AssignmentProgress
from dialogue.wording import Wording
from reasoning.errors import InputError
from storage.database.teaching import assignments

# The reminder comes a day ahead, or halfway if that is later, unless that is within the hour.
SHORTEST_WARNING = 3600


@carry_out.register
async def assign(order: assigning.Assign, work: Work) -> None:
    classroom, now = work.context.classroom, work.context.now
    if order.goal.due_at <= now:
        raise InputError(assigning.ALREADY_DUE)
    assignment = await assignments.add(work.session, classroom.id, order.goal, now)
    standings = await _settled(work, assignment)
    await notify(
        work, {p: homework.newly_set(s, classroom, _words(work)) for p, s in standings.items()}
    )
    warning = min(DAY, (assignment.due_at - now) / 2)
    for ahead in (warning, 0) if warning >= SHORTEST_WARNING else (0,):
        timer = assigning.AssignmentTimer(assignment=assignment.id, is_due=not ahead)
        await work.do(Tell(desk_of(classroom.id), timer, at=assignment.due_at - ahead))


@carry_out.register
async def unassign(order: assigning.Unassign, work: Work) -> None:
    classroom = work.context.classroom
    if assignment := await assignments.find(work.session, classroom.id, order.assignment):
        await assignments.withdraw(work.session, assignment)
        if assignment.due_at > work.context.now and not classroom.archived:
            news = homework.withdrawn(assignment, classroom, _words(work))
            await notify_all(work, "student", news)


@carry_out.register
async def tend(order: assigning.TendAssignment, work: Work) -> None:
    classroom, words = work.context.classroom, _words(work)
    assignment = await assignments.find(work.session, classroom.id, order.timer.assignment)
    if assignment is None or classroom.archived:
        return
    if order.timer.is_due:
        tally = await assignments.tally(work.session, classroom.id, assignment)
        await notify_all(work, "instructor", assigning.fell_due(tally, classroom, words))
    elif work.context.now < assignment.due_at:  # the server may have been down meanwhile
        behind = {p: s for p, s in (await _settled(work, assignment)).items() if not s.completed_at}
        await notify(work, {p: homework.reminder(s, classroom, words) for p, s in behind.items()})


@carry_out.register
async def tally_assignments(_: assigning.TallyAssignments, work: Work) -> None:
    session, classroom = work.session, work.context.classroom.id
    given = await assignments.of_class(session, classroom)
    tallies = [await assignments.tally(session, classroom, assignment) for assignment in given]
    work.answer(assigning.AssignmentsTallied(tallies=tuple(tallies)))


@carry_out.register
async def check_assignments(_: homework.CheckAssignments, work: Work) -> None:
    session, person, completed = work.session, work.context.person.id, []
    for assignment in await assignments.of_class(session, work.context.classroom.id):
        if not await assignments.completions(session, assignment.id, person_id=person):
            standings = await _settled(work, assignment, person)
            completed += [standing for standing in standings.values() if standing.completed_at]
    if completed:
        work.answer(homework.AssignmentsCompleted(standings=tuple(completed)))


@carry_out.register
async def list_standings(_: homework.ListStandings, work: Work) -> None:
    work.answer(homework.StandingsListed(standings=tuple(await _own_standings(work))))


@carry_out.register
async def brief_newcomer(_: homework.BriefNewcomer, work: Work) -> None:
    for standing in await _own_standings(work):
        if standing.assignment.due_at > work.context.now:
            await work.do(Say(homework.newly_set(standing, work.context.classroom, _words(work))))


async def _own_standings(work: Work) -> list[AssignmentProgress]:
    return [
        standing
        for assignment in await assignments.of_class(work.session, work.context.classroom.id)
        for standing in (await _settled(work, assignment, work.context.person.id)).values()
    ]


async def _settled(
    work: Work, assignment: Assignment, person_id: int | None = None
) -> dict[int, AssignmentProgress]:
    session, context = work.session, work.context
    # Nobody can master a concept that the course has dropped since.
    if left := tuple(c for c in assignment.concepts if c in context.subject.syllabus.concepts):
        assignment = assignment.model_copy(update={"concepts": left})
    found = await assignments.standings(session, context.classroom.id, assignment, person_id)
    return {p: await assignments.settle(session, p, s, context.now) for p, s in found.items()}


def _words(work: Work) -> Wording:
    return Wording(work.context.subject.course)
