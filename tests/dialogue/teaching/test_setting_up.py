"""From an empty database to a class with a desk, on Telegram alone."""

import re

import pytest

from bot.server import call_for_an_owner
from dialogue.core.events import Pressed
from storage.database.courses import library
from tests.telegram.bots import address_of


def code_in(text):
    return re.search(r"start[= /](\w+)", text)[1]


async def desk_command(instructor):
    """What Telegram sends to the group that is picked through the `startgroup` link."""
    (button, *_), *_ = (await instructor.says("/desk")).posts[-1].keyboard
    assert button["url"].startswith("https://t.me/RebutBot?startgroup=")
    return f"/start@RebutBot {button['url'].partition('=')[2]}"


async def test_from_an_empty_database_to_an_answered_question(telegram, hub, capsys):
    await call_for_an_owner(hub)
    code = code_in(capsys.readouterr().err)
    olga, ana = telegram.user("Olga"), telegram.user("Ana")
    assert "not open to you" in await olga.says("/newclass")
    assert "used or expired" in await ana.says("/start owner_0123")
    assert "You now own" in await olga.says(f"/start {code}")
    assert "used or expired" in await ana.says(f"/start {code}")
    await call_for_an_owner(hub)
    assert capsys.readouterr().err == ""

    courses = await olga.presses("Make a class")
    assert "called" in await olga.presses(courses.buttons[0])
    ready = await olga.says("Finance 101")
    assert "Finance 101 is ready" in ready

    staff = telegram.group("Staff", admins=[olga])
    olga.adds_bot(staff)
    assert "now the desk of Finance 101" in await olga.says(await desk_command(olga), to=staff)

    assert "You are in Finance 101" in await ana.says(f"/start {code_in(ready.text)}")
    await ana.says("/ask When is the exam?")
    await staff.hears()
    await olga.says("On the third of May.", replying_to=staff.post_with("When is the exam?"))
    assert "On the third of May." in await ana.hears()


async def test_the_codes_of_earlier_starts_die_with_the_first_owner(school, hub, capsys):
    codes = []
    for _ in range(2):
        await call_for_an_owner(hub)
        codes.append(code_in(capsys.readouterr().err))
    assert "You now own" in await (await school.visitor("Olga")).says(f"/start {codes[0]}")
    assert "used or expired" in await (await school.visitor("Eve")).says(f"/start {codes[1]}")


async def test_a_taken_name_is_asked_for_again(school, prof):
    assert "already a class" in await prof.says("/newclass Finance  101")
    await prof.presses((await prof.says("/newclass")).buttons[0])
    assert "already a class" in await prof.says("Finance 101")
    assert "Finance 102 is ready" in await prof.says("Finance 102")
    assert "is ready" not in await prof.says("thanks")
    assert (await prof.says("/classes")).buttons[:2] == ["Finance 102", "Finance 101"]


async def test_a_class_on_ones_own_course_and_not_on_anothers(school, hub, prof, stored, finance):
    async with hub.database.write() as session:
        own = await library.add_course(session, prof.id, finance.course_version, ["credit"])
    other = await school.instructor(name="Other")
    for chat, outcome in ((other, "no such course"), (prof, "Mine is ready")):
        await chat.sends(Pressed(action="new_class_on", argument=own.name))
        assert outcome in await chat.says("Mine")
    assert (await stored("Mine")).course_version == own.course_version


async def test_only_its_instructors_can_make_a_desk(telegram, finance, new_class, stored):
    prof, ana = await telegram.instructor(finance), await telegram.student(finance)
    other = await telegram.instructor(await new_class("Law"), "Other")
    group = telegram.group(admins=[ana])
    assert "Only an instructor" in await ana.says("/desk", to=group)
    assert "expired" in await ana.says(f"/start desk_{finance.join_code}", to=group)
    assert "anonymous" in await ana.says("/desk", to=group, anonymously=True)
    await ana.says(f"/start {finance.join_code}", to=telegram.group(admins=[ana]))
    assert (await stored()).desk is None

    command = await desk_command(prof)
    assert "for a group" in await prof.says(command)
    assert "now the desk" in await prof.says(command, to=group, anonymously=True)
    assert "expired" in await ana.says(command, to=telegram.group())
    assert "not open to you" in await other.says("/desk", to=group)
    assert "already an instructor desk" in await other.says(await desk_command(other), to=group)
    assert (await stored()).desk == address_of(group)


async def test_neither_a_practice_group_nor_a_channel_becomes_a_desk(telegram, finance, stored):
    prof, practice = await telegram.instructor(finance), telegram.group()
    await telegram.link(practice, finance)
    command = await desk_command(prof)
    assert "already a practice group" in await prof.says(command, to=practice)
    assert "has to be a group" in await telegram.channel().publishes(command)
    await telegram.wait(3601)
    assert "expired" in await prof.says(command, to=telegram.group())
    assert (await stored()).desk is None


async def test_an_instructor_of_two_classes_chooses(telegram, finance, stored):
    prof, ana = await telegram.instructor(finance), await telegram.student(finance)
    await prof.presses((await prof.says("/newclass Law")).buttons[0])
    group = telegram.group()
    choice = await prof.says("/desk", to=group)
    assert "Only an instructor" in await ana.presses("Finance", on=choice)
    assert "desk of Finance 101" in await prof.presses("Finance", on=choice)
    assert ((await stored()).desk, (await stored("Law")).desk) == (address_of(group), None)

    for chat in (group, telegram.group()):
        assert "/students works in your private" in await prof.says("/students Ana", to=chat)
        assert not (await prof.says("/students", to=chat)).posts
        assert not (await prof.says("/weather", to=chat)).posts


async def test_the_desk_follows_an_upgrade_a_topic_and_a_move(telegram, finance, stored):
    prof, ana = await telegram.instructor(finance), await telegram.student(finance)
    group = telegram.group(kind="group")
    await prof.says("/desk", to=group)
    await group.upgrades()
    topic = group.new_topic()
    await prof.says("/desk", to=group, topic=topic)
    await ana.says("/ask When is the exam?")
    assert group.post_with("When is the exam?").topic == topic

    await prof.says("/desk", to=(better := telegram.group()))
    assert "no longer the desk" in await group.hears()
    assert (await stored()).desk == address_of(better)


async def test_removing_the_bot_unlinks_the_desk(telegram, finance, stored):
    prof, group = await telegram.instructor(finance), telegram.group()
    await prof.says("/class")
    await prof.says("/desk", to=group)
    await prof.removes_bot(group)
    assert "I was removed from the desk's group of Finance 101" in await prof.hears()
    assert (await stored()).desk is None


@pytest.mark.parametrize("ending", ["revoked", "moved"])
async def test_the_owner_makes_the_desks_members_instructors(telegram, finance, ending):
    olga, prof = (
        await telegram.instructor(None, "Olga", "owner"),
        await telegram.instructor(finance),
    )
    tia, tom, group = telegram.user("Tia"), telegram.user("Tom"), telegram.group()
    await prof.says("/desk", to=group)
    assert "owner has not" in await tia.says("/teach", to=group)
    assert "not open to you" in await prof.says("/trust", to=group)
    grant = await olga.says("/trust", to=group)
    assert "Tia teaches Finance 101" in await tia.presses("I teach here", on=grant)
    assert "Students: 0" in await tia.says("/class")

    if ending == "revoked":
        await olga.says("/instructors")
        await olga.presses("Tia")
        await olga.presses("Take off Finance 101")
        assert "no longer an instructor of Finance 101" in await tia.hears()
        assert "not open to you" in await tia.says("/class")
    else:
        await prof.says("/desk", to=(group := telegram.group()))
    assert "owner has not" in await tom.says("/teach", to=group)


async def test_an_invitation_works_once_and_can_be_undone(school, finance):
    olga = await school.instructor(name="Olga", role="owner")
    tia, eve = await school.student(finance, "Tia"), await school.visitor("Eve")
    await olga.says("/invite")
    code = code_in((await olga.presses("Teach Finance 101")).text)
    assert "You now teach Finance 101" in await tia.says(f"/start {code}")
    assert "Tia used your link" in await olga.hears()
    assert "used or expired" in await eve.says(f"/start {code}")
    assert "not open to you" in await tia.says("/newclass")

    code = code_in((await olga.presses("Make their own")).text)
    assert "still good" in await olga.says(f"/start {code}")
    assert "can now make classes" in await tia.says(f"/start {code}")
    assert "not open to you" in await tia.says("/invite")

    await olga.says("/instructors")
    assert "Teaches Finance 101" in await olga.presses("Tia")
    await olga.presses("Revoke everything")
    for command in ("/newclass", "/class"):
        assert "not open to you" in await tia.says(command)


async def test_without_telegram_the_queue_is_in_the_instructors_own_chat(school, prof, finance):
    ana = await school.student(finance)
    assert (await prof.says("/desk")).buttons == ["I'll answer with /queue"]
    await prof.presses("I'll answer")
    await ana.says("/ask When is the exam?")
    assert "When is the exam?" in await prof.says("/queue")
