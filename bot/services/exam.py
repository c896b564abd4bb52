"""Counts attempts, draws papers and keeps scores."""

from bot.runtime.work import Work, carry_out
from dialogue.exam.instructing import CollectPapers
from dialogue.exam.menu import NO_ATTEMPT_LEFT, ONE_PRETEST, ResultsRead, SetPaper
from dialogue.exam.sitting import PaperSet, ReturnAttempt, SaveScore
from dialogue.exam.state import ReadResults, Results
from reasoning.errors import InputError
from reasoning.students import draw_final, draw_pretest
from storage.database.exam import closing, sittings
from storage.database.exam.tables import Sitting


@carry_out.register
async def read_results(read: ReadResults, work: Work) -> None:
    person = work.context.person.id
    found = await sittings.class_results(work.session, work.context.classroom.id, person)
    results = found.get(person, Results())
    work.answer(ResultsRead(occasion=read.occasion, results=results, lead=read.lead))


@carry_out.register
async def set_paper(wanted: SetPaper, work: Work) -> None:
    session, context = work.session, work.context
    classroom, course = context.classroom, context.subject.course
    earlier = await sittings.sittings_of(session, classroom.id, context.person.id)
    attempt = 1 + sum(sitting.kind == wanted.kind for sitting in earlier)
    if wanted.kind == "pretest" and earlier:
        raise InputError(ONE_PRETEST)
    if wanted.most_attempts is not None and attempt > wanted.most_attempts:
        raise InputError(NO_ATTEMPT_LEFT)

    # Anyone can sit the demo's exam and read its review, so it must not hold a class's answers.
    # Any class may have its cases, in a copy of the course under another title.
    mock = classroom.is_demo and await sittings.has_real_class(session)
    pool, seed = course.practice if mock else course.exam, wanted.seed + attempt
    if wanted.kind == "pretest":
        cases = draw_pretest(pool, seed)
    else:
        pretest = [case for s in earlier if s.kind == "pretest" for case in s.cases]
        met = [*wanted.practised, *(case for sitting in earlier for case in sitting.cases)]
        cases = draw_final(pool, seed, pretest, met)
    sitting = Sitting(
        classroom_id=classroom.id,
        person_id=context.person.id,
        kind=wanted.kind,
        cases=list(cases),
        begun_at=context.now,
    )
    session.add(sitting)
    await session.flush()
    work.answer(
        PaperSet(kind=wanted.kind, sitting=sitting.id, attempt=attempt, cases=cases, mock=mock)
    )


@carry_out.register
async def save_score(save: SaveScore, work: Work) -> None:
    await sittings.save_score(work.session, save.sitting, save.score, work.context.now)


@carry_out.register
async def return_attempt(returned: ReturnAttempt, work: Work) -> None:
    await sittings.strike_out(work.session, returned.sitting)


@carry_out.register
async def collect_papers(collect: CollectPapers, work: Work) -> None:
    await closing.call_in_papers(work.session, work.context.classroom.id, collect.at)
