import re
from dataclasses import replace

import pytest
from sqlmodel import select

from dialogue.accounts import linking
from dialogue.accounts.merging import Progress, merged_state
from dialogue.arguing.facts import ArgumentSent
from dialogue.core.events import Pressed
from dialogue.core.values import Part
from storage.database import people
from storage.database.tables import (
    ConversationRow,
    Identity,
    Letter,
    Membership,
    PersonRow,
    RecordRow,
)


class Sitting(Part, stored_as="exam_of_the_linking_tests"):
    answers: int = 0


@pytest.fixture
async def classroom(school, credit):
    return await school.classroom(credit)


async def link_of(chat):
    return "/start " + re.search(r"link_\w+", (await chat.says("/link")).text)[0]


async def link(maker, opener):
    await opener.says(await link_of(maker))
    answer = await opener.presses("Yes")
    for chat in (maker, opener):
        chat.id = (await one(chat.school, Identity, medium="test", key=chat.name)).person_id
    return answer


async def student(school, classroom, name):
    chat = await (school.student(classroom, name) if classroom else school.visitor(name))
    chat.name = name
    return chat


async def one(school, table, **by):
    async with school.hub.database.read() as session:
        return (await session.exec(select(table).filter_by(**by))).one()


async def change(school, table, key, **values):
    async with school.hub.database.write() as session:
        (await session.get_one(table, key)).sqlmodel_update(values)


async def add(school, row):
    async with school.hub.database.write() as session:
        session.add(row)


async def sits_exam(chat, classroom):
    where = {"classroom_id": classroom.id, "course_version": classroom.course_version}
    await add(chat.school, RecordRow(**where, person_id=chat.id, kind="exam_test", at=0))


async def finishes(chat, case):
    await chat.says(f"/case {case}")
    await chat.says("equity ratio is under 100")
    await chat.sends(Pressed(action="give_up"))


async def test_a_second_device_carries_on_with_the_same_case(school, classroom):
    ana, laptop = await student(school, classroom, "Ana"), await student(school, None, "Laptop")
    await ana.says("/case 120")
    code = await link_of(ana)
    assert "Sign in as Ana of Finance 101?" in await laptop.says(code)
    answer = await laptop.presses("Yes")
    assert "You are signed in as Ana." in answer
    assert "Company 120" in answer
    assert "Your link was used" in await ana.hears()
    assert linking.DEAD_LINK in await (await school.visitor("Eve")).says(code)


async def test_a_link_expires_even_while_it_waits_for_a_yes(school):
    ana, laptop = await school.visitor(), await school.visitor("Laptop")
    code = await link_of(ana)
    assert linking.OWN_LINK in await ana.says(code)
    await laptop.says(code)
    await school.wait(linking.LINK_MINUTES * 60 + 1)
    assert linking.DEAD_LINK in await laptop.presses("Yes")


async def test_the_question_takes_a_typed_answer(school):
    laptop, phone = await school.visitor("Ana"), await school.visitor("Phone")
    await phone.says(await link_of(laptop))
    assert "Nothing was linked" in await phone.says("no")
    await phone.says(await link_of(laptop))
    assert "You are signed in" in await phone.says("yes")


async def test_no_means_no(school):
    ana, ben = await school.visitor(), await school.visitor("Ben")
    question = await ben.says(await link_of(ana))
    assert "Nothing was linked." in await ben.presses("No")
    assert "earlier step" in await ben.presses("Yes", on=question)


async def test_telegram_is_offered_when_there_is_a_bot(school):
    ana = await school.visitor()
    assert "t.me" not in await ana.says("/link")
    school.hub.site = replace(school.hub.site, telegram_bot="rebut_bot")
    assert "https://t.me/rebut_bot?start=link_" in await ana.says("/link")


@pytest.mark.parametrize("busier_makes_the_link", [True, False])
async def test_work_on_both_sides_is_kept(school, classroom, credit, busier_makes_the_link):
    first, second, third = list(credit.practice.rows)[:3]
    ana, phone = await student(school, classroom, "Ana"), await student(school, classroom, "Phone")
    await finishes(ana, first)
    await finishes(ana, second)
    await finishes(phone, third)
    await change(school, Membership, (classroom.id, phone.id), student_number="63")
    timer = Letter(conversation=f"person:{phone.id}", person_id=phone.id, due=school.now + 99)
    await add(school, timer)
    sent = len(await ana.facts(ArgumentSent)) + len(await phone.facts(ArgumentSent))

    await (link(ana, phone) if busier_makes_the_link else link(phone, ana))
    assert (await one(school, PersonRow)).name == "Ana"
    assert len(await phone.facts(ArgumentSent)) == sent > 0
    assert (await one(school, Membership)).student_number == "63"
    assert (await one(school, Letter)).conversation == f"person:{ana.id}"
    state = (await one(school, ConversationRow, classroom_id=classroom.id)).state
    assert set(state["portfolio"]["finished"]) == {first, second, third}


@pytest.mark.parametrize("removed_makes_the_link", [True, False])
async def test_a_second_account_does_not_lift_a_removal(school, classroom, removed_makes_the_link):
    eve, alias = await student(school, classroom, "Eve"), await student(school, classroom, "Alias")
    await change(school, Membership, (classroom.id, eve.id), role="removed")
    await change(school, PersonRow, eve.id, classroom_id=school.hub.demo)
    await (link(eve, alias) if removed_makes_the_link else link(alias, eve))
    assert (await one(school, PersonRow)).classroom_id == school.hub.demo
    assert "You were removed" in await alias.says(f"/start {classroom.join_code}")


async def test_an_instructor_cannot_be_lured_into_a_students_account(school, classroom):
    eve = await school.student(classroom, "Eve")
    assistant = await school.instructor(classroom, "Assistant", role=None)
    for staff in (assistant, await school.instructor(role="owner")):
        assert linking.HAS_A_ROLE in await staff.says(await link_of(eve))


async def test_an_instructors_own_link_carries_the_role_and_no_older_link_does(school, classroom):
    prof, phone = await school.instructor(classroom), await student(school, classroom, "Phone")
    prof.name = "Prof"
    given_away = await link_of(phone)
    await link(prof, phone)
    async with school.hub.database.read() as session:
        person, _ = await people.person_in(session, phone.id, None)
    assert (person.is_instructor, person.teaches) == (True, True)
    assert linking.DEAD_LINK in await (await school.visitor("Eve")).says(given_away)


async def test_two_exams_stay_apart_even_if_one_began_after_the_question(school, classroom):
    ana, alias = await school.student(classroom), await school.student(classroom, "Alias")
    await sits_exam(ana, classroom)
    await alias.says(await link_of(ana))
    await sits_exam(alias, classroom)
    assert linking.TWO_EXAMS in await alias.presses("Yes")


def test_a_sitting_outlasts_a_busier_account():
    sat = Progress({Sitting.stored_as: {"answers": 3}, "floor": {"listener": "exam"}}, {})
    busy = Progress({Sitting.stored_as: {}, "floor": {}}, {"argument_sent": 99})
    for state in (merged_state(sat, busy), merged_state(busy, sat)):
        assert (state[Sitting.stored_as]["answers"], state["floor"]["listener"]) == (3, "exam")


def test_cases_tried_on_either_side_stay_tried():
    in_hand = {"case": "3", "hinted": ["cash"]}
    busy = Progress({"effort": {"tried": ["1"]}}, {"argument_sent": 99})
    scout = Progress({"effort": {"tried": ["2"], "work": in_hand}}, {"hint_taken": 8})
    assert set(merged_state(busy, scout)["effort"]["tried"]) == {"1", "2", "3"}


async def test_two_people_are_told_apart_by_roster_and_by_telegram(school, classroom):
    ana, ben = await school.student(classroom), await school.student(classroom, "Ben")
    for chat in (ana, ben):
        await change(school, Membership, (classroom.id, chat.id), student_number=str(chat.id))
    assert linking.TWO_STUDENTS in await ben.says(await link_of(ana))
    for chat in (ana, ben):
        await add(school, Identity(medium="telegram", key=str(chat.id), person_id=chat.id))
    assert linking.TWO_TELEGRAMS in await ben.says(await link_of(ana))


async def test_signing_browsers_out_also_ends_unused_links(school):
    ana = await school.visitor()
    await add(school, Identity(medium="web", key="library", person_id=ana.id))
    code = await link_of(ana)
    await ana.says("/signout")
    await ana.presses("Sign out all browsers")
    assert (await one(school, Identity)).medium == "test"
    assert linking.DEAD_LINK in await (await school.visitor("Eve")).says(code)


async def test_a_name_is_tidied_and_bounded(school):
    ana = await school.visitor()
    assert "I'll call you Ana Čeh." in await ana.says("/name  Ana\n\u202eČeh ")
    assert "1 to 64 characters" in await ana.says("/name " + "a" * 65)
    assert "You are Ana Čeh." in await ana.says("/name")


async def test_an_old_button_for_an_absorbed_student_says_so(school, classroom):
    laptop, phone = [await student(school, classroom, name) for name in ("Laptop", "Phone")]
    prof = await school.instructor(classroom)
    listed = await prof.says("/students")
    await link(laptop, phone)
    assert "linked to another account" in await prof.presses("Phone", on=listed)
