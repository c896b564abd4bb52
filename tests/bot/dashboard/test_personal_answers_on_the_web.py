async def test_a_personal_answer_is_refused_for_others(pages, ana, school, finance):
    await pages.submits("/desk/open")
    bo = await school.student(finance, "Bo")
    for student in ana, bo:
        await student.says("/ask how did the quiz go?")
    text = "Your grade is 4."
    for others in {"reuse": "yes"}, {"also": "2"}:
        assert "is personal" in await pages.submits("/desk/1/reply", 400, text=text, **others)
    await pages.submits("/desk/1/reply", text=text)
    assert "is personal" in await pages.submits("/desk/2/pick", 400, answer="1")
    assert "is personal" in await pages.submits("/desk/answers/1/approve", 400, scope="any")
    assert text not in await bo.hears()

    await pages.submits("/desk/answers/1/reword", text="Grades are on Moodle.")
    assert "Reused" in await pages.submits("/desk/answers/1/approve", scope="any")
