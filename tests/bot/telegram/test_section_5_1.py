"""The session in section 5.1 of the argument-feedback paper, as a student has it on Telegram."""


async def test_a_student_argues_about_company_120(telegram, real_pictures, school, companies):
    ana = await telegram.student(await school.classroom(companies))
    case = await ana.says("/case 120")
    assert "Company 120" in case
    assert case.photos[0].startswith(b"\x89PNG")

    first = await ana.says("bad because debt is high")
    assert "Quality 0.64" in first
    assert "What sets 120 apart from it?" in first
    assert len(first.posts) == len(first.photos) == 1

    second = await ana.says("also net debt to ebitda is high and equity ratio is low")
    assert "Quality 0.64 → 0.96" in second
    assert "too specific" in second

    assert "Which one should I drop?" in await ana.says("drop the debt one")
    await telegram.restart()
    third = await ana.presses("Debt")
    assert "It fits 81 companies that are BAD, but also 2 GOOD." in third
    assert "too specific" not in third

    assert "Accepted at quality" in await ana.presses("Accept")
    following = await ana.presses("Next case")
    assert "Why?" in following
    assert "Company 120" not in following
    assert "earlier step" in await ana.presses("Accept", on=third)
    assert not telegram.open_presses
