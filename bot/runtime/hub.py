import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.runtime.bell import Bells
from bot.runtime.subjects import Subjects
from bot.settings import Settings
from dialogue.core.context import Address, Site, private_chat
from dialogue.core.events import Event
from dialogue.core.replies import Attachment
from reasoning.errors import InputError
from storage.database import classes
from storage.database.connection import Database, Session
from storage.database.migrations import migrate
from storage.database.tables import File, Letter

INBOX = "inbox"
DEMO_COURSE = "credit"


@dataclass
class Hub:
    """What the media, the engine and the services of one process share."""

    settings: Settings
    database: Database
    subjects: Subjects
    site: Site
    demo: int
    """The class of everyone who has no link."""
    clock: Callable[[], float] = time.time
    bells: Bells = field(default_factory=Bells)
    download_from_telegram: Callable[[Attachment], Awaitable[bytes]] | None = None

    @asynccontextmanager
    async def receiving(self) -> AsyncIterator[Session]:
        """A transaction that adds letters to the inbox."""
        async with self.database.write() as session:
            yield session
        self.bells.ring(INBOX)

    async def read_file(self, attachment: Attachment) -> bytes:
        if attachment.held_by == "telegram" and self.download_from_telegram:
            return await self.download_from_telegram(attachment)
        async with self.database.read() as session:
            if stored := await session.get(File, attachment.key):
                return stored.data
        raise InputError("That file is no longer available. Please send it again.")


def private_letter(
    person_id: int, event: Event, origin: Address | None = None, press_id: str | None = None
) -> Letter:
    return Letter(
        conversation=private_chat(person_id),
        event=event.dump(),
        person_id=person_id,
        origin=origin,
        press_id=press_id,
    )


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    database = Database(settings.database_url)
    async with database.opened():
        await migrate(database)
        yield database


@asynccontextmanager
async def open_hub(settings: Settings) -> AsyncIterator[Hub]:
    from storage.courses.folder import load_course

    async with open_database(settings) as database:
        subjects = Subjects(database)
        version = await subjects.publish(await asyncio.to_thread(load_course, DEMO_COURSE))
        async with database.write() as session:
            demo = await classes.demo_class(session, "demo", version)
        yield Hub(settings, database, subjects, Site(settings.url), demo.id)
