"""The bundled course of fictional companies."""

import io
import re

import numpy as np
import pytest

from bot.exports.attempts import write_attempts
from dialogue.arguing.facts import CaseClosed
from dialogue.arguing.state import Argument
from dialogue.core.events import Edited, Pressed, Unsupported
from dialogue.core.replies import Attachment
from dialogue.wording import Wording
from reasoning.course import Course
from reasoning.reasons import Condition, Reason
from storage.courses.folder import load_course
from storage.database import people

PHOTO = Attachment(kind="photo", held_by="telegram", key="abc")


@pytest.fixture
async def ana(school):
    student = await school.visitor()
    await student.says("/next")
    return student


async def take_whole_hint(student):
    await student.says("/hint")
    for _ in range(3):
        last = await student.presses("Hint")
    return last


async def test_hints_climb_and_say_their_cost_first(ana):
    area = await ana.says("/hint")
    assert "Hint 1 of 4" in area
    assert "Hint (costs credit)" in area.buttons
    concept = await ana.presses("Hint")
    assert re.search(r"Look at (.+?)\. For Company", concept.text)[1] in area.text
    assert "side" in await ana.presses("Hint")

    promise = re.search(r"quality becomes (\d\.\d\d)", (await ana.presses("Hint")).text)[1]
    assert f"Quality {promise}" in await ana.presses("Add it")


@pytest.mark.parametrize("name", ["credit", "penguins", "tumours"])
async def test_a_hint_typed_back_is_accepted(school, name):
    student = await school.student(await school.classroom(load_course(name)))
    for _ in range(3):
        await student.says("/next")
        hint = await take_whole_hint(student)
        reason, promise = re.search(
            r"Add (.+?)(?: \(.*\))?\. The quality becomes (\d\.\d\d)", hint.text
        ).groups()
        assert f"Quality {promise}" in await student.says(reason)


async def test_accepted_arguments_build_rules(ana):
    assert "None yet" in await ana.says("/rules")
    await take_whole_hint(ana)
    await ana.presses("Add it")
    await ana.says("accept")
    assert re.search(r"If .+, then (GOOD|BAD)", (await ana.presses("My rules")).text)
    assert list((await ana.facts(CaseClosed))[-1].hinted.values()) == [4]


async def test_leaving_a_case_does_not_launder_its_hints(school, credit):
    ana, (one, other) = await school.visitor(), credit.practice.ids[:2]
    await ana.says(f"/case {one}")
    await take_whole_hint(ana)
    for command in (f"/case {other}", f"/case {one}", "/next"):
        await ana.says(command)
    assert [closed.repeat for closed in await ana.facts(CaseClosed)] == [False, False, True]


async def test_a_table_too_small_for_hints_still_gives_cases(school, credit):
    tiny = Course(credit.spec, credit.cases.take(np.arange(10)))
    student = await school.student(await school.classroom(tiny))
    first, second = await student.says("/next"), await student.says("/next")
    assert "too small" in first
    assert first.replies[0].title != second.replies[0].title


async def test_exam_cases_stay_hidden(ana, credit):
    for command in ("case", "statement"):
        assert "kept for the exam" in await ana.says(f"/{command} {credit.exam.ids[0]}")
    assert "There is no company “99999”" in await ana.says("/case 99999")


async def test_a_button_of_an_earlier_case_does_nothing(ana):
    earlier = await ana.says("/next")
    await ana.says("/next")
    assert "earlier step" in await ana.presses("I don't know", on=earlier)
    assert {closed.outcome for closed in await ana.facts(CaseClosed)} == {"skipped"}


async def test_odd_input_gets_help_and_loses_nothing(ana):
    await take_whole_hint(ana)
    quality = re.search(r"Quality \d\.\d\d", (await ana.presses("Add it")).text)[0]

    assert "only read text" in await ana.sends(Unsupported())
    assert "only read text" in await ana.says("", attachment=PHOTO)
    assert "edited" in await ana.sends(Edited())
    assert "empty" in await ana.says("  ")
    assert "4,096 characters" in await ana.says("debt " * 1000)
    assert "Did you mean /hint?" in await ana.says("/hnit")
    assert "don't know that command" in await ana.says("/argue {}")
    assert "not scored" in await ana.says("qwxz \0 \ud83d")

    assert quality in await ana.presses("Where was I?")


async def test_more_than_eight_reasons_are_refused(ana):
    figures = ["cash", "debt", "equity", "assets", "ebit", "ebitda", "ffo", "ocf", "inventories"]
    assert "more than 8 reasons" in await ana.says(", ".join(f"{f} is high" for f in figures))


async def test_no_button_adds_a_ninth_reason(ana, credit):
    nine = Argument(reasons=tuple(Reason(concept, "high") for concept in credit.spec.concepts))
    press = Pressed(action="argue", argument=nine.model_dump_json())
    assert "more than 8 reasons" in await ana.sends(press)


async def test_only_a_real_code_opens_a_class(school, credit):
    classroom, ana = await school.classroom(credit), await school.visitor()
    assert "This is the demo" in await ana.says("/start")
    assert "opens no class" in await ana.says("/start nonsense")
    assert "You are in Finance 101" in await ana.says(f"/start {classroom.join_code.upper()}")
    assert "Welcome back" in await ana.says(f"/start {classroom.join_code}")

    through_a_group = await school.visitor("Bo")
    async with school.hub.database.write() as session:
        await people.enrol(session, through_a_group.id, classroom.id, school.now)
    assert "Welcome to Rebut" in await through_a_group.says(f"/start {classroom.join_code}")


async def test_the_export_has_a_row_per_argument_and_no_formula(school, credit):
    classroom = await school.classroom(credit)
    student = await school.student(classroom, name="=cmd()")
    for text in ("/next", "- debt is high", "hello", "/hint", "cash is low"):
        await student.says(text)
    out = io.StringIO()
    async with school.hub.database.read() as session:
        await write_attempts(session, classroom.id, out)
    heading, first, second = out.getvalue().splitlines()
    assert heading.startswith("student,case,text,quality")
    assert re.match(r"'=cmd\(\),\d+,'- debt is high,", first)
    assert ",cash is low," in second


async def test_rebut_explains_its_own_words_and_admits_once_that_it_has_no_desk(school, credit):
    ana = await school.student(await school.classroom(credit))
    await ana.says("/next")
    assert "from 0 to 1" in await ana.says("what does quality mean")
    assert "first hint is free" in await ana.says("do hints cost anything?")
    assert "fits all your reasons" in await ana.says("/define counter-example")
    assert "is high”" in await ana.says("what should i write?")
    assert "Ask my instructor" not in (await ana.says("qwxz")).buttons
    assert "no instructor chat" in await ana.says("when is the deadline?")
    assert "no instructor chat" not in await ana.says("where are the slides?")


async def test_categories_and_gaps_are_spoken_of_plainly(school):
    penguins = load_course("penguins")
    cases, words = penguins.practice, Wording(penguins)
    ana = await school.student(await school.classroom(penguins))
    case = next(c for c in cases.rows if cases.value(c, "island") == "Dream")
    await ana.says(f"/case {case}")
    assert "its island is Dream" in await ana.says("island is Biscoe")
    assert "Quality" in await ana.presses("Island: Dream")
    assert "island other than Biscoe" in await ana.says("start over: island other than Biscoe")
    assert words.amount("year", 2008.0) == "2008"
    close = next(c for c in cases.rows if 2.152 < (cases.value(c, "bill_shape") or 0) < 2.155)
    cut = words.reason(Reason("bill_shape", "high"), Condition("bill_shape", ">", 2.150433), close)
    assert re.search(r"over 2.1504, at 2.15\d", cut)

    blank = next(c for c in cases.rows if cases.value(c, "body_mass_g") is None)
    await ana.says(f"/case {blank}")
    assert not re.search("bill|flipper|mass", (await ana.says("/hint")).text)
    for _ in range(4):
        assert "unknown" not in (await ana.says("/next")).pictures[0].describe()


async def test_a_score_above_chance_is_never_called_no_better_than_chance(school):
    ana = await school.visitor()
    await ana.says("/case 106")
    answer = await ana.says("staff cost is low")
    assert "Quality 0.61" in answer
    assert "not clearly better than chance: guessing BAD every time scores 0.50" in answer
    assert "no better than chance" not in answer
    assert "may be luck" in await ana.says("what does not clearly better than chance mean?")
