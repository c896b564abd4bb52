"""One letter's way from the inbox to a committed turn."""

import asyncio
import logging
import sqlite3

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

import bot.services  # noqa: F401  registers the services
from bot.runtime.hub import Hub
from bot.runtime.work import perform, working
from dialogue.basics.fallbacks import apology
from dialogue.conversations import CONVERSATIONS
from dialogue.core.context import Address, Classroom, Context
from dialogue.core.events import Event, Job, Pressed
from reasoning.errors import InputError
from storage.database import classes, inbox, people
from storage.database.tables import ClassRow, ConversationRow, Letter

log = logging.getLogger(__name__)

# PostgreSQL's error classes for a lost connection, a deadlock, a full disk and a shutdown,
# and its error for a standby that has yet to be promoted.
PASSING_SQL_STATES = ("08", "25006", "40", "53", "57", "58")


def is_outage(error: BaseException) -> bool:
    """Whether the fault is the database's, so that the same letter will do better later."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    if state := getattr(cause, "sqlstate", None):
        return str(state).startswith(PASSING_SQL_STATES)
    if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # a faulty statement
        return False
    lost = isinstance(error, DBAPIError) and error.connection_invalidated
    return lost or isinstance(error, OSError | OperationalError | InterfaceError | PoolTimeoutError)


async def handle_next(hub: Hub, conversation: str) -> bool:
    """Tells whether there was a letter."""
    now = hub.clock()
    async with hub.database.read() as session:
        letter = await inbox.next_letter(session, conversation, now)
        if letter is None:
            return False
        person, classroom_id = await people.person_in(
            session, letter.person_id, letter.classroom_id
        )
        classroom = classes.as_classroom(await session.get_one(ClassRow, classroom_id or hub.demo))
        asker = conversation.removeprefix("job:")
        stored = await inbox.load_conversation(session, asker, classroom.id)
    context = None
    try:
        subject = await hub.subjects.get(classroom.course_version)
        origin = letter.origin or _home(stored, classroom)
        context = Context(now, asker, origin, person, classroom, subject, hub.site)
        await _answer(hub, letter, stored, context)
    except inbox.OvertakenError:
        pass
    except Exception as error:
        if is_outage(error):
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
    outcome = await asyncio.to_thread(conversation.step, stored.state, event, context)
    async with working(hub, context, letter.press_id) as work:
        await inbox.take(work.session, letter)
        if letter.conversation == stored.key:  # a job does not own its asker's state
            await inbox.save_conversation(
                work.session, stored, outcome.state, context.origin, context.now
            )
        await work.do(*outcome.effects)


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
