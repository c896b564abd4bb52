import pytest

from dialogue.desk.discretion import is_for_one


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("", "ben, see me tomorrow"),
        ("", "That is fine, Ms Novak."),
        ("", "Hi May, that is fine."),
        ("", "Your final grade is 4."),
        ("", "You've scored 71%."),
        ("", "You can have an extension until Friday."),
        ("what is my grade?", "4"),
        ("Can I get an extension?", "Yes, until Friday."),
        ("did i pass", "Only just."),
        ("How are my grades?", "Poor so far."),
        ("How do my results look", "Poor so far."),
        ("Where is the exam? What is my grade?", "Room 5, and 4."),
        ("where is the resit and did i fail", "Room 5, and yes."),
    ],
)
def test_personal(question, reply):
    assert is_for_one(reply, ["May Novak", "Ben"], question)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("When is the exam?", "On 12 May, room 4. Bring your calculator."),
        ("Where can I see my grade?", "Grades are on Moodle."),
        ("How is my final grade calculated?", "It is the mean of both papers."),
        ("Sorry, how can I get an extension?", "There is a form on Moodle."),
        ("Why is my argument weak?", "Your argument ignores the benefits."),
        ("Is there a resit?", "If you failed, there is one in August."),
    ],
)
def test_general(question, reply):
    assert not is_for_one(reply, ["May Novak", "Ben"], question)


async def test_a_personal_answer_reaches_nobody_else_until_it_is_reworded(
    ana, bo, desk, prof, answered
):
    receipt = await answered(ana, "What is my grade?", "Ana, your grade is 4")
    assert not [label for label in receipt.buttons if label.startswith(("Reuse", "Send"))]
    await bo.says("/ask What is my grade?")
    card = desk.post_with("Bo asks")
    assert "is 4" not in card
    assert "is personal" in await prof.says("/use 1", replying_to=card)

    prompt = await prof.presses("Reword", on=receipt)
    still = await prof.says("Ana has a 4.", replying_to=prompt)
    assert "Reuse" not in still.buttons
    reworded = await prof.says("Grades are on Moodle.", replying_to=still)
    await prof.says("/use 1", replying_to=card)
    assert "Moodle" in await bo.hears()
    assert "reads as personal" in await prof.says("Your grade is 5.", replying_to=reworded)


async def test_a_personal_answer_is_not_offered_to_those_who_asked_alike(ana, bo, desk, prof):
    for student in ana, bo:
        await student.says("/ask When is the essay due?")
    receipt = await prof.says("Ana, Friday for you.", replying_to=desk.post_with("Ana asks"))
    assert not [label for label in receipt.buttons if label.startswith(("Reuse", "Send"))]


@pytest.mark.parametrize(
    ("follow_up", "button"), [("What is my grade?", "Reword"), ("Why is this hard?", "Reuse on")]
)
async def test_every_message_of_a_thread_limits_its_answer(ana, desk, prof, follow_up, button):
    notice = await ana.says("/ask Where is the exam?")
    for text in follow_up, "Please answer":
        await ana.says(text, replying_to=notice)
    receipt = await prof.says("Not good.", replying_to=desk.post_with("Please answer"))
    assert any(label.startswith(button) for label in receipt.buttons)
