import re

from sqlmodel import select

from storage.database.tables import RecordRow


async def test_an_expert_argues_and_adds_the_missing_concept(author, school, loans):
    opening = await author.presses("Argue as the expert")
    case, verdict = re.search(r"Case (\d+): its rating is (\w+)", opening.text).groups()
    assert case in loans.practice.rows
    side = "high" if verdict == "BAD" else "low"

    countered = await author.says(f"region is {loans.cases.value(case, 'Region')}")
    assert "fits your argument too" in countered
    assert "Add a concept" in countered.buttons
    assert "Do you mean “income”?" in await author.says("burden = debt / incom")
    assert "How would you define “burden”" in await author.says("burden = debt / income")
    added = await author.says("Years of income that it takes to repay the debt.")
    before, after = map(float, re.search(r"from (.+)% to (.+)%", added.text).groups())
    assert after > max(before, 95)
    assert added.pictures[0].learners == ("ABCN2", "naive Bayes", "decision tree", "CN2")

    assert f"Case {case} so far" in await author.presses(f"Back to Case {case}")
    assert "and none" in await author.says(f"{verdict} because burden is {side}")
    accepted = await author.presses("Accept")
    assert "Write it up" not in accepted.buttons
    steps = [step.name for step in accepted.pictures[0].steps]
    assert steps == ["", "burden", f"your argument for Case {case}"]
    assert f"Case {case}:" not in await author.presses("Next case")
    assert "Years of income" in await author.says("what is burden?")

    async with school.hub.database.read() as session:
        assert not (await session.exec(select(RecordRow))).all()


async def test_the_chats_own_case_waits_while_the_expert_works(author, credit):
    case = credit.practice.ids[0]
    await author.says(f"/case {case}")
    await author.says("/courses")
    await author.presses("Loans")
    await author.presses("Argue as the expert")
    assert "the quality would be" in await author.presses("Hint")
    assert "Quality" in await author.presses("Add it")
    await author.presses("Course menu")
    await author.presses("Done")
    assert f"Company {case}" in await author.says("/case")


async def test_a_formula_is_arithmetic_and_nothing_else(author):
    await author.presses("Add a concept")
    assert "no attribute called" in await author.says("x = __import__('os').getcwd()")
    assert "is a category" in await author.says("x = region * 2")
    assert "cannot tell cases apart" in await author.says("x = debt / 0")
    await author.says("gap = income - debt")
    assert "Gap is now a target concept." in await author.presses("Define it later")


async def test_the_check_is_reported_with_the_learners_side_by_side(author):
    report = await author.presses("Check it")
    assert "Students will find no definition of “debt” or “income”." in report
    assert [bar.name for bar in report.pictures[0].rows][::4] == ["ABCN2", "Guessing"]
