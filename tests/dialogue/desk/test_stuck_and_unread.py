"""The two ways to the desk that Rebut takes by itself."""

from dialogue.arguing.phrasebook import Phrasebook, TaughtPhrase
from dialogue.desk.readings import MOST_PHRASES, teach
from reasoning.reasons import Reason

JARGON = "the zorblax is all wonky"


async def write_jargon(student):
    assert "instructor to help" not in await student.says("flibber flabber")
    return await student.says(JARGON)


async def test_a_stuck_student_is_forwarded_once_with_their_path(ana, desk, get_stuck):
    assert "asked your instructor" in await get_stuck(ana)
    assert desk.post_with("Ana is stuck").text.count("not true") == 3
    assert "asked your instructor" not in await get_stuck(ana)
    assert len(desk.posts) == 1


async def test_a_student_who_improves_is_not_stuck(ana, desk):
    for _ in range(4):
        await ana.says("/hint")
    await ana.presses("Add it")
    assert not desk.posts


async def test_the_next_student_on_that_path_gets_the_answer(
    ana, bo, enrol, credit, desk, prof, get_stuck
):
    await get_stuck(ana)
    receipt = await prof.says("Check the figure first.", replying_to=desk.post_with("stuck"))
    assert "About Company" in ana.post_with("Check the figure first.")
    await prof.presses("Reuse on Company", on=receipt)
    assert "Check the figure first." in await get_stuck(bo)

    elsewhere = await enrol("Cy", case=credit.practice.ids[1])
    assert "Check the figure first." not in await get_stuck(elsewhere)


async def test_one_who_works_it_out_leaves_the_queue(ana, desk, get_stuck):
    await get_stuck(ana)
    for _ in range(4):
        await ana.says("/hint")
    await ana.presses("Add it")
    await ana.says("/accept")
    assert "worked it out" in desk.post_with("Ana is stuck")


async def test_a_picked_reading_is_scored_and_learnt_by_that_class_alone(
    school, credit, ana, bo, enrol, desk, prof
):
    assert "instructor to help" in await write_jargon(ana)
    card = desk.post_with("I can't read Ana")
    asked = await prof.says("debt is high", replying_to=card)
    assert "Does that mean high debt?" in asked
    await ana.hears()
    await prof.presses("Yes", on=asked)
    heard = await ana.hears()
    assert "Your instructor reads that as high debt" in heard
    assert "I read:" in heard

    assert "high debt" in await bo.says(JARGON.upper())
    outsider = await enrol("Cy", classroom=await school.classroom(credit, "Other"))
    assert "high debt" not in await outsider.says(JARGON)
    await prof.presses("Forget this phrase", on=card)
    assert "no reason in that" in await bo.says(JARGON)


async def test_any_reading_can_be_picked_by_buttons(ana, desk, prof):
    await ana.says(JARGON)
    await ana.presses("Ask my instructor")
    menu = await prof.presses("Another reading", on=desk)
    while not (low := [label for label in menu.buttons if label.startswith("Low ")]):
        menu = await prof.presses(menu.buttons[-1], on=menu)
    await prof.presses(low[0], on=menu)
    assert ana.post_with(f"reads that as low {low[0].removeprefix('Low ')}")


async def test_a_reply_that_is_no_reading_goes_as_a_message(ana, desk, prof):
    await write_jargon(ana)
    await prof.says("Come and see me on Monday.", replying_to=desk.post_with("can't read"))
    assert JARGON in ana.post_with("Come and see me on Monday.")


async def test_a_student_on_another_case_is_not_derailed(ana, credit, desk, prof):
    await write_jargon(ana)
    await ana.says(f"/case {credit.practice.ids[1]}")
    await prof.presses("Yes", on=await prof.says("high debt", replying_to=desk.post_with("read")))
    assert "I read:" not in await ana.hears()
    assert f"Company {credit.practice.ids[1]}:" in await ana.says("/case")
    assert "high debt" in await ana.presses("Try it")


async def test_a_student_in_the_exam_gets_no_feedback(ana, desk, prof):
    await write_jargon(ana)
    await ana.presses((await ana.says("/exam final")).buttons[0])
    await prof.presses("Yes", on=await prof.says("high debt", replying_to=desk.post_with("read")))
    assert len((await ana.hears()).posts) == 1


async def test_a_student_in_another_class_is_told_and_no_more(school, credit, ana, desk, prof):
    await write_jargon(ana)
    await ana.says(f"/start {(await school.classroom(credit, 'Other')).join_code}")
    await prof.presses("Yes", on=await prof.says("high debt", replying_to=desk.post_with("read")))
    heard = await ana.hears()
    assert (len(heard.posts), heard.buttons) == (1, [])

    await ana.says("Thanks, but what about loans?", replying_to=heard)
    assert "#1 " in desk.post_with("what about loans?")


def test_the_phrasebook_is_bounded():
    taught, book = TaughtPhrase(reasons=(Reason("debt", "high"),), author=1), Phrasebook()
    for number in range(MOST_PHRASES + 1):
        book = teach(book, f"Phrase  {number}", taught)
    assert list(book.phrases) == [f"phrase {n}" for n in range(1, MOST_PHRASES + 1)]
    assert teach(book, "long " * 100, taught) == book


async def test_one_who_was_already_stuck_has_the_answer_suggested(ana, bo, desk, prof, get_stuck):
    await get_stuck(ana)
    await get_stuck(bo)
    await prof.says("/reply 1 Check the figure.", to=desk)
    assert "Send: Check the figure." in desk.post_with("Bo is stuck").buttons
    assert "a student who was stuck on Company" in await prof.says("/answers 1", to=desk)


async def test_both_unread_messages_can_be_taught(ana, bo, desk, prof):
    await write_jargon(ana)
    card = desk.post_with("#1 I can't read Ana")
    await prof.presses("Yes", on=await prof.says("debt is high", replying_to=card))
    await prof.presses("Teach the one before", on=card)
    assert "Teach the one before" not in card.buttons
    earlier = desk.post_with("#2 I can't read Ana")
    await prof.presses("Yes", on=await prof.says("cash is low", replying_to=earlier))
    assert "low cash" in await bo.says("flibber flabber")
    assert "high debt" in await bo.says(JARGON)
