"""Nothing waits unseen, and nothing is answered twice."""

from bot.services.desk.board import (
    CARDS_A_MINUTE,
    FIRST_REMINDER,
    LATER_REMINDERS,
    LONG_QUEUE_SECONDS,
)

WHEN = "When is the final exam?"


async def test_two_instructors_cannot_unknowingly_answer_the_same_question(
    telegram, ana, desk, prof
):
    await ana.says(f"/ask {WHEN}")
    card, tutor = desk.post_with(WHEN), telegram.user("Tutor")
    prof.says("On 12 June.", replying_to=card)
    held = await tutor.says("In June, I think.", replying_to=card)
    assert "Prof has answered #1" in held
    assert "I think" not in await ana.hears()

    await tutor.presses("Go ahead anyway", on=held)
    assert "already has that" in await tutor.presses("Go ahead anyway", on=held)
    assert (await ana.hears()).text.count("I think") == 1


async def test_a_question_can_be_taken_or_closed(telegram, ana, desk, prof):
    await ana.says(f"/ask {WHEN}")
    card = desk.post_with(WHEN)
    await prof.presses("I'll take it", on=card)
    assert "Prof has this one" in card
    assert "Prof is answering" in await telegram.user("Tutor").says("June", replying_to=card)
    await prof.presses("Close", on=card)
    assert "Nothing is waiting" in await prof.says("/queue", to=desk)


async def test_one_reply_serves_similar_questions_once_it_is_told_to(ana, bo, enrol, desk, prof):
    cy = await enrol("Cy")
    for student in ana, bo, cy:
        await student.says(f"/ask {WHEN}")
    (card,) = desk.posts.values()
    assert "2 more students asked much the same" in card

    receipt = await prof.says("On 12 June.", replying_to=card)
    assert "12 June" not in await bo.hears()
    assert "2 more students" in await prof.presses("Send to 2 more", on=receipt)
    assert "12 June" in await bo.hears()
    assert "12 June" in await cy.hears()
    assert "dealt with" in (await prof.presses("Send to 2 more", on=receipt)).toast


async def test_a_gathered_question_that_is_left_gets_its_own_card(telegram, ana, bo, desk, prof):
    for student in ana, bo:
        await student.says(f"/ask {WHEN}")
    await prof.says("For you, on 3 June.", replying_to=desk.post_with(WHEN))
    await telegram.wait(61)
    assert desk.post_with("Bo asks")


async def test_a_flood_is_paced_and_all_of_it_is_shown(telegram, enrol, desk):
    students = [await enrol(f"Student {number}") for number in range(8)]
    questions = [f"q{number}a q{number}b?" for number in range(3 * len(students))]
    for question, student in zip(questions, students * 3, strict=True):
        student.says(f"/ask {question}")
    await telegram.wait(59)
    assert sum("asks" in post for post in desk.posts.values()) == CARDS_A_MINUTE
    assert desk.post_with("It's busy")

    await telegram.wait(180)
    assert all(desk.post_with(question) for question in questions)
    times = [call.at for call in telegram.calls_to(desk)]
    assert max(sum(start <= at < start + 60 for at in times) for start in times) <= 20


async def test_a_long_queue_is_tended_shortly_after_an_arrival(telegram, ana, desk, monkeypatch):
    monkeypatch.setattr("bot.services.desk.board.LONG_QUEUE", 1)
    for topic in "exam", "slides", "books":
        await ana.says(f"/ask {topic}?")
    assert len(desk.posts) == 1
    await telegram.wait(LONG_QUEUE_SECONDS + 1)
    assert len(desk.posts) == 3


async def test_a_student_has_a_limit(ana, desk):
    for topic in "exam", "slides", "books":
        await ana.says(f"/ask {topic}?")
    assert "already has that" in await ana.says("/ask exam?")
    assert "not passed this one on" in await ana.says("/ask room?")
    assert "shorten" in await ana.says("/ask " + "why " * 600)
    assert len(desk.posts) == 3
    notice = ana.post_with("passed that on")
    heard = [await ana.says(f"Hello {number}", replying_to=notice) for number in range(4)]
    assert ["Passed on" in each for each in heard] == [True, True, True, False]


async def test_reminders_come_until_it_is_answered_even_after_a_restart(telegram, ana, desk, prof):
    await ana.says(f"/ask {WHEN}")
    await telegram.restart()
    await desk.hears()
    await telegram.wait(FIRST_REMINDER)
    assert "1 question waiting, the oldest for 4 hours" in await desk.hears()
    await telegram.wait(LATER_REMINDERS)
    reminder = await desk.hears()
    assert len(reminder.posts) == 1
    assert "Reply to the question itself" in await prof.says("June", replying_to=reminder)

    assert WHEN in await prof.says("/queue", to=desk)
    await prof.says("On 12 June.", replying_to=desk.post_with(WHEN))
    await telegram.wait(2 * LATER_REMINDERS)
    assert not (await desk.hears()).posts


async def test_the_queue_comes_a_page_at_a_time(ana, bo, desk, prof):
    for student, topic in (ana, "exam"), (ana, "slides"), (bo, "books"), (bo, "room"):
        await student.says(f"/ask {topic}?")
    first = await prof.says("/queue", to=desk)
    assert "4 questions waiting" in first
    assert "room?" not in first
    assert "room?" in await prof.presses("Next ones", on=first)


async def test_the_desk_hears_when_a_student_has_blocked_the_bot(ana, desk, prof):
    await ana.says(f"/ask {WHEN}")
    card = desk.post_with(WHEN)
    await ana.blocks_bot()
    assert "Ana has blocked the bot" in card
    assert "did not reach Ana" in await prof.says("On 12 June.", replying_to=card)


async def test_a_student_hears_when_the_desk_cannot_be_reached(ana, desk):
    desk.refusal = "bot was kicked from the group chat"
    assert "couldn't reach your instructor's chat" in await ana.says(f"/ask {WHEN}")


async def test_a_thread_survives_the_groups_upgrade(telegram, finance, prof):
    group = await telegram.link(telegram.group(kind="group"), finance, "desk")
    ana = await telegram.student(finance)
    await ana.says(f"/ask {WHEN}")
    await group.upgrades()
    await prof.says("/queue", to=group)
    await prof.says("On 12 June.", replying_to=group.post_with(WHEN))
    assert "12 June" in await ana.hears()


async def test_an_instructor_can_work_the_queue_in_private(telegram, finance, ana, desk):
    await ana.says(f"/ask {WHEN}")
    tutor = await telegram.instructor(finance, "Tutor")
    await tutor.says("/queue")
    assert "Reuse" in (await tutor.says("On 12 June.", replying_to=tutor.post_with(WHEN))).buttons
    assert "12 June" in await ana.hears()
    assert "Answered by Tutor" in desk.post_with(WHEN)


async def test_a_new_answer_is_suggested_to_those_already_waiting(ana, bo, enrol, desk, prof):
    cy, di = await enrol("Cy"), await enrol("Di")
    await ana.says(f"/ask {WHEN}")
    await bo.says("/ask when is the final exam held?")
    await cy.says("/ask When is the final exam review?")
    await di.says("/ask May we bring calculators?")
    await prof.says("/reply 1 On 12 June.", to=desk)
    assert "Send: On 12 June." in desk.post_with("Cy asks").buttons
    assert "12 June" not in desk.post_with("Di asks")

    await prof.presses("Send: On 12 June.", on=await prof.says("/queue 2", to=desk))
    assert "On 12 June." in await bo.hears()


async def test_a_near_twin_is_not_among_those_a_reply_is_sent_to(ana, bo, enrol, desk, prof):
    await ana.says("/ask What is the net profit margin?")
    await bo.says("/ask What is the gross profit margin?")
    await (await enrol("Cy")).says("/ask what is the net profit margin, please")
    receipt = await prof.says("/reply 1 Net profit over sales.", to=desk)
    await prof.presses("Send to 1 more", on=receipt)
    assert "over sales" not in await bo.hears()
