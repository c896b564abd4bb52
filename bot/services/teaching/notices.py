"""Word to people who did not ask for it."""

from collections.abc import Mapping

from bot.runtime.hub import private_letter
from bot.runtime.work import Work, carry_out
from dialogue.core.replies import Reply
from dialogue.teaching.announcing import Announce, announcement
from dialogue.teaching.common import Notice
from storage.database import people

# A third of what Telegram lets a bot send, so that replies keep flowing during a broadcast.
NOTICES_A_SECOND = 10


def notify(work: Work, replies: Mapping[int, Reply], classroom_id: int | None = None) -> None:
    """Each goes where its person last wrote from: in that class, or by default their current."""
    for position, (person_id, reply) in enumerate(replies.items()):
        letter = private_letter(person_id, Notice(reply=reply))
        letter.classroom_id = classroom_id
        letter.due = work.context.now + position // NOTICES_A_SECOND
        work.post(letter)


async def notify_all(work: Work, role: str, reply: Reply) -> None:
    members = await people.members(work.session, work.context.classroom.id, role)
    notify(work, dict.fromkeys(members, reply))


@carry_out.register
async def announce(order: Announce, work: Work) -> None:
    context = work.context
    await notify_all(work, "student", announcement(context.classroom, context.person, order.text))
