"""Keeps each student's summary, and refits a class's student model as its log grows."""

import asyncio
from collections.abc import Sequence

from bot import heap
from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from dialogue.core.context import Context, jobs_of
from dialogue.core.effects import ChangeSetting, Effect
from dialogue.learning.state import ClassParameters, Refit, SaveProgress
from reasoning.students import fit
from storage.database import inbox
from storage.database.learning import mastery
from storage.database.learning.tables import MasteryRow
from storage.database.tables import Letter

FIRST_FIT = 300
"""Outcomes. A shorter log is the habits of a student or two."""
GROWTH = 1.5
"""Refitting at each such growth keeps the total work linear in the length of the log."""
MOST_FITTED = 8000
"""A fit takes 4 KB for each outcome, and a term's whole log would take more than all else."""


@carry_out.register
async def save_progress(save: SaveProgress, work: Work) -> None:
    context, concepts = work.context, save.progress.concepts
    await work.session.merge(
        MasteryRow(
            classroom_id=context.classroom.id,
            person_id=context.person.id,
            known={m.concept: round(m.known, 3) for m in concepts},
            status={m.concept: m.status for m in concepts},
            outcomes=save.outcomes,
            finished=save.finished,
            updated_at=context.now,
        )
    )
    if not context.classroom.is_demo:  # passers-by should not tune it for each other
        await _refit_if_due(work)


async def _refit_if_due(work: Work) -> None:
    classroom = work.context.classroom
    length = await mastery.log_length(work.session, classroom.id)
    if length < max(FIRST_FIT, GROWTH * classroom.setting(ClassParameters).outcomes):
        return
    # A queue of its own, with no origin: no student's or desk's job waits for it or hears of it.
    queue = jobs_of(f"fit:{classroom.id}")
    if not await inbox.next_letter(work.session, queue, work.context.now):
        job = Refit(outcomes=length)
        work.post(Letter(conversation=queue, event=job.dump(), classroom_id=classroom.id))


@perform.register
async def refit(job: Refit, hub: Hub, context: Context) -> Sequence[Effect]:
    async with hub.database.read() as session:
        histories = await mastery.class_log(session, context.classroom.id, MOST_FITTED)
    parameters = await asyncio.to_thread(fit, histories)
    await asyncio.to_thread(heap.give_back_free_pages)
    return [ChangeSetting(ClassParameters(parameters=parameters, outcomes=job.outcomes))]
