"""What an instructor can do with a saved answer, from any chat or the dashboard."""

from bot.services.desk.desk import Desk
from dialogue.desk import discretion
from dialogue.desk.threads import SavedAnswer, Words
from reasoning.errors import InputError
from storage.database.desk import answers, erasing, lessons, threads
from storage.database.desk.tables import AnswerRow

LONGEST_ANSWER = 4096
TOO_PERSONAL = (
    "That answer is personal: it names a student or tells of their own record. "
    "It can go to others only once it is reworded."
)


async def approve(desk: Desk, answer_id: int, case: str | None) -> SavedAnswer:
    """Let it reach other students unattended: on one case or, for None, on any."""
    row = await _unmerged(desk, answer_id)
    if row.personal:
        raise InputError(TOO_PERSONAL)
    row.approved, row.retired, row.case, row.person_id = True, False, case, None
    await lessons.drop_asides(desk.session, row)
    return await _changed(desk, row)


async def reword(desk: Desk, answer_id: int, words: Words) -> SavedAnswer:
    """Those who already have the answer keep the old wording."""
    check_sendable(words)
    row = await _unmerged(desk, answer_id)
    if words != Words.model_validate(row.words):
        names = await threads.names_of(desk.session, row.classroom_id, row.person_id or 0)
        row.personal = discretion.is_for_one(words.text, names)
        if not row.approved:  # its student's erasure could no longer find the old words
            await erasing.erase_suggestion(desk.session, row)
    if row.personal and row.approved:
        raise InputError("That reads as personal, and this answer goes to others. Word it for all.")
    row.words, row.author_id = words.model_dump(mode="json"), desk.person.id or None
    return await answers.as_saved(desk.session, row)


async def retire(desk: Desk, answer_id: int) -> SavedAnswer:
    row = await _unmerged(desk, answer_id)
    row.retired = True
    return await _changed(desk, row)


async def merge(desk: Desk, answer_id: int, into: int) -> SavedAnswer:
    """Hand an answer's demonstrations to another, whose words, scope and approval then count."""
    row, heir = await _unmerged(desk, answer_id), await in_use(desk, into)
    if row is heir:
        raise InputError("Those are the same answer.")
    # Retired too, so that it stays out of use should its heir be erased.
    row.merged_into, row.retired = heir.id, True
    await _changed(desk, row)
    return await answers.as_saved(desk.session, heir)


async def in_use(desk: Desk, answer_id: int) -> AnswerRow:
    row = await answers.heir_of(desk.session, await desk.answer(answer_id))
    if row.retired:
        raise InputError(f"Answer {row.id} is retired. /answers {row.id} can bring it back.")
    return row


def check_sendable(words: Words) -> None:
    if not (words.text.strip() or words.attachment):
        raise InputError("That answer is empty.")
    if len(words.text) > LONGEST_ANSWER:
        raise InputError(f"An answer can have {LONGEST_ANSWER:,} characters. Send it in parts.")


async def _unmerged(desk: Desk, answer_id: int) -> AnswerRow:
    row = await desk.answer(answer_id)
    if row.merged_into:
        raise InputError(f"Answer {row.id} has been merged into {row.merged_into}.")
    return row


async def _changed(desk: Desk, row: AnswerRow) -> SavedAnswer:
    row.revision += 1
    return await answers.as_saved(desk.session, row)
