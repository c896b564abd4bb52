async def test_a_student_is_shown_only_a_students_commands(school, credit):
    ana = await school.student(await school.classroom(credit))
    answer = await ana.says("/help")
    assert "/next" in answer
    assert "/newclass" not in answer


async def test_an_instructor_is_shown_their_own_commands_first(school, credit):
    prof = await school.instructor(await school.classroom(credit))
    answer = await prof.says("/help")
    assert "/newclass" in answer
    assert "/next" not in answer
    assert "/next" in await prof.presses("What students can do")
