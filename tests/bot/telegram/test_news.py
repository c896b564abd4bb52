"""What Rebut says without being asked."""

import re

import pytest


@pytest.fixture
async def finance(school, credit):
    return await school.classroom(credit)


async def test_news_reaches_the_phone_of_one_who_last_wrote_elsewhere(telegram, school, finance):
    prof, laptop = await school.instructor(finance), await school.student(finance)
    phone = telegram.user("Ana")
    await phone.says("/start " + re.search(r"link_\w+", (await laptop.says("/link")).text)[0])
    await phone.presses("Yes")

    assert "/help" in await laptop.says("/help")
    assert await laptop.says("/mydata")
    assert not (await phone.hears()).posts

    await prof.says("/announce No class tomorrow")
    await prof.presses("Send")
    assert "No class tomorrow" in await laptop.hears()
    assert (await phone.hears()).text.count("No class tomorrow") == 1

    await phone.says("/help")
    await prof.says("/announce Room 4 today")
    await prof.presses("Send")
    assert (await phone.hears()).text.count("Room 4 today") == 1


async def test_after_downtime_only_an_open_case_is_shown(telegram, finance):
    ana, prof = await telegram.student(finance), await telegram.instructor(finance)
    await ana.says("/case 120")
    await prof.says("/help")
    await telegram.restart(down_for=200)
    student_hears, instructor_hears = await ana.hears(), await prof.hears()
    assert "I was away" in student_hears
    assert "Company 120" in student_hears
    assert "I was away" in instructor_hears
    assert "Company" not in instructor_hears
