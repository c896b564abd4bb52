"""The conversation in a terminal: the same hub and turns as the server's, one line at a time."""

import asyncio
import getpass
import re
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from io import TextIOWrapper
from math import ceil
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import quote

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from bot.runtime.hub import Hub, open_hub, private_letter
from bot.runtime.turns import handle_next
from bot.settings import Settings
from dialogue.core.context import Address, asker_of, private_chat
from dialogue.core.events import Event, Pressed, Said
from dialogue.core.pictures import Picture, Spreads
from dialogue.core.replies import Attachment, Button, Reply
from dialogue.core.turn import Floor
from storage.courses.folder import load_course
from storage.database import classes, inbox, messages, people
from storage.database.connection import Session
from storage.database.tables import ClassRow, ConversationRow, PersonRow

MEDIUM = "terminal"
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
BLOCKS = " ▁▂▃▄▅▆▇█"
MARKS = {"strong": "[+ {} +]", "weak": "[- {} -]", None: "{}"}


def chat(settings: Settings, course: str | None) -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Reading stays outside the event loop, where Ctrl-C and line editing work as they should.
    with asyncio.Runner() as runner:
        resources = AsyncExitStack()
        try:
            hub = runner.run(resources.enter_async_context(open_hub(settings)))
            terminal = Terminal(hub, Console(), getpass.getuser())
            runner.run(terminal.begin(course))
            for line in _lines():
                runner.run(terminal.hear(line))
        finally:
            runner.run(resources.aclose())


class Terminal:
    def __init__(self, hub: Hub, console: Console, user: str) -> None:
        self._hub = hub
        self._console = console
        self._user = user
        self._address = Address(medium=MEDIUM, chat=quote(user, safe=""))
        self._read_up_to = 0
        self._buttons: list[Button] = []
        self._numbers_press = True

    async def begin(self, course: str | None) -> None:
        demo = await self._demo_of(course) if course else self._hub.demo
        async with self._hub.database.write() as session:
            person = await self._person(session)
            if course or (await session.get_one(ClassRow, person.classroom_id)).is_demo:
                person.classroom_id = demo
            latest = await messages.transcript(session, self._address, limit=1)
        self._read_up_to = latest[0].id if latest else 0
        returning = (await self._conversation()).revision > 0
        await self._send(Pressed(action="resume") if returning else Said(text="/start"))
        await self._catch_up()

    async def hear(self, line: str) -> None:
        """An empty line only looks for news, such as an instructor's answer."""
        if line := line.strip():
            await self._send(self._press(line) or Said(text=line))
        await self._catch_up()

    async def _demo_of(self, name: str) -> int:
        course = load_course(name)
        version = await self._hub.subjects.publish(course)
        async with self._hub.database.write() as session:
            if (await session.get_one(ClassRow, self._hub.demo)).course_version == version:
                return self._hub.demo
            return (await classes.demo_class(session, f"demo {version}", version)).id

    async def _person(self, session: Session) -> PersonRow:
        """Looked up each time, since linking accounts can change who the user is."""
        return await people.identify(session, MEDIUM, self._user, self._user, self._hub.demo)

    async def _conversation(self) -> ConversationRow:
        async with self._hub.database.write() as session:
            person = await self._person(session)
            key = private_chat(person.id)
            return await inbox.load_conversation(session, key, person.classroom_id)

    def _press(self, line: str) -> Pressed | None:
        choices = {f"#{n}": button for n, button in enumerate(self._buttons, 1)}
        if self._numbers_press:
            choices |= {number[1:]: button for number, button in choices.items()}
        choices |= {button.label.casefold(): button for button in self._buttons}
        if button := choices.get(line.casefold()):
            return Pressed(action=button.action, argument=button.argument, stamp=button.stamp)
        return None

    async def _send(self, event: Event) -> None:
        async with self._hub.receiving() as session:
            session.add(private_letter((await self._person(session)).id, event, self._address))

    async def _catch_up(self) -> None:
        """Take this user's turns only: a server's other letters may need its Telegram."""
        while True:
            conversation = await self._conversation()
            async with self._hub.database.read() as session:
                # In this order, since a server may answer a letter between the two.
                waiting = await inbox.waiting_conversations(session, self._hub.clock())
                news = await messages.transcript(session, self._address, after=self._read_up_to)
            # While a feature waits for an answer of its own, a number may be that answer.
            listener = Floor.model_validate(conversation.state.get(Floor.stored_as, {})).listener
            self._numbers_press = not listener
            for message in news:
                await self._show(Reply.model_validate(message.content))
                self._read_up_to = message.id
            ours = [key for key in waiting if asker_of(key) == conversation.key]
            if not ours and not news:
                return
            for key in ours:
                await handle_next(self._hub, key)

    async def _show(self, reply: Reply) -> None:
        if reply.picture:
            self._print(reply.picture.title, "bold")
            self._print("\n".join(_sketch(reply.picture)) + "\n")
        if reply.attachment:
            self._print(f"Saved as {await self._save(reply.attachment)}")
        self._print(reply.lead, "dim")
        self._print(reply.title, "bold")
        self._print("\n".join(f"> {line}" for line in reply.quote.splitlines()), "italic")
        self._print(reply.text)
        self._print("".join(MARKS[phrase.mark].format(phrase.text) for phrase in reply.passage))
        for name, value in reply.table:
            self._print(f"  {name}: {value}" if value else name, "" if value else "bold")
        buttons = [button for row in reply.buttons for button in row]
        self._print("\n".join(f"{button.label}: {button.url}" for button in buttons if button.url))
        if pressable := [button for button in buttons if button.action]:
            self._buttons = pressable
            mark = "" if self._numbers_press else "#"
            labels = (f"[{mark}{n}] {button.label}" for n, button in enumerate(pressable, 1))
            self._console.print(
                Columns((_plain(label, "cyan") for label in labels), padding=(0, 2))
            )
        self._console.print()

    async def _save(self, attachment: Attachment) -> Path:
        name = re.sub(r"[^\w.-]", "_", attachment.name).strip(".") or attachment.kind
        path = Path(mkdtemp(prefix="rebut-")) / name
        await asyncio.to_thread(path.write_bytes, await self._hub.read_file(attachment))
        return path

    def _print(self, text: str, style: str = "") -> None:
        if text:
            self._console.print(_plain(text, style), soft_wrap=not self._console.is_terminal)


def _plain(text: str, style: str) -> Text:
    return Text(CONTROL_CHARACTERS.sub("", text), style=style)


def _sketch(picture: Picture) -> Iterator[str]:
    if not isinstance(picture, Spreads):
        yield from (f"  {line}" for line in picture.describe().splitlines())
        return
    for row in picture.rows:
        tallest = max((share for shares in row.shares for share in shares), default=0) or 1
        lanes = []
        for name, shares in zip(picture.classes, row.shares, strict=True):
            lane = [BLOCKS[ceil((len(BLOCKS) - 1) * share / tallest)] for share in shares]
            if row.position is not None:
                lane.insert(round(row.position * len(lane)), "│")
            lanes.append(f"{name} {''.join(lane)}")
        yield f"  {row.name}: {row.shown}"
        if not row.categorical:
            yield "    " + "   ".join(lanes)


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from sys.stdin
        return
    with suppress(ImportError):  # Windows edits lines without it
        import readline  # noqa: F401
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ")
    print()
