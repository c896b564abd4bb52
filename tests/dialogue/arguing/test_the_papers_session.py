"""The paper's real companies, where the right figures are known."""

import re

import pytest

from dialogue.arguing.facts import ArgumentSent, CaseClosed, Misread


@pytest.fixture
async def ana(school, companies):
    student = await school.student(await school.classroom(companies))
    await student.says("/case 120")
    return student


async def test_section_5_1(ana):
    first = await ana.says("bad because debt is high")
    assert "I read: BAD because of high debt (over €1.51m)." in first
    assert "Quality 0.64" in first
    assert "It fits 75 companies that are BAD, but also 41 GOOD." in first
    assert "What sets 120 apart from it?" in first
    assert len(first.pictures[0].cases) == 4

    second = await ana.says("also net debt to ebitda is high and equity ratio is low")
    assert "Quality 0.64 → 0.96" in second
    assert "too specific" in second

    assert "Which one should I drop?" in await ana.says("drop the debt one")
    third = await ana.presses("Debt")
    assert "It fits 81 companies that are BAD, but also 2 GOOD." in third
    assert "too specific" not in third
    assert "high net debt to EBITDA (over 3.635)" in third

    assert "Accepted at quality 0.97" in await ana.presses("Accept")
    following = await ana.presses("Next case")
    assert "Why?" in following
    assert "Company 120" not in following

    qualities = [round(sent.quality, 3) for sent in await ana.facts(ArgumentSent)]
    assert qualities == [0.644, 0.956, 0.965]


async def test_a_false_reason_is_named_with_the_true_figure(ana):
    answer = await ana.says("bad because debt is low")
    assert "“Low debt” is not true of Company 120: it has €12.6m" in answer
    assert "Quality" not in answer
    assert "Accept" not in answer.buttons


async def test_the_true_part_of_an_argument_is_scored_and_kept(ana):
    answer = await ana.says("debt is low and equity ratio is low")
    assert "is not true of Company 120" in answer
    assert "I scored the rest" in answer
    assert "BAD because of low equity ratio" in await ana.presses("Accept")


async def test_a_typed_threshold_is_kept_as_typed(ana):
    answer = await ana.says("net debt to ebitda > 3.67 and equity ratio < 0.235")
    assert "net debt to EBITDA over 3.67" in answer
    assert "It fits 49 companies that are BAD, and none that is GOOD." in answer


async def test_the_wrong_class_is_named_and_not_scored(ana):
    answer = await ana.says("good because debt is high")
    assert "Company 120 is BAD, not GOOD" in answer
    assert "Quality 0.64" in await ana.presses("I meant BAD")


async def test_a_contradiction_is_named(ana):
    assert "contradicts" in await ana.says("debt is over 2m and debt is under 1m")


async def test_a_reason_no_better_than_chance_is_named_with_its_value(ana):
    answer = await ana.says("current ratio is high")
    assert "no better than chance" in answer
    assert "2.08" in answer


async def test_a_reason_that_drags_an_argument_below_chance_is_named(ana):
    await ana.says("/case 201")
    answer = await ana.says("cash is low and roa is high")
    assert "no better than chance" in answer
    assert "Alone, high return on assets would point the other way." in answer


async def test_a_raw_figure_points_to_its_concept(ana):
    assert "A concept built on it: net debt to EBITDA" in await ana.says("debt is high")


async def test_restating_the_argument_replaces_it(ana):
    await ana.says("debt is high, net debt to ebitda is high, equity ratio is low")
    answer = await ana.says("bad because net debt to ebitda is high and equity ratio is low")
    assert "81 companies" in answer


async def test_a_correction_replaces_the_last_reason(ana):
    await ana.says("equity is low")
    answer = await ana.says("no, I meant equity ratio")
    assert "I read: BAD because of low equity ratio" in answer


async def test_the_clear_part_waits_while_rebut_asks_about_the_rest(ana):
    question = await ana.says("equity ratio is low and liabilities are high")
    assert "I read: low equity ratio." in question
    assert "Quality" not in question
    answer = await ana.presses("High long-term liabilities")
    assert "• low equity ratio" in answer
    assert "• high long-term liabilities" in answer
    assert len(await ana.facts(ArgumentSent)) == 1


async def test_a_question_left_unanswered_is_dropped_aloud(ana):
    await ana.says("liabilities are high")
    assert "I have left out “liabilities are high”." in await ana.says("equity ratio is low")
    assert "Company 120 so far" in await ana.says("where were we?")


async def test_a_new_reason_is_no_answer_to_which_one_is_idle(ana):
    await ana.says("debt is high, net debt to ebitda is high, equity ratio is low")
    answer = await ana.says("not a small company")
    assert "• high debt" in answer
    assert "• size other than small" in answer


async def test_a_bare_word_answers_rebuts_question(ana):
    assert "What about it?" in await ana.says("because of the debt")
    assert "Quality 0.64" in await ana.says("high")


async def test_alternatives_are_each_scored(ana):
    answer = await ana.says("debt is high or net debt to ebitda is high")
    assert "high debt (0.64)" in answer
    assert "I read: BAD because of high net debt to EBITDA" in answer


async def test_a_concession_is_remembered_as_a_reason_against(ana):
    await ana.says("despite a high current ratio it is bad because debt is high")
    assert "Despite high current ratio." in await ana.says("also equity ratio is low")


async def test_not_what_i_meant_takes_the_reading_back(ana):
    await ana.says("equity ratio is low")
    await ana.says("also debt is high")
    assert "still: low equity ratio." in await ana.presses("Not what I meant")
    assert [misread.text for misread in await ana.facts(Misread)] == ["also debt is high"]


async def test_an_argument_can_be_built_by_buttons_alone(ana):
    for label in ("Pick reasons", "Balance sheet", "Debt"):
        await ana.presses(label)
    assert "Quality 0.64" in await ana.presses("High debt")


async def test_counter_examples_really_fit_and_an_exception_is_not_raised_again(ana, companies):
    first = (await ana.says("debt is high")).pictures[0].cases[1:]
    more = (await ana.presses("More examples")).pictures[0].cases[1:]
    assert not set(first) & set(more)
    for case in (*first, *more):
        assert companies.cases.label(case) == "good"
        assert companies.cases.value(case, "debt") > 1_509_606.5

    answer = await ana.presses("It's an exception")
    assert f"Company {more[0]} is an exception" in answer
    assert more[0] not in (await ana.presses("More examples")).pictures[0].cases


async def test_giving_up_shows_the_best_argument(ana):
    assert "My best, at 0.9" in await ana.says("I don't know")
    assert (await ana.facts(CaseClosed))[-1].outcome == "gave_up"


async def test_rebut_says_what_it_dropped_or_kept_and_a_falsehood_costs_nothing(ana):
    await ana.says("net debt to ebitda is high")
    assert "dropped high net debt to EBITDA" in await ana.says("its bad because debt is high")
    assert "• high net debt to EBITDA" in await ana.presses("Keep high net debt to EBITDA too")
    assert "kept high net debt to EBITDA and high debt" in await ana.says("equity ratio is low")
    assert "BAD because of low equity ratio" in await ana.presses("Only the new reason")
    for false in ("bad because debt is low", "equity ratio is high"):
        assert "Your argument is still: low equity ratio." in await ana.says(false)

    afresh = await ana.says("/case 120")
    assert "Accept" not in afresh.buttons
    assert "BAD because of low equity ratio" in await ana.presses("Bring back my argument")
    assert "Back to Company 120" in (await ana.says("/next")).buttons
    assert "BAD because of low equity ratio" in await ana.says("go back")


async def test_an_idle_reason_is_dropped_by_naming_it(ana):
    for name in ("debt", "the debt one", "high debt"):
        asked = await ana.says("bad: debt is high, net debt to ebitda is high, equity ratio is low")
        assert "Drop high debt" in asked.buttons
        assert "81 companies" in await ana.says(name)


async def test_an_open_question_takes_no_stray_answer_and_can_be_let_go(ana):
    await ana.says("equity ratio is low")
    await ana.says("because of the debt")
    assert "What about it?" in await ana.says("my battery is low")
    assert "so far: BAD because of low equity ratio" in await ana.says("never mind")
    await ana.says("because of the debt")
    assert "BAD because of low equity ratio" in await ana.says("accept")
    assert len(await ana.facts(ArgumentSent)) == 1

    rules = await ana.says("/rules")
    assert re.search(r"If equity ratio under [\d.]+(,| and) .+ \(my addition\), then", rules.text)
