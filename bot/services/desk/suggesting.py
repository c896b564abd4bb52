"""An answer reaches the cards of those who were already waiting with much the same trouble."""

from bot.embeddings import vector_from_bytes
from bot.services.desk import board
from bot.services.desk.desk import Desk
from dialogue.desk.threads import Request
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import MAX_GUESSES, Demonstration
from reasoning.answers.paths import PathMatcher
from reasoning.answers.questions import COLD_SIMILARITY, QuestionMatcher
from storage.database.desk import threads
from storage.database.desk.tables import AnswerRow, ThreadRow


async def suggest_to_waiting(desk: Desk, answered: ThreadRow, answer: AnswerRow) -> None:
    """Their other guesses stay as they were made on arrival."""
    if await _is_followed_up(desk, answered):
        return
    groups = await board.queue(desk.session, desk.classroom.id)
    for group in groups:
        for row in group:
            is_new = str(answer.id) not in row.guesses and answer.id != row.reused
            if not (is_new and answer.fits(row.case)):
                continue
            confidence = _confidence(answered, row)
            if confidence is None or await _is_followed_up(desk, row):
                continue
            guesses = {str(answer.id): confidence} | row.guesses
            row.guesses = dict(sorted(guesses.items(), key=lambda g: -g[1])[:MAX_GUESSES])
            await board.refresh(desk, row, board.others_like(row, [group]))


def _confidence(answered: ThreadRow, waiting: ThreadRow) -> float | None:
    """That one's answer fits the other, judged on this pair alone. None if they are far apart."""
    if answered.kind == waiting.kind == "stuck":
        shown, moves = (Request.model_validate(row.request).moves for row in (answered, waiting))
        decision = PathMatcher([Answer(0)], [Demonstration(0, 0, shown)]).decide(moves)
    elif answered.vector and waiting.vector:
        known, vector = vector_from_bytes(answered.vector), vector_from_bytes(waiting.vector)
        if known @ vector < COLD_SIMILARITY:
            return None
        decision = QuestionMatcher([Answer(0)], [Demonstration(0, 0, known)]).decide(vector)
    else:
        return None
    return next((guess.confidence for guess in decision.guesses), None)


async def _is_followed_up(desk: Desk, row: ThreadRow) -> bool:
    """Its first message, which is what is compared, is then no longer the question."""
    if row.gathers_on is not None:  # a follow-up would have made it stand alone
        return False
    return (await threads.as_thread(desk.session, row)).follow_up is not None
