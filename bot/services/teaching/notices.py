"""Word to people who did not ask for it."""

from collections.abc import Mapping

from bot.runtime.hub import INBOX
from bot.runtime.work import Work, carry_out
from dialogue.core.context import private_chat
from dialogue.core.replies import Reply
from dialogue.teaching.announcing import Announce, announcement
from dialogue.teaching.common import Notice
from storage.database import people
from storage.database.batches import insert_many
from storage.database.tables import Letter

# A third of what Telegram lets a bot send, so that replies keep flowing during a broadcast.
NOTICES_A_SECOND = 10


async def notify(work: Work, replies: Mapping[int, Reply], classroom_id: int | None = None) -> None:
    """Each goes to its person's chat in that class, or by default in their current one."""
    letters = [
        {
            "conversation": private_chat(person_id),
            "event": Notice(reply=reply).dump(),
            "person_id": person_id,
            "classroom_id": classroom_id,
            "due": work.context.now + position // NOTICES_A_SECOND,
        }
        for position, (person_id, reply) in enumerate(replies.items())
    ]
    await insert_many(work.session, Letter, letters)
    work.news.add(INBOX)


async def notify_all(work: Work, role: str, reply: Reply) -> None:
    members = await people.members(work.session, work.context.classroom.id, role)
    await notify(work, dict.fromkeys(members, reply))


@carry_out.register
async def announce(order: Announce, work: Work) -> None:
    context = work.context
    await notify_all(work, "student", announcement(context.classroom, context.person, order.text))
