"""Simulated students at a real `rebut serve`, through the Telegram stand-in, in real time.

Messages come at random moments, whether or not earlier ones have been answered. A wait lasts from
a message's sending to the arrival of the last part of its reply. Memory and CPU are Linux's.
"""

import asyncio
import gc
import os
import re
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import typer
from sqlalchemy import insert, select

from bot.runtime.hub import Hub, open_hub
from bot.settings import Settings
from storage.database import classes
from storage.database.tables import ClassRow, ConversationRow, Identity, Membership, PersonRow
from tests.players import Player, case_in
from tests.telegram.bots import Served
from tests.telegram.chats import Chat, Heard
from tests.telegram.users import User

GROUPS = 5
GROUP_MESSAGES_A_SECOND = 2
DESK_REPLIES_A_SECOND = 0.5
FLOOD_A_SECOND = 200
CLASS_SIZE = 500
PATIENCE = 300
TEACHER = "Prof"
QUESTIONS = ("When is the exam?", "Is the library open on Sunday?", "Can we work in pairs?")


@dataclass
class Student:
    user: User
    case: str = ""
    has_accepted: bool = False


@dataclass(frozen=True)
class Sent:
    kind: str
    at: float
    writes_before: int


@dataclass
class Crowd:
    telegram: Served
    classroom: ClassRow
    player: Player
    chance: Random = field(default_factory=lambda: Random(0))
    students: deque[Student] = field(default_factory=deque)
    sent: dict[Chat, list[Sent]] = field(default_factory=lambda: defaultdict(list))

    async def gather(self, size: int) -> None:
        """Everyone joins and takes a case, the desk opens, and each group starts a round."""
        telegram, start = self.telegram, f"/start {self.classroom.join_code}"
        self.teacher = telegram.user(TEACHER)
        self.desk = await telegram.link(telegram.group("Desk"), self.classroom, "desk")
        self.answered: set[int] = set()
        self.students.extend(Student(telegram.user(f"Student {n}")) for n in range(size))
        groups = [telegram.group(admins=[self.teacher]) for _ in range(GROUPS)]
        for text in (start, "/next"):
            for student in self.students:
                student.user.says(text)
            await telegram.settle(PATIENCE)
        for command in (start, "/practice 30", "/reveal"):
            for group in groups:
                self.teacher.says(command, to=group)
            await telegram.settle(PATIENCE)
        self.boards = [group.post_with("Reply to this message") for group in groups]
        self.true_reason = cache(self.player.true_reason)
        for _ in range(2):  # or they would all accept at the same moment
            for student in self.chance.sample(self.students, size * 3 // 5):
                self._act(student)
            await telegram.settle(PATIENCE)

    def study(self) -> None:
        """Of five messages, three argue or ask, one accepts, and one takes a new case."""
        student = self.students[0]
        self.students.rotate(-1)
        now, before = time.time(), len(student.user.writes)
        self.sent[student.user].append(Sent(self._act(student), now, before))

    def _act(self, student: Student) -> str:
        user, roll = student.user, self.chance.random()
        for post in user.writes[-3:]:
            student.case = case_in(post) or student.case
        if student.has_accepted:
            student.has_accepted = False
            user.says("/next")
            return "new case"
        if "Accept" in user.writes[-1].buttons and roll < 0.37:
            student.has_accepted = True
            user.presses("Accept")
            return "accept"
        if roll > 0.98:
            user.says(f"/ask {self.chance.choice(QUESTIONS)}")
            return "question"
        if roll > 0.93:
            user.says(self.chance.choice(("/hint", "/progress", "/rules")))
            return "other"
        user.says(self._argument(student.case))
        return "argument"

    def argue_in_a_group(self) -> None:
        board = self.chance.choice(self.boards)
        case = re.search(r"(\S+) is \w+\. Why\?", board.text)[1]  # type: ignore[index]
        self.chance.choice(self.students).user.says(self._argument(case), replying_to=board)

    def answer_a_question(self) -> None:
        cards = (post for post in self.desk.posts.values() if " asks" in post)
        if card := next((card for card in cards if card.id not in self.answered), None):
            self.answered.add(card.id)
            self.teacher.says("It is in the syllabus.", replying_to=card)

    def _argument(self, case: str) -> str:
        concepts = self.chance.sample(self.player.subject.syllabus.concepts, 2)
        reasons = [self.true_reason(case, concept) for concept in concepts]
        return "because " + " and ".join(
            f"the {self.player.names[concept]} is {reason.op if reason else 'low'}"
            for concept, reason in zip(concepts, reasons, strict=True)
        )

    def waits(self) -> dict[str, list[float]]:
        """By kind of message; infinite for one that had no reply before its sender's next."""
        waits = defaultdict(list)
        for chat, messages in self.sent.items():
            ends = [later.writes_before for later in messages[1:]]
            for sent, end in zip(messages, [*ends, None], strict=True):
                posts = Heard(chat.writes[sent.writes_before : end]).posts
                times = [post.at for post in posts if f"From {TEACHER}" not in post]
                waits[sent.kind].append(max(times, default=np.inf) - sent.at)
        return waits


async def at_random(act: Callable[[], object], rate: float, seconds: float) -> None:
    chance, due = Random(rate), time.monotonic()
    end = due + seconds
    while rate and (due := due + chance.expovariate(rate)) < end:
        await asyncio.sleep(due - time.monotonic())
        act()


async def enrol_idle(hub: Hub, like: ClassRow, count: int) -> None:
    """Further classes, each of whose students has a copy of one real conversation."""
    async with hub.database.write() as session:
        connection = await session.connection()
        states = select(ConversationRow.state).filter_by(classroom_id=like.id)
        state = await connection.scalar(states.where(ConversationRow.key.startswith("person:")))
        for number in range(count // CLASS_SIZE):
            classroom = await classes.create_class(session, f"Idle {number}", like.course_version)
            rows = [{"name": "Idle", "classroom_id": classroom.id}] * CLASS_SIZE
            ids = (await connection.scalars(insert(PersonRow).returning(PersonRow.id), rows)).all()
            place = {"classroom_id": classroom.id, "updated_at": 0, "joined_at": 0, "revision": 1}
            place |= {"role": "student", "medium": "telegram", "state": state}
            theirs = [place | {"person_id": id_, "key": f"person:{id_}"} for id_ in ids]
            for table in (Identity, Membership, ConversationRow):
                await connection.execute(insert(table), theirs)


def usage(pid: int) -> tuple[float, float]:
    """A process's seconds of CPU and megabytes of memory, with its children's."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    memory = int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child_cpu, child_memory in map(usage, map(int, children.read_text().split())):
            cpu, memory = cpu + child_cpu, memory + child_memory
    return cpu, memory


@asynccontextmanager
async def campus(flood_limits: bool = False, url: str | None = None) -> AsyncIterator[Served]:
    """A stand-in and a new database, by default on SQLite."""
    with TemporaryDirectory() as folder:
        url = url or f"sqlite:///{Path(folder) / 'rebut.db'}"
        async with (
            open_hub(Settings(database_url=url)) as hub,
            Served(hub, flood_limits).running() as telegram,
        ):
            yield telegram


async def run(
    url: str | None,
    students: int,
    rate: float,
    seconds: float,
    enrolled: int,
    flooder: bool,
    limits: bool,
) -> None:
    async with campus(limits, url) as telegram:
        hub = telegram.hub
        async with hub.database.write() as session:
            version = (await session.get_one(ClassRow, hub.demo)).course_version
            classroom = await classes.create_class(session, "Finance 101", version)
        server = await telegram.serve(stderr=asyncio.subprocess.DEVNULL)
        crowd = Crowd(telegram, classroom, Player(None, await hub.subjects.get(version)))
        gc.disable()  # the driver's own pauses would count as waits, and bunch the bot's calls
        await crowd.gather(students)
        await enrol_idle(hub, classroom, enrolled)
        flood, (cpu_before, _), memory = telegram.user("Flood"), usage(server.pid), []
        load = asyncio.gather(
            at_random(crowd.study, rate, seconds),
            at_random(crowd.argue_in_a_group, GROUP_MESSAGES_A_SECOND, seconds),
            at_random(crowd.answer_a_question, DESK_REPLIES_A_SECOND, seconds),
            at_random(lambda: flood.says("/next"), FLOOD_A_SECOND * flooder, seconds),
        )
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            memory.append(usage(server.pid)[1])
        await load
        await telegram.settle(PATIENCE)
        report(crowd.waits(), usage(server.pid)[0] - cpu_before, memory)


def report(waits: dict[str, list[float]], cpu: float, memory: list[float]) -> None:
    everything = [wait for some in waits.values() for wait in some]
    print("message      count  median ms     95%     99% longest unanswered")
    for kind, some in sorted(waits.items()) + [("all", everything)]:  # noqa: RUF005
        figures = np.percentile(some, (50, 95, 99, 100), method="higher") * 1000
        shown = "".join(f"{figure:8.0f}" for figure in figures)
        print(f"{kind:10} {len(some):7}   {shown} {np.isinf(some).sum():10}")
    print(f"Server's CPU for each message: {1000 * cpu / len(everything):.1f} ms")
    print("Its memory through the run, MB:", *(f"{megabytes:.0f}" for megabytes in memory))


def main(
    students: int = 500,
    rate: float = 50,
    seconds: float = 60,
    enrolled: int = 0,
    flooder: bool = False,
    limits: bool = False,
    url: str | None = None,
) -> None:
    """`--url` names an empty database to use in place of a temporary SQLite file."""
    asyncio.run(run(url, students, rate, seconds, enrolled, flooder, limits))


if __name__ == "__main__":
    typer.run(main)
