import re
from dataclasses import replace

import numpy as np
import pytest
from sqlmodel import delete

from dialogue.exam.state import ExamMarked
from reasoning.authoring.editing import retitle
from storage.database import classes
from storage.database.exam import sittings
from storage.database.tables import ClassRow, ConversationRow, RecordRow
from tests.players import case_in

HOUR = 3600


@pytest.fixture(scope="module")
def small(credit):
    """18 cases kept back: 4 for the warm-up and 14 for the final."""
    return replace(credit, cases=credit.cases.take(np.arange(60)))


@pytest.fixture
async def classroom(school, small):
    return await school.classroom(small)


@pytest.fixture
async def ana(school, classroom):
    return await school.student(classroom)


@pytest.fixture
async def prof(school, classroom):
    return await school.instructor(classroom)


def asked(answer):
    found = re.search(r"Company (\d+): what is its", answer.text)
    return found and found[1]


async def begin(student):
    await student.says("/exam final")
    return await student.says("start")


async def write(student, course, answer, wrong=0):
    """Answers to the end, the first few wrongly. Returns the cases and what came after."""
    cases = []
    while case := asked(answer):
        is_good = (course.cases.label(case) == "good") == (len(cases) >= wrong)
        cases.append(case)
        answer = await student.says("good" if is_good else "I think it's bad")
    return cases, answer


async def update(school, classroom, course):
    version = await school.hub.subjects.publish(course)
    async with school.hub.database.write() as session:
        (await session.get_one(ClassRow, classroom.id)).course_version = version


def without(course, case):
    cases = course.cases.take(course.cases.ids != case)
    return replace(course, cases=cases, exam_cases=frozenset(course.exam.rows) - {case})


async def test_warm_up_final_gain_and_review(school, credit):
    ana = await school.visitor()
    assert "warm-up" in await ana.says("/exam")
    before, answer = await write(ana, credit, await ana.says("yes"), wrong=5)
    assert "Warm-up done: 5 of 10" in answer
    assert case_in(answer)

    assert "You judge 30 companies" in await ana.says("/exam")
    cases, result = await write(ana, credit, await ana.presses("Start"), wrong=3)
    assert len({*before, *cases} & set(credit.exam.ids)) == 40
    assert "27 of 30" in result
    assert "a gain of 40 points" in result

    assert [name for name, _ in (await ana.says("review")).replies[0].table] == [
        f"Company {case}" for case in cases[:3]
    ]
    verdict = credit.cases.label(cases[0]).upper()
    assert f"Company {cases[0]} is {verdict}; you said" in await ana.presses("Go through")


async def test_a_reply_is_the_same_whatever_was_answered(ana):
    await begin(ana)
    one = await ana.says("good")
    assert "You had said GOOD" in await ana.says("back")
    assert (await ana.says("bad")).text == one.text
    assert "only need your verdict" in await ana.says("give me a hint")
    assert "That is for practice" in await ana.says("/hint")
    for request in ("all figures", "/statement"):
        figures = await ana.says(request)
        assert figures.replies[0].title == f"Company {asked(one)}"
        assert not re.search(r"\b(good|bad)\b", figures.text, re.IGNORECASE)


async def test_pausing_or_starting_again_keeps_the_paper(ana, classroom):
    first = await begin(ana)
    second = asked(await ana.presses("GOOD"))
    assert "earlier step" in await ana.presses("BAD", on=first)
    assert "Exam paused, with 1 of 18" in await ana.says("pause")
    assert asked(await ana.says("resume")) == second
    assert asked(await ana.says(f"/start {classroom.join_code}")) == second
    practice = await ana.says("/next")
    assert "Exam paused" in practice
    assert case_in(practice)
    assert "I read" in await ana.says("equity ratio is low")
    assert asked(await ana.says("/exam")) == second


async def test_by_default_there_is_one_attempt_and_no_review(ana, prof, small):
    _, result = await write(ana, small, await begin(ana), wrong=1)
    assert "17 of 18" in result
    assert not {"Review", "Try again"} & set(result.buttons)
    assert "when your instructor releases it" in await ana.says("/exam review")
    assert "no attempt left" in await ana.says("/exam final")

    await prof.says("/setexam review now")
    assert "You missed 1 company" in await ana.says("/exam review")


async def test_no_review_while_its_cases_could_come_again(ana, prof, small):
    await prof.says("/setexam attempts 2; review now")
    await write(ana, small, await begin(ana), wrong=1)
    assert "after your last attempt" in await ana.says("/exam review")
    _, result = await write(ana, small, await begin(ana), wrong=2)
    assert "Your best is 17 of 18" in result
    assert "You missed 2" in await ana.presses("Review")


async def test_erasing_a_student_buys_no_second_exam(school, classroom, ana, small):
    await write(ana, small, await begin(ana))
    async with school.hub.database.write() as session:
        for table in (ConversationRow, RecordRow):
            await session.exec(delete(table))
        await sittings.erase_scores(session, ana.id)
        assert (await sittings.class_results(session, classroom.id))[ana.id].best is None
    assert "no attempt left" in await ana.says("/exam")


async def test_a_new_course_version_takes_out_cases_that_it_reveals(school, classroom, ana, small):
    await begin(ana)
    fewer = replace(small, spec=small.spec.model_copy(update={"exam_share": 0.1}))
    await update(school, classroom, fewer)
    cases, result = await write(ana, fewer, await ana.says("good"))
    assert sorted(cases) == sorted(fewer.exam.ids)
    assert "Try again" not in result.buttons


async def test_an_answer_goes_with_its_case(school, classroom, ana, small):
    first = asked(await begin(ana))
    await ana.says("good")
    await update(school, classroom, without(small, first))
    await ana.says("/exam")
    assert "with 0 of 17 answered" in await ana.says("pause")


async def test_a_paper_that_loses_every_case_costs_no_attempt(school, classroom, ana, credit):
    await begin(ana)
    await ana.says("good")
    others = replace(credit, cases=credit.cases.take(np.arange(60, 120)))
    await update(school, classroom, others)
    offer = await ana.says("/exam")
    assert "It does not count" in offer
    assert "You have 1 attempt left" in offer
    assert not await ana.facts(ExamMarked)
    _, result = await write(ana, others, await ana.says("start"), wrong=1)
    assert "17 of 18" in result


async def test_a_mistake_whose_case_is_gone_is_not_called_right(
    school, classroom, ana, prof, small
):
    cases, _ = await write(ana, small, await begin(ana), wrong=1)
    await prof.says("/setexam review now")
    await update(school, classroom, without(small, cases[0]))
    review = await ana.says("/exam review")
    assert "every one right" not in review
    assert "no longer has 1 company of your paper" in review


async def test_archiving_a_class_releases_no_review(school, classroom, ana, prof, small):
    await write(ana, small, await begin(ana), wrong=1)
    async with school.hub.database.write() as session:
        await classes.set_archived(session, classroom.id, archived=True)
    assert "when your instructor releases it" in await ana.says("/exam review")
    await prof.says("/setexam closes now")
    assert "You missed 1 company" in await ana.says("/exam review")


async def test_archiving_a_class_marks_an_unfinished_paper(ana, prof):
    await begin(ana)
    await prof.says("/archive")
    await prof.presses("Yes, archive")
    assert "I handed in your paper with 0 answered" in await ana.hears()


async def test_dates_are_read_in_the_zone_that_comes_with_them(prof):
    await prof.says("/setexam zone Tokyo")
    saved = await prof.says("/setexam closes 2027-05-03 12:00; zone Oslo")
    assert "Closes: Mon 3 May 2027, 12:00 CEST" in saved


async def test_the_window(school, ana, prof):
    # The clock stands at 08:00 UTC on 15 January 2027.
    await prof.says("/setexam zone oslo\nopens Friday 10:00\ncloses 15 Jan 11am")
    assert "opens on Fri 15 Jan 2027, 10:00 CET" in await ana.says("/exam final")
    await school.wait(HOUR)
    await begin(ana)
    await ana.says("good")
    await prof.says("/setexam closes 2027-01-15 12:00")
    await school.wait(HOUR)
    assert not (await ana.hears()).rows
    await school.wait(HOUR)
    assert "handed in your paper with 1 answered" in await ana.hears()
    assert "you gave no answer" in await ana.says("/exam review")
    assert [marked.total for marked in await ana.facts(ExamMarked)] == [18]


async def test_a_closed_exam_cannot_be_begun_from_an_old_button(ana, prof):
    await ana.says("/exam final")
    await prof.says("/setexam closes now")
    assert "The exam closed" in await ana.presses("Start")


async def test_practice_ends_an_unfinished_warm_up(ana):
    await ana.says("/exam")
    assert "Warm-up: 1 of 4" in await ana.presses("Start")
    await ana.says("/next")
    await ana.says("I don't know")
    assert "You judge 14 companies" in await ana.says("/exam")


async def test_an_old_offer_does_not_take_a_later_ok(ana):
    await ana.says("/next")
    await ana.says("/exam final")
    await ana.says("/hint")
    assert not asked(await ana.says("ok"))


async def test_going_back_to_the_case_in_hand_pauses_the_exam(ana, small):
    in_hand = f"/case {small.practice.ids[0]}"
    await ana.says(in_hand)
    await begin(ana)
    assert asked(await ana.says("/case"))
    assert "Exam paused" in await ana.says(in_hand)


@pytest.mark.parametrize("between_terms", [False, True])
async def test_the_demo_gives_away_no_exam_case_of_a_class(school, credit, between_terms):
    classroom = await school.classroom(retitle(credit, "Our own copy"))
    async with school.hub.database.write() as session:
        await classes.set_archived(session, classroom.id, archived=between_terms)
    assert asked(await begin(await school.visitor("Bo"))) in credit.practice.rows


async def test_a_course_that_keeps_nothing_back_says_so(school, small):
    course = replace(small, spec=small.spec.model_copy(update={"exam_share": 0}))
    ana = await school.student(await school.classroom(course))
    assert "has no exam" in await ana.says("/exam")
    for answer in ("3", "3"):
        await ana.says(answer)
    assert case_in(await ana.says("none"))


async def test_bad_settings_change_nothing(ana, prof):
    assert "not open to you" in await ana.says("/setexam attempts 9")
    assert "time zone" in await prof.says("/setexam closes 2027-05-03")
    await prof.says("/setexam zone America/New_York; opens 2027-05-03")
    for typed, cause in {
        "attempts 3; attempts 0": "from 1 to 20",
        "closes 03/05/2027": "can't read",
        "closes 2027-05-02": "would open on",
        "closes 2026-05-04": "is past",
        "opens 2027-03-14 02:30": "clocks change",
        "zone ../../etc": "no time zone",
        "review soon": "can be released",
        "colour red": "no exam setting",
    }.items():
        assert cause in await prof.says(f"/setexam {typed}")
    assert "Opens: Mon 3 May 2027, 00:00 EDT\nCloses: never\nAttempts: 1" in await prof.says(
        "/setexam"
    )
