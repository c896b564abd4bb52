"""The desk in an instructor's own chat, where a browser cannot reply to a message."""

import pytest

from dialogue.accounts.naming import guest_name
from dialogue.arguing.facts import ArgumentSent
from dialogue.desk.threads import WebDesk
from reasoning.reasons import Reason
from storage.database import classes, people
from storage.database.tables import PersonRow

WHEN = "/ask When is the final exam?"


@pytest.fixture
async def prof(school, hub, finance):
    async with hub.database.write() as session:
        await classes.change_setting(session, finance.id, WebDesk(staffed=True))
    return await school.instructor(finance)


@pytest.fixture
async def ana(school, finance, prof):
    return await school.student(finance)


async def test_buttons_take_the_next_message_and_then_hand_back(ana, prof):
    await ana.says(WHEN)
    await prof.says("/queue 1")
    await prof.presses("Answer")
    assert "Sent to Ana" in await prof.says("On 12 June.")
    await prof.presses("Reuse")
    await prof.says("/answers 1")
    await prof.presses("Reword")
    assert "Reworded" in await prof.says("On 19 June.")
    assert "19 June" in await ana.says(WHEN)

    await prof.says("/sent")
    await prof.presses("Write to them")
    await prof.says("Room 4.")
    assert "Room 4." in await ana.hears()
    await prof.says("/queue 1")
    await prof.presses("Write to them")
    await prof.presses("Never mind")
    await prof.says("debt is high")
    assert "debt" not in await ana.hears()


async def test_an_instructor_is_never_forwarded_as_stuck_or_unread(prof, credit, get_stuck):
    await prof.says(f"/case {credit.practice.ids[0]}")
    await get_stuck(prof)
    for text in "flibber flabber", "zorblax wonky":
        await prof.says(text)
    assert "Nothing is waiting" in await prof.says("/queue")


async def test_the_queue_names_its_class_and_points_to_the_others(school, hub, credit, prof):
    law = await school.classroom(credit, "Law 200")
    async with hub.database.write() as session:
        await classes.change_setting(session, law.id, WebDesk(staffed=True))
        await people.enrol(session, prof.id, law.id, school.now, "instructor")
    await (await school.student(law)).says(WHEN)
    heard = await prof.says("/queue")
    assert "Nothing is waiting in Finance 101." in heard
    assert "Law 200: 1" in heard


async def test_an_instructor_without_a_name_is_your_instructor(hub, ana, prof):
    async with hub.database.write() as session:
        (await session.get_one(PersonRow, prof.id)).name = guest_name(prof.id)
    await ana.says(WHEN)
    await prof.says("/reply 1 On 12 June.")
    assert "From your instructor" in await ana.hears()


async def test_a_picked_reading_replaces_its_opposite_and_keeps_their_words(ana, prof, credit):
    await ana.says(f"/case {credit.practice.ids[0]}")
    await ana.says("total assets are positive and debt is high")
    for text in "flibber flabber", "zorblax wonky":
        await ana.says(text)
    await prof.says("/queue 1")
    await prof.presses("Answer")
    await prof.says("debt is low")
    await prof.presses("Yes")
    assert "contradict" not in await ana.hears()
    *_, last = await ana.facts(ArgumentSent)
    assert [r for r in last.reasons if r.attribute == "debt"] == [Reason("debt", "low")]
    assert last.text == "zorblax wonky"
