"""The question, what erasing must not buy, who may not erase, and what is under way meanwhile."""

import json
import re
from unittest.mock import AsyncMock

import pytest

from bot.runtime import turns
from bot.runtime.hub import private_letter
from dialogue.accounts.linking import TWO_EXAMS
from dialogue.core.events import Said
from dialogue.exam.menu import NO_ATTEMPT_LEFT
from dialogue.groups.rounds import TimeIsUp
from dialogue.privacy.forgetting import LAST_OWNER
from dialogue.teaching.identity import Entry
from storage.database.privacy import scouring
from storage.database.teaching import students
from tests.dialogue.privacy.looking import bytes_with, every_row, owned_by, rows_with

DONE = "your data is erased"
HIS = ["Zebulon", "xylword"]


async def forget(chat):
    await chat.says("/forget")
    assert DONE in await chat.presses("Erase everything")


async def begin_exam(student):
    await student.says("/exam final")
    assert "Exam: 1 of" in await student.presses("Start")


async def link(maker, opener):
    code = re.search(r"link_\w+", (await maker.says("/link")).text)[0]
    return await opener.says(f"/start {code}")


@pytest.fixture
async def ana(school, finance):
    async with school.hub.database.write() as session:
        await students.set_roster(session, finance.id, [Entry(number="123", name="Ana Novak")])
    return await school.student(finance)


async def test_only_the_word_or_a_fresh_button_erases(ana, school):
    await ana.says("/next")
    question = await ana.says("/forget")
    assert "type: erase" in await ana.says("yes")
    assert "Nothing was erased" in await ana.says("no")
    assert "earlier step" in await ana.presses("Erase everything", on=question)

    await ana.says("/forget")
    carried_on = await ana.says("bad because debt is high, so don't erase it")
    assert "Nothing was erased" in carried_on
    assert DONE not in await ana.says("erase")

    await ana.says("/forget")
    await school.wait(3600)
    assert "Erase your data?" in await ana.says("erase")
    assert (await ana.presses("Download")).replies[0].attachment
    assert DONE in await ana.says("yes, erase it")


async def test_declining_goes_back_to_the_exam(ana):
    await begin_exam(ana)
    await ana.says("/forget")
    await ana.says("/forget")
    assert "Exam: 1 of" in await ana.presses("Keep")


async def test_a_new_roster_does_not_put_an_erased_name_back(ana, school, finance):
    await ana.says("/number 123 Novak")
    await begin_exam(ana)  # which is why the number is kept
    await forget(ana)
    async with school.hub.database.write() as session:
        await students.set_roster(session, finance.id, [Entry(number="123", name="Ana Novak")])
    assert [table for table, _ in await rows_with(school.hub, ["Novak"])] == ["roster"]


async def test_it_buys_no_second_exam(ana, school, finance):
    await ana.says("/number 123 Novak")
    await begin_exam(ana)
    await forget(ana)
    await ana.says(f"/start {finance.join_code}")
    assert NO_ATTEMPT_LEFT in await ana.says("/exam final")

    prof = await school.instructor(finance)
    await prof.says("/students")
    await prof.presses("Remove")
    await forget(ana)
    assert "You were removed" in await ana.says(f"/start {finance.join_code}")
    await prof.presses("Undo")
    await ana.says(f"/start {finance.join_code}")
    assert NO_ATTEMPT_LEFT in await ana.says("/exam final")

    alias = await school.student(finance, "Novak")
    assert "can't match" in await alias.says("/number 123 Novak")
    await begin_exam(alias)
    assert TWO_EXAMS in await link(ana, alias)

    fresh = await school.student(finance, "Fresh")
    await link(ana, fresh)
    await fresh.presses("Yes")
    rows = await every_row(school.hub)
    (place,) = [row for row in rows["membership"] if row["student_number"]]
    assert place["forgotten_at"]
    fresh.id = place["person_id"]
    assert NO_ATTEMPT_LEFT in await fresh.says("/exam final")


async def test_without_an_exam_the_number_is_freed_but_guesses_stay_spent(ana, school, finance):
    await ana.says("/number 123 Novak")
    await forget(ana)
    assert "found you" in await ana.says("/number 123 Novak")

    eve = await school.student(finance, "Eve")
    for guess in range(5):
        await eve.says(f"/number {guess} Novak")
    await forget(eve)
    assert "enough tries" in await eve.says("/number 6 Novak")


async def test_a_visitor_is_not_recognised_afterwards(telegram):
    zeb = telegram.user("Zebulon")
    await zeb.says("/start")
    assert "What stays" not in await zeb.says("/forget")
    assert DONE in await zeb.says("erase")
    assert await telegram.person_id(zeb) is None


@pytest.mark.both_databases
async def test_nobody_orphans_a_class_or_the_server(school, finance, new_class, ana):
    owner = await school.instructor(name="Olga", role="owner")
    assert LAST_OWNER in await owner.says("/forget")
    await school.instructor(name="Otto", role="owner")
    await forget(owner)
    assert "not open to you" in await owner.says("/invite")

    prof = await school.instructor(finance, "Prof")
    assert "Nobody else teaches Finance 101" in await prof.says("/forget")
    await prof.says("/desk")
    await prof.presses("I'll answer")
    await ana.says("/ask When is the exam?")
    await prof.says("/reply 1 In June.")
    await prof.presses("Reuse")
    heir = await school.instructor(finance, "Heir")
    for each in prof, heir:
        assert "lose your roles" in await each.says("/forget")
    assert DONE in await prof.says("erase")
    assert "Nobody else teaches" in await heir.says("erase")
    assert "In June." in await heir.says("/answers 1")
    assert "Prof" not in await heir.says("/queue 1")
    assert "not open to you" in await prof.says("/students")

    await heir.says("/archive")
    await heir.presses("Yes")
    assert "Finance 101 will be left with no instructor" in await heir.says("/forget")


async def test_a_download_is_rationed_and_holds_only_its_askers_data(ana, school, finance):
    await (await school.student(finance, "Zebulon")).says("xylword")
    file = (await ana.says("/mydata")).replies[0].attachment
    data = await school.hub.read_file(file)
    assert json.loads(data)["you"]["name"] == "Ana"
    assert not any(word.encode() in data for word in HIS)
    assert "just asked" in await ana.says("/mydata")


@pytest.mark.both_databases
async def test_only_a_persons_latest_download_is_kept(ana, school, finance):
    his = (await (await school.student(finance, "Bo")).says("/mydata")).replies[0].attachment
    for _ in range(3):
        await school.wait(3600)
        hers = (await ana.says("/mydata")).replies[0].attachment
    assert {row["key"] for row in (await every_row(school.hub))["file"]} == {his.key, hers.key}


@pytest.mark.both_databases
async def test_erasing_over_and_over_is_refused_for_a_while(ana, school, finance):
    for _ in range(3):
        await forget(ana)
    await ana.says("xylword")
    await ana.says("/forget")
    assert "Send /forget again in 10 minutes" in await ana.says("erase")
    await forget(await school.student(finance, "Bo"))
    await school.wait(600)
    await forget(ana)
    assert await rows_with(school.hub, ["xylword"]) == []


async def test_a_run_of_erasures_rewrites_the_file_once_and_again_overnight(school, monkeypatch):
    if not school.hub.database.is_sqlite:
        pytest.skip("PostgreSQL vacuums itself")
    rewrite = AsyncMock(wraps=scouring.rewrite)
    monkeypatch.setattr(scouring, "rewrite", rewrite)
    for name in "ABC":
        await forget(await school.visitor(name))
    assert rewrite.await_count == 1
    await school.wait(24 * 3600)
    assert rewrite.await_count == 2


@pytest.mark.both_databases
async def test_the_search_for_their_name_spares_what_is_said_afterwards(zeb, school):
    await zeb.prof.says("/students")
    async with school.hub.receiving() as session:
        session.add(private_letter(zeb.id, Said(text="erase"), zeb.address))
    await turns.handle_next(school.hub, f"person:{zeb.id}")
    async with school.hub.receiving() as session:
        session.add(private_letter(zeb.prof.id, Said(text="/announce Zebulon"), zeb.prof.address))
    await turns.handle_next(school.hub, f"person:{zeb.prof.id}")
    assert "Zebulon" in await zeb.prof.hears()
    assert [table for table, _ in await rows_with(school.hub, HIS)].count("message") == 1


@pytest.fixture
async def zeb(school, finance):
    prof = await school.instructor(finance)
    await prof.says("/desk")
    await prof.presses("I'll answer")
    zeb = await school.student(finance, "Z")  # the tests' medium keeps this name as its key
    await zeb.says("/name Zebulon")
    await zeb.says("/next")
    await zeb.says("debt is high, xylword")
    await zeb.says("/forget")
    zeb.prof = prof
    return zeb


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("who", "text"), [("zeb", "/ask xylword?"), ("zeb", "/mydata"), ("prof", "/export attempts")]
)
async def test_a_job_under_way_brings_nothing_back(zeb, school, monkeypatch, who, text):
    async def erased_meanwhile(job, hub, context):
        effects = await perform(job, hub, context)
        monkeypatch.setattr(turns, "perform", perform)
        for word in "/forget", "erase":
            async with hub.receiving() as session:
                session.add(private_letter(zeb.id, Said(text=word), zeb.address))
            while await turns.handle_next(hub, f"person:{zeb.id}"):
                pass
        return effects

    perform = turns.perform
    monkeypatch.setattr(turns, "perform", erased_meanwhile)
    heard = await (zeb if who == "zeb" else zeb.prof).says(text)
    assert await rows_with(school.hub, HIS) == []
    assert heard.replies[-1].attachment if who == "prof" else DONE in heard


async def test_a_list_on_its_way_to_an_instructor_loses_the_name(zeb, school):
    async with school.hub.receiving() as session:
        session.add(private_letter(zeb.prof.id, Said(text="/students"), zeb.prof.address))
        session.add(private_letter(zeb.id, Said(text="erase"), zeb.address))
        session.add(private_letter(zeb.id, Said(text="/ask xylword"), zeb.address))
    for person in zeb.prof, zeb:
        await turns.handle_next(school.hub, f"person:{person.id}")
    assert "[erased]" in await zeb.prof.hears()
    assert await rows_with(school.hub, HIS) == []


async def test_a_large_file_is_rewritten_overnight(zeb, school, monkeypatch):
    if not school.hub.database.is_sqlite:
        pytest.skip("PostgreSQL vacuums itself")
    monkeypatch.setattr("bot.services.privacy.REWRITTEN_AT_ONCE_BYTES", 0)
    await forget(zeb)
    await forget(zeb)
    assert len((await every_row(school.hub))["inbox"]) == 1
    await school.wait(24 * 3600)
    assert not (await every_row(school.hub))["inbox"]
    assert bytes_with(school.hub, HIS) == []


async def test_a_reply_to_an_erased_question_is_told_so(telegram, finance):
    desk = await telegram.link(telegram.group(), finance, "desk")
    zeb, prof = await telegram.student(finance, "Zebulon"), telegram.user("Prof")
    await zeb.says("/ask xylword?")
    card = desk.post_with("xylword")
    data = card.keyboard[0][0]["callback_data"]
    await forget(zeb)
    assert "has erased this" in card
    assert "no question #1" in await prof.says("Yes.", replying_to=card)
    assert "no longer works" in (await prof.sends_press(data, card)).toast
    assert not (await zeb.hears()).posts


@pytest.mark.parametrize("said", ["net debt to EBITDA is high", "what about the ratio is high"])
async def test_a_round_that_ends_at_that_moment_keeps_no_name(telegram, finance, hub, said):
    zeb = await telegram.student(finance, "Zebulon")
    group = await telegram.link(telegram.group(admins=[zeb]), finance)
    await zeb.says("/practice", to=group)
    await zeb.says("/reveal", to=group)
    assert "Zebulon" in await zeb.says(said, replying_to=group.post_with("You have "))
    await zeb.says("/forget")
    person, rows = await telegram.person_id(zeb), await every_row(hub)
    (round_,) = rows["group_round"]
    ending = private_letter(person, TimeIsUp(code=round_["code"], phase="arguing", final=True))
    ending.conversation, ending.person_id = f"group:{group.id}:", None
    ending.classroom_id = finance.id
    async with hub.receiving() as session:
        session.add_all([private_letter(person, Said(text="erase")), ending])
    await telegram.settle()
    assert group.post_with("Time!")
    assert await rows_with(hub, HIS) == []
    assert "group_score" not in owned_by(await every_row(hub), person)
