"""One letter's way from the inbox to a committed turn."""

import asyncio
import logging
from contextlib import nullcontext

import bot.services  # noqa: F401  registers the services
from bot.runtime.hub import Hub
from bot.runtime.survivors import OnProbationError, Survivors
from bot.runtime.work import PUSHED_MEDIA, perform, working
from dialogue.basics.fallbacks import apology
from dialogue.conversations import CONVERSATIONS
from dialogue.core.context import Address, Classroom, Context, asker_of, owner_of
from dialogue.core.events import Event, Job, Pressed
from reasoning.errors import InputError
from storage.database import classes, inbox, people
from storage.database.accounts.identities import telegram_chat
from storage.database.connection import Session, is_outage
from storage.database.tables import ConversationRow, Letter

log = logging.getLogger(__name__)

# Far beyond any real turn. Its thread cannot be stopped, but its conversation can go on.
STEP_SECONDS = 20.0


async def handle_next(hub: Hub, conversation: str, survivors: Survivors | None = None) -> bool:
    """Tells whether there was a letter."""
    now = hub.clock()
    async with hub.database.glance() as session:
        letter = await inbox.next_letter(session, conversation, now)
        if letter is None:
            return False
        person, classroom_id = await people.person_in(
            session, letter.person_id, letter.classroom_id
        )
        classroom = await classes.classroom_of(session, classroom_id or hub.demo)
        asker = asker_of(conversation)
        stored = await inbox.load_conversation(session, asker, classroom.id)
    context = None
    try:
        subject = await hub.subjects.get(classroom.course_version)
        origin = letter.origin or _home(stored, classroom)
        context = Context(now, asker, origin, person, classroom, subject, hub.site)
        async with survivors.attempt(letter) if survivors else nullcontext():
            await _answer(hub, letter, stored, context)
    except inbox.OvertakenError:
        pass
    except Exception as error:
        if is_outage(error) or isinstance(error, OnProbationError):
            raise
        log.exception("Set letter %d aside", letter.id)
        await _set_aside(hub, letter, context)
    return True


def _home(stored: ConversationRow, classroom: Classroom) -> Address | None:
    """Where a conversation speaks unprompted.

    A shared one also hears from private chats, through its buttons, and must not settle there.
    """
    match stored.key.split(":"):
        case ["desk", _]:
            return classroom.desk
        case ["group", chat, topic]:
            return Address(medium="telegram", chat=chat, topic=int(topic) if topic else None)
        case _:
            return stored.address


async def _answer(hub: Hub, letter: Letter, stored: ConversationRow, context: Context) -> None:
    event = Event.load(letter.event)
    try:
        if isinstance(event, Job):
            await _run_job(hub, letter, event, context)
        else:
            await _step(hub, letter, event, stored, context)
    except InputError as error:
        await _step(hub, letter, Pressed(action="refused", argument=str(error)), stored, context)


async def _step(
    hub: Hub, letter: Letter, event: Event, stored: ConversationRow, context: Context
) -> None:
    conversation = CONVERSATIONS[context.conversation.partition(":")[0]]
    async with asyncio.timeout(STEP_SECONDS):
        outcome = await asyncio.to_thread(conversation.step, stored.state, event, context)
    async with working(hub, context, letter.press_id) as work:
        await inbox.take(work.session, letter)
        if letter.conversation == stored.key:  # a job does not own its asker's state
            await inbox.save_conversation(
                work.session, stored, outcome.state, context.origin, context.now
            )
        work.also_to = await _phone_for_news(work.session, letter, context)
        await work.do(*outcome.effects)


async def _phone_for_news(session: Session, letter: Letter, context: Context) -> Address | None:
    """A browser or a terminal calls nobody's attention to what they did not just ask for."""
    owner = owner_of(letter.conversation)
    is_heard = letter.origin or (context.origin and context.origin.medium in PUSHED_MEDIA)
    return None if owner is None or is_heard else await telegram_chat(session, owner)


async def _run_job(hub: Hub, letter: Letter, job: Job, context: Context) -> None:
    effects = await perform(job, hub, context)
    async with working(hub, context) as work:
        await inbox.take(work.session, letter)
        await work.do(*effects)


async def _set_aside(hub: Hub, letter: Letter, context: Context | None) -> None:
    if context is None or letter.origin is None:  # nobody is waiting, or can be told
        async with hub.database.write() as session:
            await inbox.set_aside(session, letter)
        return
    async with working(hub, context, letter.press_id) as work:
        await inbox.set_aside(work.session, letter)
        await work.do(apology())
