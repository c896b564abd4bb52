import asyncio
import logging
import threading
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import pytest
from sqlalchemy import text
from sqlmodel import col, select

from bot.runtime.bell import Bells
from bot.runtime.engine import Engine
from bot.runtime.fairness import FLOOD_LETTERS
from bot.runtime.hub import private_letter
from bot.runtime.survivors import MOST_ATTEMPTS, PROMPT_ATTEMPTS, OnProbationError, Survivors
from bot.runtime.turns import handle_next
from bot.runtime.work import carry_out
from dialogue.basics.fallbacks import apology
from dialogue.core.context import private_chat
from dialogue.core.effects import Effect, Tell
from dialogue.core.events import Said
from reasoning.errors import InputError
from storage.database import inbox
from storage.database.connection import Database
from storage.database.tables import Letter

pytestmark = [pytest.mark.both_databases, pytest.mark.usefixtures("extra_effects")]


@dataclass(frozen=True)
class Run(Effect):
    service: object


@carry_out.register
async def _run(effect: Run, work) -> None:
    await effect.service(work)


@pytest.fixture
async def ana(school):
    return await school.visitor()


async def post(chat, *texts):
    async with chat.school.hub.receiving() as session:
        session.add_all(private_letter(chat.id, Said(text=t), chat.address) for t in texts)


async def heard(chat):
    return [reply.text for reply in (await chat.hears()).replies]


@asynccontextmanager
async def second_process(hub):
    database = Database(hub.settings.database_url)
    async with database.opened():
        yield replace(hub, database=database, bells=Bells())


async def serve_until_idle(*hubs):
    async with asyncio.timeout(60), asyncio.TaskGroup() as group:
        engines = [group.create_task(Engine(hub).run()) for hub in hubs]
        while await letters(hubs[0]):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        for engine in engines:
            engine.cancel()


async def until_served(hub, chat):
    async with asyncio.timeout(60):
        while any(letter.person_id == chat.id for letter in await letters(hub)):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def letters(hub):
    async with hub.database.read() as session:
        return (await session.exec(select(Letter).where(col(Letter.due).is_not(None)))).all()


async def test_two_engines_handle_each_letter_once_and_in_order(school, hub, monkeypatch):
    monkeypatch.setattr("bot.runtime.engine.POLL_SECONDS", 0.01)
    chats = [await school.visitor(name) for name in "ABC"]
    for chat in chats:
        await post(chat, *"abcde")
    async with second_process(hub) as other:
        await serve_until_idle(hub, other)
    for chat in chats:
        assert await heard(chat) == ["1. a", "2. b", "3. c", "4. d", "5. e"]


async def test_a_flood_gives_way_to_others_and_loses_nothing(school, hub, ana, monkeypatch):
    monkeypatch.setattr("bot.runtime.fairness.COMPANY_SECONDS", 600)
    monkeypatch.setattr("bot.runtime.fairness.LONGEST_REST", 600)
    monkeypatch.setattr("bot.runtime.fairness.RESTS_IN_ALL", 60_000)
    bo, flood = await school.visitor("Bo"), "x" * (FLOOD_LETTERS + 9)
    engine = asyncio.create_task(Engine(hub).run())
    for word in "abcdef":
        await post(bo, word)
        await until_served(hub, bo)
        if word == "b":
            await post(ana, *flood)
    engine.cancel()
    await asyncio.wait([engine])
    assert len(await letters(hub)) >= len(flood) - 1

    await serve_until_idle(hub)  # alone, it is not held back
    assert len(await heard(ana)) == len(flood)


async def test_a_letter_taken_up_twice_counts_once(hub, ana):
    await post(ana, "a")
    await asyncio.gather(*(handle_next(hub, private_chat(ana.id)) for _ in range(3)))
    assert await heard(ana) == ["1. a"]


async def test_a_timer_waits_for_its_time_and_holds_up_nothing(school, ana, extra_effects):
    extra_effects["set"] = lambda c: [Tell(c.conversation, Said(text="ring"), at=c.now + 60)]
    await post(ana, "set", "b")
    assert await heard(ana) == ["1. set", "2. b"]
    await school.wait(59)
    assert await heard(ana) == []
    await school.wait(1)
    assert await heard(ana) == ["3. ring"]


async def test_a_services_answer_goes_ahead_of_the_queue(ana, extra_effects):
    async def answer(work):
        work.answer(Said(text="found"))

    extra_effects["look"] = lambda _: [Run(answer)]
    await post(ana, "look", "b")
    assert await heard(ana) == ["1. look", "2. found", "3. b"]


async def test_a_refusal_undoes_the_turn_and_is_the_reply(ana, extra_effects):
    async def refuse(work):
        raise InputError("No.")

    extra_effects["ask"] = lambda _: [Run(refuse)]
    await post(ana, "ask")
    assert await heard(ana) == ["1. No."]


@pytest.mark.parametrize("statement", ["SELECT nonsense", "INSERT INTO person (id) VALUES (0)"])
async def test_a_failing_letter_is_set_aside_and_can_be_retried(
    hub, ana, extra_effects, caplog, statement
):
    extra_effects["bad"] = lambda _: [Run(lambda work: work.session.exec(text(statement)))]
    await post(ana, "bad", "b")
    apology, after = await heard(ana)
    assert "bad" not in apology
    assert after == "1. b"
    assert [r.levelno for r in caplog.records] == [logging.ERROR]
    caplog.clear()

    extra_effects.clear()
    async with hub.database.write() as session:
        (letter,) = await inbox.letters_aside(session)
        inbox.put_back(letter)
    assert await heard(ana) == ["2. bad"]


async def test_an_outage_only_delays_a_letter(hub, ana, extra_effects, monkeypatch, caplog):
    async def break_down(work):
        extra_effects.clear()
        if hub.database.is_sqlite:  # a full disk
            await work.session.exec(text("PRAGMA max_page_count = 1"))
            await work.session.exec(
                text("INSERT INTO file VALUES ('', NULL, zeroblob(9000000), 0)")
            )
        else:
            await work.session.exec(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    monkeypatch.setattr("bot.runtime.engine.RETRY_SECONDS", 0.01)
    extra_effects["a"] = lambda _: [Run(break_down)]
    await post(ana, "a", "b")
    await serve_until_idle(hub)
    assert "The database is unavailable" in caplog.text
    assert await heard(ana) == ["1. a", "2. b"]


async def test_a_files_error_is_no_outage(ana, extra_effects, caplog):
    async def open_a_file(work):
        raise FileNotFoundError

    extra_effects["bad"] = lambda _: [Run(open_a_file)]
    await post(ana, "bad", "b")
    assert await heard(ana) == [apology().reply.text, "1. b"]
    caplog.clear()


async def test_a_turn_that_hangs_is_set_aside(ana, extra_effects, monkeypatch, caplog):
    monkeypatch.setattr("bot.runtime.turns.STEP_SECONDS", 0.01)
    released = threading.Event()
    extra_effects["hang"] = lambda _: released.wait(30) and ()
    await post(ana, "hang")
    assert await heard(ana) == [apology().reply.text]
    released.set()
    caplog.clear()


@pytest.fixture
def die_on(hub, extra_effects):
    """Starts so many engines, each of which is stopped dead in the turn of this text."""

    async def kill(text, times):
        deaths = asyncio.Queue()

        async def die(work):
            deaths.put_nowait(None)
            await asyncio.Event().wait()

        extra_effects[text] = lambda _: [Run(die)]
        for _ in range(times):
            process = asyncio.create_task(Engine(hub).run())
            await asyncio.wait_for(deaths.get(), 30)
            process.cancel()
            await asyncio.wait([process])

    return kill


async def test_a_letter_that_kills_each_process_is_set_aside_alone(
    school, hub, ana, die_on, monkeypatch, caplog
):
    monkeypatch.setattr("bot.runtime.survivors.PROBATION_SECONDS", 0)
    bo = await school.visitor("Bo")
    await post(ana, "deadly", "b")
    await post(bo, "innocent")
    await die_on("deadly", MOST_ATTEMPTS)
    await serve_until_idle(hub)
    assert await heard(ana) == [apology().reply.text, "1. b"]
    assert await heard(bo) == ["1. innocent"]
    caplog.clear()


async def test_processes_that_all_die_young_blame_no_letter(hub, ana, die_on, extra_effects):
    await post(ana, "unlucky")
    await die_on("unlucky", PROMPT_ATTEMPTS)
    extra_effects.clear()
    (letter,) = await letters(hub)
    for _ in range(MOST_ATTEMPTS):
        with pytest.raises(OnProbationError):
            await handle_next(hub, letter.conversation, Survivors(hub.database, [letter.id]))
    assert await heard(ana) == ["1. unlucky"]
