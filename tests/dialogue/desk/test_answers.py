"""Looking after saved answers, in the chat and without it."""

import pytest
from sqlmodel import SQLModel, delete, select

from bot.services.desk import answering, board, curating
from bot.services.desk.desk import at_desk
from dialogue.core.context import private_chat
from dialogue.desk.threads import WebDesk, Words
from reasoning.errors import InputError
from storage.database import classes
from storage.database.desk.erasing import erase_copies
from storage.database.tables import ConversationRow, Message, PersonRow

WHEN = "When is the final exam?"


async def test_answers_are_listed_reworded_and_retired(ana, bo, desk, prof, answered):
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    await bo.says(f"/ask {WHEN}")
    listed = await prof.says("/answers", to=desk)
    assert "On 12 June.\nSent for you 1 time" in listed
    sent = await prof.says("/sent", to=desk)
    assert "Bo asks" in sent
    assert "I sent your earlier answer: On 12 June." in sent

    card = await prof.says("On 19 June.", replying_to=await prof.presses("Open 1", on=listed))
    assert "19 June" in await bo.says(f"/ask {WHEN}")
    await prof.presses("Retire", on=card)
    assert "June" not in await bo.says(f"/ask {WHEN}")
    assert "June" not in desk.post_with("Bo asks")


async def test_a_merged_answers_questions_get_the_other(ana, bo, desk, prof, answered):
    await answered(ana, WHEN, "On 12 June.", then="Reuse")
    await answered(ana, "Final date please", "June the 12th.")
    assert "stands in for answer 2" in await prof.says("/merge 2 1", to=desk)
    assert "On 12 June." in await bo.says("/ask final date please")
    assert "the same answer" in await prof.says("/merge 1 2", to=desk)
    assert "Send /merge 7 3" in await prof.says("/merge one", to=desk)


async def test_an_aside_does_not_hold_back_the_approved_reply(ana, bo, desk, prof, answered):
    await answered(ana, WHEN, "Let me check.")
    await prof.presses("Reuse", on=await prof.says("12 June.", replying_to=desk.post_with(WHEN)))
    assert "12 June" in await bo.says(f"/ask {WHEN}")


async def all_that_outlasts(person, hub):
    async with hub.database.write() as session:
        await erase_copies(session, person)
        await session.exec(delete(ConversationRow).filter_by(key=private_chat(person)))
        await session.exec(delete(PersonRow).filter_by(id=person))
        tables = SQLModel.metadata.tables.values()
        return str([(await session.exec(select(*table.c))).all() for table in tables])


async def test_a_reply_that_was_reworded_for_all_is_still_erased_with_its_student(
    telegram, hub, ana, bo, desk, prof, answered
):
    await answered(ana, WHEN, "June, after the surgery.")
    await bo.says(f"/ask {WHEN}")
    assert "surgery" in desk.post_with("Bo asks")
    card = await prof.says("On 12 June.", replying_to=await prof.says("/answers 1", to=desk))
    await prof.presses("Reuse", on=card)
    assert "surgery" not in await all_that_outlasts(await telegram.person_id(ana), hub)


async def test_erasing_a_student_erases_their_words_and_what_was_learnt_from_them(
    telegram, hub, ana, bo, desk, prof, answered
):
    await answered(ana, "Is quokka day a holiday?", "Yes, no lectures.", then="Reuse")
    await answered(ana, "Was my wombat essay late?", "A platypus ate the post, so no.")
    await ana.says("Thanks, numbat", replying_to=ana.post_with("platypus"))
    await bo.says("/ask Was my essay late?")
    assert "platypus" in desk.post_with("Bo asks")
    await ana.says("the echidna is wonky")
    await ana.presses("Ask my instructor")
    await prof.presses("Yes", on=await prof.says("high debt", replying_to=desk.post_with("echid")))
    for command in "/queue", "/answers", "/answers 2", "/sent":
        await prof.says(command, to=desk)

    kept = await all_that_outlasts(await telegram.person_id(ana), hub)
    its_words = ("quokka", "wombat", "numbat", "platypus", "echidna")
    assert not [word for word in its_words if word in kept]
    assert "no lectures" not in await bo.says("/ask Is quokka day a holiday?")
    assert "no lectures" in await prof.says("/answers", to=desk)


async def test_a_class_runs_without_telegram(school, hub, finance):
    async with hub.database.write() as session:
        await classes.change_setting(session, finance.id, WebDesk(staffed=True))
    ana, bo = await school.student(finance), await school.student(finance, "Bo")
    prof, tutor = await school.instructor(finance), await school.instructor(finance, "Tutor")
    assert "passed that on" in await ana.says(f"/ask {WHEN}")

    async with at_desk(hub, finance.id, prof.id) as desk:
        ((waiting,),) = await board.queue(desk.session, finance.id)
        sent = await answering.reply(desk, waiting.id, Words(text="On 12 June."))
        await curating.approve(desk, sent.answer.id, case=None)
    assert "12 June" in await ana.hears()
    assert "12 June" in await bo.says(f"/ask {WHEN}")

    with pytest.raises(answering.TakenError, match="Prof has answered"):
        async with at_desk(hub, finance.id, tutor.id) as desk:
            await answering.reply(desk, waiting.id, Words(text="In June."))
    with pytest.raises(InputError, match="Only this class's instructors"):
        async with at_desk(hub, finance.id, ana.id):
            pass


async def test_an_answer_shows_its_question_until_the_student_is_erased(
    hub, ana, desk, prof, answered
):
    await answered(ana, "Is the xylword exam in June?", "Yes, on the 12th.", then="Reuse")
    assert "It answers: “Is the xylword exam in June?”" in await prof.says("/answers 1", to=desk)

    await ana.says("/forget")
    await ana.presses("Erase everything")
    card = await prof.says("/answers 1", to=desk)
    assert "Yes, on the 12th." in card
    assert "It answers" not in card
    async with hub.database.read() as session:
        assert "xylword" not in str((await session.exec(select(Message.content))).all())
