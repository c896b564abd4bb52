"""From a student's question to the desk and back, through the Telegram stand-in."""

import json

import pytest

from bot.embeddings import Embedder, cached_model
from storage.database.desk.tables import ThreadRow
from tests.bot.embeddings.test_embeddings import WHEN_IS_THE_EXAM

WHEN = "When is the final exam?"
EARLIER = "earlier answer"


async def test_a_question_is_forwarded_answered_and_followed_up(ana, desk, prof):
    assert "passed that on" in await ana.says(WHEN)
    card = desk.post_with("Ana asks")
    assert card.styled("blockquote") == [WHEN]
    assert "On Company" in card

    assert "Sent to Ana" in await prof.says("On 12 June.", replying_to=card)
    assert "Answered by Prof" in card
    answer = ana.post_with("On 12 June.")
    assert answer.styled("blockquote") == [WHEN]

    await ana.says("And in which room?", replying_to=answer)
    again = desk.post_with("Ana: And in which room?")
    assert "#1 " in again
    assert "Prof: On 12 June." in again
    await prof.says("Room 5.", replying_to=again)
    assert ana.post_with("Room 5.").styled("blockquote") == ["And in which room?"]


async def test_the_tenth_paraphrase_is_answered_without_the_instructor(enrol, desk, prof, model):
    model.embedder = Embedder(cached_model() or pytest.skip("the model has not been downloaded"))
    first, *others, tenth = WHEN_IS_THE_EXAM
    ana = await enrol("Ana")
    await ana.says(f"/ask {first}")
    receipt = await prof.says("On 12 June.", replying_to=desk.post_with(first))
    await prof.presses("Reuse", on=receipt)
    for question in others:
        if EARLIER not in await ana.says(f"/ask {question}"):
            await prof.presses("Send: On 12 June", on=desk.post_with(question))

    bo = await enrol("Bo")
    await desk.hears()
    heard = await bo.says(f"/ask {tenth}")
    assert "On 12 June." in heard
    assert "That didn't help" in heard.buttons
    assert not (await desk.hears()).posts
    assert "12 June" not in await bo.says("/ask Where is the final exam?")


@pytest.mark.parametrize("kind", ["photo", "voice"])
async def test_a_reply_can_be_a_photo_or_a_voice_message(ana, desk, prof, kind):
    await ana.says(f"/ask {WHEN}")
    await prof.uploads("answer", b"bytes", kind=kind, replying_to=desk.post_with(WHEN))
    answer = ana.post_with("From Prof")
    assert (answer.kind, answer.file.data) == (kind, b"bytes")
    assert WHEN in answer


async def test_a_reply_that_cannot_be_carried_is_not_dropped_in_silence(ana, desk, prof):
    await ana.says(f"/ask {WHEN}")
    assert "did not pass that on" in await prof.sends_sticker(replying_to=desk.post_with(WHEN))


async def test_a_reply_stays_private_until_it_is_picked_for_a_second_student(
    ana, bo, enrol, desk, prof, answered
):
    await answered(ana, WHEN, "On 12 June.")
    await ana.says(f"/ask {WHEN}")
    await prof.presses("Send: On 12", on=desk)  # the same student again approves nothing
    assert "12 June" not in await bo.says(f"/ask {WHEN}")
    assert "written for one student" in desk.post_with("Bo asks")

    assert "I'll reuse" in await prof.presses("Send: On 12", on=desk)
    assert "12 June" in await (await enrol("Cy")).says(f"/ask {WHEN}")


async def test_personal_questions_are_neither_reused_nor_gathered(ana, bo, desk, answered):
    await bo.says("/ask What is my grade?")
    receipt = await answered(ana, "What is my grade?", "Your grade is 4, Ana.")
    assert "It is personal" in receipt
    assert not any(label.startswith("Send to") for label in receipt.buttons)
    await bo.says("/ask what is my grade")
    assert not any("is 4" in post for post in bo.posts.values())


async def test_a_near_twin_is_forwarded_with_the_answer_one_tap_away(ana, bo, desk, prof, answered):
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    assert "12 June" not in await bo.says("/ask When is the final exam review?")
    await prof.presses("Send: On 12 June", on=desk.post_with("Bo asks"))
    assert "12 June" in await bo.hears()


async def test_a_reused_answer_says_what_it_was_for_in_the_askers_own_words(
    ana, bo, desk, prof, answered
):
    await answered(ana, "When is the final exam, given my asthma?", "On 12 June.", then="Reuse")
    for word in "sat", "written", "starting", "running":
        await ana.says(f"/ask When is the final exam {word}?")
        await prof.says("/use 1", replying_to=desk.post_with(f"exam {word}"))
    heard = await bo.says("/ask When is the final exam, the big one?")
    assert "about “final exam”, which did not mention “big one”" in heard
    assert "asthma" not in heard


async def test_nothing_crosses_classes(telegram, school, credit, ana, enrol, prof, answered):
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    other = await school.classroom(credit, "Finance 102")
    its_desk = await telegram.link(telegram.group("Other staff"), other, "desk")
    cy = await enrol("Cy", classroom=other)
    assert "12 June" not in await cy.says(f"/ask {WHEN}")
    assert "12 June" not in its_desk.post_with("Cy asks")
    assert "no answer 1" in await prof.says("/use 1", replying_to=its_desk.post_with("Cy asks"))
    assert "no question #1" in await prof.says("/reply 1 Hello", to=its_desk)


@pytest.mark.parametrize(
    ("question", "answer"),
    [("Why is this one so hard?", "Look closer."), ("Any tips?", "This company owes a lot.")],
)
async def test_an_answer_about_one_case_is_not_given_for_another(
    ana, bo, enrol, credit, desk, prof, answered, question, answer
):
    await answered(ana, question, answer, then="Reuse")
    cy = await enrol("Cy", case=credit.practice.ids[1])
    assert answer not in await cy.says(f"/ask {question}")
    card = desk.post_with("Cy asks")
    assert answer not in card
    assert "only" in await prof.says("/use 1", replying_to=card)
    assert answer in await bo.says(f"/ask {question}")


async def test_a_general_answer_is_given_on_any_case(ana, enrol, credit, answered):
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    cy = await enrol("Cy", case=credit.practice.ids[1])
    assert "12 June" in await cy.says(f"/ask {WHEN}")


async def test_during_the_exam_only_the_instructor_answers(ana, bo, desk, answered):
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    await bo.presses((await bo.says("/exam final")).buttons[0])
    assert "12 June" not in await bo.says(f"/ask {WHEN}")
    assert "during the exam" in desk.post_with("Bo asks")


async def test_a_follow_up_during_the_exam_is_marked_too(ana, desk, answered):
    await answered(ana, WHEN, "On 12 June.")
    await ana.presses((await ana.says("/exam final")).buttons[0])
    await ana.says("Is much debt bad?", replying_to=ana.post_with("12 June"))
    assert "during the exam" in desk.post_with("Is much debt bad?")


async def test_asking_about_an_exam_case_puts_no_verdict_in_the_students_download(hub, ana, credit):
    case = credit.exam.ids[0]
    await ana.says(f"/ask What about company {case}?")
    async with hub.database.write() as session:
        row = await session.get_one(ThreadRow, 1)
        assert row.request["case_title"] == f"Company {case}"
        row.request = row.request | {"case_title": f"Company {case} (BAD)"}  # as first released
    (file,) = (await ana.says("/mydata")).documents
    (thread,) = json.loads(file.data)["questions to instructors"]
    assert thread["request"]["case"] == case
    assert "BAD" not in json.dumps(thread)


async def test_a_reply_to_a_follow_up_is_not_learnt_for_the_first_question(
    ana, bo, desk, prof, answered
):
    await answered(ana, WHEN, "On 12 June.")
    await ana.presses("Reply")
    await ana.says("May we bring calculators?")
    await prof.presses("Reuse", on=await prof.says("Yes.", replying_to=desk.post_with("May we")))
    assert EARLIER not in await bo.says(f"/ask {WHEN}")
    assert "Yes." in await bo.says("/ask may we bring calculators")


async def test_that_did_not_help_forwards_and_makes_rebut_warier(ana, bo, enrol, desk, answered):
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    assert EARLIER in await bo.says(f"/ask {WHEN}")
    assert "passed it on" in await bo.presses("That didn't help")
    assert "didn't help" in desk.post_with("Bo asks")
    assert "already has that" in await bo.presses("That didn't help")
    assert EARLIER not in await (await enrol("Cy")).says(f"/ask {WHEN}")


async def test_replies_given_without_the_model_are_learnt_once_it_is_there(
    ana, bo, answered, model
):
    embedder, model.embedder = model.embedder, None
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    assert "passed that on" in await ana.says(f"/ask {WHEN}")
    model.embedder = embedder
    assert "12 June" in await bo.says(f"/ask {WHEN}")


async def test_a_bare_ask_takes_one_message_and_hands_back(ana, desk):
    assert "What would you like to ask" in await ana.says("/ask")
    await ana.says("debt is high")
    assert desk.post_with("Ana asks").styled("blockquote") == ["debt is high"]
    assert "I read" in await ana.says("debt is high")
    await ana.says("/ask")
    await ana.presses("Never mind")
    assert "I read" in await ana.says("debt is low")


async def test_without_a_desk_rebut_promises_nothing(school, finance):
    for student in await school.visitor("Visitor"), await school.student(finance):
        heard = await student.says(f"/ask {WHEN}")
        assert "no instructor chat" in heard
        assert "will come" not in heard


async def test_a_student_cannot_work_the_desk(ana, bo):
    await bo.says("/ask What is my grade?")
    for command in "/queue", "/answers", "/sent", "/reply 1 It is 1":
        assert "not open to you" in await ana.says(command)
