"""Students, links, announcements and the end of a class, and who may touch them."""

import pytest

from dialogue.core.events import Pressed
from dialogue.teaching import features
from reasoning.errors import InputError
from storage.database import people

FOR_EVERYONE = {"assignments", "classes", "more_classes", "switch_class", "number"}
FOR_ANY_INSTRUCTOR = {"newclass", "new_class_on", "class_course", "cancel_teaching"}


async def test_students_and_other_instructors_can_do_none_of_it(school, finance, new_class):
    actions = {name for f in features.PRIVATE for name in (*f.commands, *f.presses)} - FOR_EVERYONE
    ana, other = await school.student(finance), await school.instructor(await new_class("Law"))
    await other.says(f"/start {finance.join_code}")
    for chat, barred in ((ana, actions), (other, actions - FOR_ANY_INSTRUCTOR)):
        for action in sorted(barred):
            assert "not open to you" in await chat.sends(Pressed(action=action, argument="1"))


async def test_a_student_switches_between_their_own_classes(school, finance, new_class):
    law, secret = await new_class("Law"), await new_class("Secret")
    ana = await school.student(finance)
    case = (await ana.says("/next")).replies[-1].title
    await ana.says(f"/start {law.join_code}")
    assert (await ana.says("/classes")).buttons == ["Law", "Finance 101"]
    assert case in await ana.presses("Finance 101")
    intrusion = Pressed(action="switch_class", argument=str(secret.id))
    assert "not in that class" in await ana.sends(intrusion)


async def test_a_button_never_acts_on_another_class(prof, stored):
    question = await prof.says("/archive")
    await prof.presses((await prof.says("/newclass Law")).buttons[0])
    assert "earlier step" in await prof.presses("Yes, archive", on=question)
    assert not (await stored("Law")).archived


async def test_a_confirmation_can_be_typed_while_it_is_fresh(school, prof, stored):
    for refusal in ("no", "Cancel", "never mind"):
        await prof.says("/archive")
        assert "nothing has changed" in await prof.says(refusal)
    await prof.says("/archive")
    await school.wait(3600)
    assert "a while ago" in await prof.says("ok")
    assert not (await stored()).archived
    await prof.says("/announce Hello")
    assert "on its way" in await prof.says("send")


async def test_a_class_has_its_name_in_any_letter_case(new_class, stored):
    await new_class("Économie")
    assert (await stored("éCONOMIE")).name == "Économie"
    with pytest.raises(InputError, match='already a class called "Économie"'):
        await new_class("économie")


async def test_removing_a_student_and_undoing_it(school, prof, finance):
    ana, _ = await school.student(finance), await school.student(finance, "Ben")
    case = (await ana.says("/next")).replies[-1].title
    assert (await prof.says("/students")).buttons == ["Ana", "Ben"]
    await prof.presses("Ana")
    await prof.presses("Remove")
    assert "You were removed from Finance 101" in await ana.hears()
    assert "removed" in await ana.says(f"/start {finance.join_code}")
    assert "You are in the demo" in await ana.says("/classes")
    assert "1 student, and 1 removed" in await prof.says("/students")

    await prof.presses("Undo")
    assert "You are back" in await ana.hears()
    assert case in await ana.presses("Carry on")


async def test_a_long_list_is_paged_and_searched(school, hub, prof, finance):
    for number in range(14):
        student = await school.visitor(f"Zoë {number:02}")
        async with hub.database.write() as session:
            await people.enrol(session, student.id, finance.id, school.now)
    await prof.says("/students zoe")
    assert (await prof.presses("More")).buttons == ["Zoë 12", "Zoë 13"]
    assert "Remove" in (await prof.says("/students 07 ZOE")).buttons
    assert "No student matches" in await prof.says("/students Ben")


async def test_replacing_the_join_link(school, prof, finance, stored):
    ana, ben = await school.student(finance), await school.visitor("Ben")
    assert finance.join_code in await prof.says("/joinlink")
    await prof.presses("Replace")
    shown, code = await prof.presses("Yes, replace"), (await stored()).join_code
    assert code in shown
    assert "opens no class" in await ben.says(f"/start {finance.join_code}")
    assert "You are in Finance 101" in await ben.says(f"/start {code}")
    assert "You are in Finance 101" in await ana.says("/classes")


async def test_an_announcement_is_confirmed_and_goes_once(school, prof, finance, new_class):
    ana, ben = await school.student(finance), await school.student(await new_class("Law"), "Ben")
    await prof.says("/announce No lecture ever")
    await prof.presses("Cancel")
    assert "earlier step" in await prof.presses("Send")
    await prof.says("/announce")
    assert "No lecture <b>today</b>" in await prof.says("No lecture <b>today</b>")
    assert not (await ana.hears()).text

    await prof.presses("Send")
    await prof.presses("Send")
    assert (await ana.hears()).text == "Finance 101: from Prof\nNo lecture <b>today</b>"
    assert not (await ben.hears()).text


async def test_announcing_from_the_desk(telegram, finance):
    prof, ana = await telegram.instructor(finance), await telegram.student(finance)
    desk, member = await telegram.link(telegram.group(), finance, "desk"), telegram.user("Tom")
    preview = await prof.says("/announce Room 4 today", to=desk)
    assert "not open to you" in (await member.presses("Send", on=preview)).toast
    await prof.presses("Send", on=preview)
    assert "Room 4 today" in await ana.hears()


async def test_archiving_frees_the_desk_and_can_be_undone(telegram, finance, new_class):
    prof, ana = await telegram.instructor(finance), await telegram.student(finance)
    desk = await telegram.link(telegram.group(), finance, "desk")
    await prof.says("/archive")
    await prof.presses("Yes, archive")
    assert "no longer the desk" in await desk.hears()
    assert "has finished" in await ana.says("/next")
    assert "takes no more" in await telegram.user("Ben").says(f"/start {finance.join_code}")
    assert "is archived" in await prof.says("/announce Hello")
    successor = await telegram.instructor(await new_class("Finance 102"), "Next")
    assert "desk of Finance 102" in await successor.says("/desk", to=desk)

    await prof.says("/archive")
    await prof.presses("Yes, reopen")
    assert "Why?" in await ana.says("/next")


async def test_a_student_who_is_let_back_in_works_in_the_class_at_once(school, finance, prof):
    ana = await school.student(finance)
    await prof.says("/students Ana")
    await prof.presses("Remove")
    await ana.says("/next")
    await prof.says("/students Ana")
    await prof.presses("Let back in")
    assert "You are back in Finance 101" in await ana.hears()
    assert "You are in Finance 101" in await ana.says("/classes")


async def test_being_let_back_in_takes_nobody_out_of_another_class(
    school, finance, prof, new_class
):
    ana = await school.student(finance)
    await prof.says("/students Ana")
    await prof.presses("Remove")
    await ana.says(f"/start {(await new_class('Law')).join_code}")
    await prof.presses("Undo")
    assert "stays in your other class" in await ana.hears()
    assert "You are in Law" in await ana.says("/classes")
    assert "You are in Finance 101" in await ana.presses("Switch to Finance 101")


async def test_a_reopened_class_still_has_its_queue(prof):
    await prof.says("/desk")
    await prof.presses("I'll answer with /queue")
    assert "Desk: /queue" in await prof.says("/class")
    for _ in "archive", "reopen":
        await prof.says("/archive")
        answer = await prof.presses("Yes")
    assert "is open again. Questions wait for you in /queue." in answer
