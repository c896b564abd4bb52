import re

from dialogue.learning.facts import Placed
from tests.players import case_in


async def terms_shown(student):
    await student.says("3")
    listing = await student.says("a little")
    return dict(re.fullmatch(r"(\d+)\. (.+)", label).groups() for label in listing.buttons[:-2])


async def mean_mastery(student):
    rows = (await student.says("/progress")).pictures[0].rows
    return sum(row.value for row in rows) / len(rows)


async def test_knowing_real_terms_places_higher_than_claiming_all(school, classroom, credit):
    real = {attribute.name for attribute in credit.spec.attributes.values()}
    honest, bluffer, novice = [await school.student(classroom, name) for name in "ABC"]

    known = [number for number, term in (await terms_shown(honest)).items() if term in real]
    assert "none of my inventions" in await honest.says(", ".join(known))
    await terms_shown(bluffer)
    assert "I made up" in await bluffer.says("all")
    await terms_shown(novice)
    assert "warm-up" in await novice.says("none")

    assert await mean_mastery(honest) > await mean_mastery(bluffer) > await mean_mastery(novice)


async def test_ticks_edit_one_message(ana):
    await ana.presses("5 Very well")
    listing = await ana.presses("1 Not at all")
    for label in ("1. ", "2. ", "✓ 1. "):
        ticked = await ana.presses(label)
    assert ticked.rows[0].slot == listing.rows[0].slot != ""
    await ana.presses("Done")
    placement = (await ana.facts(Placed))[0].placement
    assert (placement.subject_rating, placement.data_rating) == (5, 1)
    assert placement.real_claimed + placement.made_up_claimed == 1


async def test_next_gives_a_case_at_once_and_placement_is_over(school):
    ana = await school.visitor()
    offer = await ana.says("/start")
    assert "1 of 3" in offer
    assert case_in(await ana.says("/next"))
    assert "I read" in await ana.says("equity ratio is low")
    assert "earlier step" in await ana.presses("3 So-so", on=offer)
    assert "1 of 3" not in await ana.says("/start")


async def test_what_is_no_answer_is_not_swallowed(ana):
    assert "EBIT as a share of assets" in await ana.says("what's ROA?")
    assert "1 of 3" in await ana.says("qwxz")
    await terms_shown(ana)
    assert "3 of 3" in await ana.says("1, 99")
    assert case_in(await ana.says("equity ratio is low"))


async def test_placement_takes_answers_in_sentences(ana):
    await ana.says("I'm a total beginner")
    listing = await ana.says("not very well tbh")
    number, term = listing.buttons[0].split(". ")
    assert f"✓ {number}. {term}" in (await ana.says(f"i also know {term}")).buttons
    assert f"{number}. {term}" in (await ana.says(f"well, I don't know {term}")).buttons
    await ana.says("done")
    placement = (await ana.facts(Placed))[0].placement
    assert (placement.subject_rating, placement.data_rating) == (1, 2)

    await ana.says("yes")
    assert "only need your verdict" in await ana.says("good or bad")
    assert "Writing is for practice" in await ana.says("/write")
    assert "2 of 10" in await ana.says("i think it's bad")
