"""Real servers under faults, while students keep writing. Each ordeal takes a `Trial`."""

import asyncio
import os
import resource
from collections import Counter
from dataclasses import dataclass
from itertools import cycle, groupby
from random import Random

from sqlalchemy import make_url

from bot.runtime.hub import private_letter
from dialogue.arguing.facts import CaseOpened
from dialogue.core.events import Said
from storage.database import classes, inbox, people, records
from tests import postgres
from tests.players import case_in
from tests.telegram.bots import address_of

MESSAGES_A_SECOND = 15
# Students who hear nothing give up, so a slow machine can still catch up in the end.
MOST_UNANSWERED = 150
PATIENCE = 180
BRIEF_FAULTS = (429, 500, 502, "hang up", "lose answer")
UNDECODABLE = ({"message": "odd"}, {"message": {"chat": None}}, {"callback_query": [1]})


@dataclass(frozen=True)
class Verdict:
    sent: int
    lost: int
    counted_twice: int
    chats_out_of_order: int
    unanswered: int
    set_aside: int
    replies_repeated: int
    """Allowed: Telegram cannot be asked whether a reply arrived."""

    @property
    def is_sound(self):
        faults = (self.lost, self.counted_twice, self.chats_out_of_order, self.unanswered)
        return self.sent > 0 and not (any(faults) or self.set_aside)


class Trial:
    """Every message opens another case, which leaves a record and names itself in the reply."""

    def __init__(self, telegram, nursery, seed):
        self.telegram, self.hub, self.nursery = telegram, telegram.hub, nursery
        self.chance, self.seed = Random(seed), seed
        self.sent, self.blocked, self._cases = {}, set(), {}

    async def run(self, ordeal, course, students=10):
        version = await self.hub.subjects.publish(course)
        async with self.hub.database.write() as session:
            self.classroom = await classes.create_class(session, f"Class {self.seed}", version)
        self._course = course
        users = [await self.enrol() for _ in range(students)]
        writing = asyncio.create_task(self._write(users))
        try:
            await ordeal(self)
        finally:
            writing.cancel()
        await self.telegram.settle(PATIENCE)
        for server in self.nursery.servers[:]:
            await self.nursery.kill(server)
        return await self._verdict()

    async def enrol(self):
        user, class_id = self.telegram.user(), self.classroom.id
        user.refusal = None
        async with self.hub.database.write() as session:
            person = await people.identify(session, "telegram", str(user.id), "Ana", class_id)
            await people.enrol(session, person.id, class_id, self.hub.clock())
        self.sent[user], self._cases[user] = [], cycle(self._course.practice.ids.tolist())
        return user

    def next_message(self, user):
        self.sent[user].append(case := next(self._cases[user]))
        return f"/case {case}"

    async def start(self, wait=True, **environment):
        return await self.nursery.start(self.telegram.environment() | environment, wait)

    async def pause(self, longest):
        await asyncio.sleep(self.chance.uniform(0, longest))

    async def _write(self, users):
        chance = Random(self.seed)
        while True:
            await asyncio.sleep(chance.expovariate(MESSAGES_A_SECOND))
            if sum(len(self.sent[user]) - len(user.writes) for user in users) > MOST_UNANSWERED:
                continue
            user = chance.choice(users)
            action = user.says(self.next_message(user))
            if chance.random() < 0.1:
                self.telegram.repeat(action)
            if chance.random() < 0.05:
                self.telegram.push(**chance.choice(UNDECODABLE))

    async def _verdict(self):
        total = Counter()
        async with self.hub.database.read() as session:
            set_aside = len(await inbox.letters_aside(session))
            for user, sent in self.sent.items():
                person = await self.telegram.person_id(user)
                facts = records.facts(session, CaseOpened, self.classroom.id, person)
                counted = [recorded.fact.case async for recorded in facts]
                shown = (
                    sent if user in self.blocked else list(filter(None, map(case_in, user.writes)))
                )
                answered = [case for case, _ in groupby(shown)]
                total.update(
                    sent=len(sent),
                    lost=(Counter(sent) - Counter(counted)).total(),
                    counted_twice=(Counter(counted) - Counter(sent)).total(),
                    chats_out_of_order=int(not sent == counted == answered),
                    unanswered=(Counter(sent) - Counter(answered)).total(),
                    replies_repeated=len(shown) - len(answered),
                )
        return Verdict(**total, set_aside=set_aside)


async def kills(trial, times):
    """One in five falls during the start."""
    for _ in range(times):
        server = await trial.start(wait=trial.chance.random() > 0.2)
        await trial.pause(0.8)
        await trial.nursery.kill(server)
    await trial.start()


async def moody_telegram(trial, times, faults=BRIEF_FAULTS):
    await trial.start()
    blocker = next(iter(trial.sent))
    trial.blocked.add(blocker)
    trial.telegram.fail(403, chat=blocker, times=2)
    for number in range(times):
        method = trial.chance.choice(("send", "send", "getUpdates"))
        trial.telegram.fail(faults[number % len(faults)], method, retry_after=1)
        while trial.telegram.faults[-1].times:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await trial.pause(0.5)


async def full_disk(trial, times):
    """The server may write nothing past a file's first byte."""
    server = await trial.start()
    for _ in range(times):
        for size in (1, resource.RLIM_INFINITY):
            await trial.pause(1.5)
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


async def absent_postgres(trial, times):
    await trial.start()
    admin, name = os.environ[postgres.VARIABLE], make_url(trial.hub.settings.database_url).database
    cut_off = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
    for _ in range(times):
        await trial.pause(1.5)
        await postgres.execute(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await postgres.execute(admin, cut_off)
        await trial.pause(1.5)
        await postgres.execute(admin, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await trial.hub.database.close()  # the trial's own connections were cut too


async def several_processes(trial, times, processes=3):
    """They share a webhook and timers. The oldest, which has the outbox, is killed and replaced."""
    servers, hub = trial.nursery.servers, trial.hub
    trial.telegram.updates.balancer = lambda: [server.url for server in servers if server.url]
    for _ in range(processes):
        await trial.start(REBUT_TELEGRAM_WEBHOOK="true")
    sleeper = await trial.enrol()
    person = await trial.telegram.person_id(sleeper)
    for number in range(times):
        async with hub.database.write() as session:
            for delay in (0.2, 0.4, 0.6):
                timer = private_letter(
                    person, Said(text=trial.next_message(sleeper)), address_of(sleeper)
                )
                timer.due = hub.clock() + delay
                session.add(timer)
        await trial.pause(0.6)
        await trial.nursery.kill(servers[0])
        await asyncio.sleep(0.6)
        if number < times - 1:
            await trial.start(REBUT_TELEGRAM_WEBHOOK="true")
