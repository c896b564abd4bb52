"""A student uses every feature, downloads their data and erases it. Then we look everywhere."""

import csv
import json
import re
from types import SimpleNamespace
from uuid import uuid4

import numpy as np
import pytest

from storage.database.privacy.holdings import person_columns
from tests.dialogue.privacy.looking import bytes_with, every_row, owned_by, rows_with
from tests.writing_samples import STRONG

NAME = "Zebulon Quillfeather"
SAID = {
    "argument": "xylarg",
    "question": "xylask",
    "follow-up": "xylmore",
    "answer": "xylreply",
    "jargon": "xyljargon",
    "paragraph": "xylwrite",
    "group": "xylgroup",
    "web": "xylweb",
    "held": "xylheld",
    "file": "xylfile",
}
HIS = [*NAME.split(), *SAID.values()]
# The instructor's own list, in another spelling so that it can be told from his.
ROSTER = b"number,name\n770077,Z. Roster-Vane\n550055,Bo Berg\n"
ONLY_INSTRUCTORS_HAVE = {"library"}


async def sit_exam(student):
    heard = await student.presses("Start", on=await student.says("/exam final"))
    while "Your exam" not in heard:
        heard = await student.says("good")


@pytest.fixture
def case(credit):
    """A bad company that is deep in debt and earns little."""
    cases = credit.practice
    debt, returns = cases.column("net_debt_to_ebitda"), cases.column("return_on_assets")
    fitting = cases.ids[(debt > np.nanquantile(debt, 0.8)) & (returns < np.nanmedian(returns))]
    return next(each for each in fitting.tolist() if cases.label(each) == "bad")


async def argue(student, case, remark):
    await student.says(f"/case {case}")
    await student.says(f"bad because net debt to EBITDA is high, {remark}")
    await student.says("also return on assets is low")
    assert "Accepted" in await student.says("/accept")


@pytest.fixture
async def term(telegram, finance, browser, case, monkeypatch):
    monkeypatch.setattr("bot.services.groups.choose_case", lambda *_: case)
    monkeypatch.setattr(
        "bot.services.exam.draw_final", lambda pool, *_: tuple(pool.ids[:2].tolist())
    )
    prof = await telegram.instructor(finance)
    desk = await telegram.link(telegram.group("Staff"), finance, "desk")
    await prof.uploads("roster.csv", ROSTER, caption="/roster")
    await prof.says("/timezone Oslo")
    await prof.presses("Set it", on=await prof.says("/assign 1 case by tomorrow"))
    zeb, bo = [await telegram.student(finance, name) for name in (NAME, "Bo Berg")]
    await prof.says("/roster")
    term = SimpleNamespace(prof=prof, desk=desk, zeb=zeb, bo=bo, web=browser(), case=case)
    await _use_the_desk(term)
    assert "found you" in await zeb.says("/number 770077 Vane")
    assert "found you" in await bo.says("/number 550055 Berg")
    for student, remark in (zeb, SAID["argument"]), (bo, "bosword"):
        await argue(student, case, remark)
        await student.says("bad because debt is over 987654321")
        await sit_exam(student)
    await zeb.says(f"/write {case}")
    await zeb.says(f"{STRONG} So says {SAID['paragraph']}.")
    await _use_the_web(term, telegram)
    await _use_a_group(term, telegram, finance)
    for command in "/students", "/students 770077", "/report", "/answers", "/answers 2", "/queue":
        await prof.says(command)
    for table in "gradebook", "attempts", "paragraphs":
        assert (await prof.says(f"/export {table}", to=desk)).documents
    await zeb.says("/link")
    return term


async def _use_the_desk(term):
    zeb, prof, desk = term.zeb, term.prof, term.desk
    await zeb.says(f"/case {term.case}")
    await zeb.says(f"/ask Is my {SAID['question']} late?")
    await prof.says(f"No, {SAID['answer']}.", replying_to=desk.post_with(SAID["question"]))
    await zeb.says(f"And {SAID['follow-up']}?", replying_to=await zeb.hears())
    await term.bo.says("/ask Is my bosquestion late?")

    await zeb.says("/ask When is the exam?")
    # He has yet to give his number, so Rebut cannot tell that this names him.
    greeting = "In June, Z. Roster-Vane."
    receipt = await prof.says(greeting, replying_to=desk.post_with("When is the exam"))
    await prof.presses("Reuse", on=receipt)
    await term.bo.says("/ask Which month do we sit it?")
    await prof.says("/use 2", replying_to=desk.post_with("Which month"))
    assert term.bo.post_with(greeting)

    await zeb.says("flibber flabber")
    await zeb.says(f"the {SAID['jargon']} is all wonky")
    reading = await prof.says("debt is high", replying_to=desk.post_with("can't read"))
    await prof.presses("Yes", on=reading)
    await zeb.uploads(f"{SAID['file']}.txt", b"notes", caption="/ask see my notes")


async def _use_the_web(term, telegram):
    link = re.search(r"/start/link_\w+", (await term.zeb.says("/link")).text)[0]
    await term.web.post(link)
    await telegram.settle()
    asked = (await (await term.web.get("/chat/messages")).json())["ids"][-1]
    await term.web.post("/chat/presses", json={"key": "yes", "message": asked, "position": 0})
    await telegram.settle()
    assert NAME in await on_the_web(term, telegram, f"/define {SAID['web']}")


async def on_the_web(term, telegram, text):
    await term.web.post("/chat/messages", json={"key": str(uuid4()), "text": text})
    await telegram.settle()
    return await (await term.web.get("/chat/messages")).text()


async def _use_a_group(term, telegram, finance):
    zeb, bo = term.zeb, term.bo
    group = term.group = await telegram.link(telegram.group(admins=[bo]), finance)
    for is_last in False, True:
        await bo.says("/practice", to=group)
        await bo.says("/reveal", to=group)
        board = group.post_with("You have ")
        await zeb.says(f"net debt to EBITDA is high, {SAID['group']}", replying_to=board)
        await bo.says("return on assets is low", replying_to=board)
        if not is_last:
            await bo.says("/end", to=group)
            assert NAME in await bo.says("/leaderboard", to=group)
    await zeb.says("/leaderboard off")
    voting = await telegram.link(telegram.group(admins=[bo]), finance)
    await zeb.says(
        f"debt is high, {SAID['held']}", replying_to=await bo.says("/practice", to=voting)
    )


async def gradebook(prof):
    (file,) = (await prof.says("/export gradebook")).documents
    rows = csv.DictReader(file.data.decode("utf-8-sig").splitlines())
    return {row["student_number"]: row for row in rows}


@pytest.mark.both_databases
async def test_it_is_all_in_the_download_and_then_it_is_nowhere(term, telegram, hub):
    zeb, bo = [await telegram.person_id(user) for user in (term.zeb, term.bo)]
    (file,) = (await term.zeb.says("/mydata")).documents
    copy = file.data.decode()
    assert [word for word in HIS if word not in copy] == []
    assert not re.search(r"Berg|bosword|bosquestion|550055", copy)
    assert json.loads(copy)["classes"][0]["class"] == "Finance 101"

    graded, before = await gradebook(term.prof), await every_row(hub)
    # A new table fails here until the student above has put something in it.
    with_owners = {column.table.name for column in person_columns()}
    assert with_owners - owned_by(before, zeb).keys() == ONLY_INSTRUCTORS_HAVE

    assert "What stays" in await on_the_web(term, telegram, "/forget")
    shown = json.loads(await on_the_web(term, telegram, "Erase"))
    assert ["your data is erased" in html for html in shown["html"].values()] == [True]

    assert await rows_with(hub, HIS) == []
    assert not hub.database.is_sqlite or bytes_with(hub, HIS) == []
    assert [name for name, _ in await rows_with(hub, ["Roster-Vane"])] == ["roster"]
    after = await every_row(hub)
    assert owned_by(after, zeb).keys() == {"identity", "membership", "exam_sitting", "message"}
    assert len(owned_by(after, zeb)["message"]) == 1

    # Telegram's own copies are edited where they can be: boards, leaderboards and cards.
    assert not any("Zebulon" in post for post in term.group.posts.values())
    assert not any(SAID["question"] in post for post in term.desk.posts.values())

    his_before, his_after = owned_by(before, bo), owned_by(after, bo)
    changed = {name for name in his_before if his_before[name] != his_after[name]}
    assert changed == {"message", "desk_note"}  # which had the other's name in them
    assert len(his_before["message"]) == len(his_after["message"])
    greeting = await term.prof.says("/answers 2")
    assert "In June, [erased]." in greeting
    assert "retired" in greeting
    regraded = await gradebook(term.prof)
    assert regraded.keys() == graded.keys()
    assert regraded["550055"] == graded["550055"]
    erased = regraded["770077"]
    assert erased["data_erased"]
    assert (erased["exam_attempts"], erased["best_exam_percent"]) == ("1", "")

    await term.bo.says("/end", to=term.group)
    assert "Zebulon" not in await term.bo.says("/leaderboard", to=term.group)
    await term.bo.says(f"/case {term.case}")
    assert "high debt" not in await term.bo.says(f"the {SAID['jargon']} is all wonky")
    assert "Welcome" in await term.zeb.says("/start")
