import csv
import io

import pytest

from bot.exports.paragraphs import write_paragraphs
from dialogue.arguing.facts import CaseClosed
from dialogue.core.events import Pressed
from dialogue.core.pictures import Bars
from dialogue.writing.state import ParagraphWritten
from storage.database.files import keep_file
from storage.writing.models import BUNDLED
from tests.writing_samples import POINTS, STRONG, TOPIC, WEAK, graded_table

MEMO = (
    "Company 120 deserves its bad credit score. Its equity ratio is only 0.45, so the owners "
    "carry little of the risk. I think the managers are careless."
)
REVISED = (
    "Company 120 deserves its bad credit score. Its equity ratio is only 0.18, so the owners "
    "carry little of the risk. Net debt to EBITDA is high at 6.3, which means repayment takes "
    "more than six years of earnings. Although its current ratio is high, liquid assets cannot "
    "cover borrowing of that size."
)


@pytest.fixture
async def finance(school, credit):
    return await school.classroom(credit)


async def upload(chat, name, data):
    async with chat.school.hub.database.write() as session:
        attachment = keep_file(session, name, data, chat.id, chat.school.now)
    await chat.says("/writing")
    await chat.presses("Train on my")
    return await chat.says("", attachment=attachment)


async def test_a_memo_is_checked_revised_and_compared(school, companies):
    ana = await school.student(await school.classroom(companies))
    await ana.says("/case 120")
    await ana.says("bad because debt is high")
    await ana.says("/accept")
    assert "Defend the verdict that its credit score is BAD" in await ana.presses("Write it up")

    first = await ana.says(MEMO)
    assert "Equity ratio is 0.18, not 0.45." in first
    assert "A strong reason you missed" in first
    assert "Against you, and unanswered" in first
    assert "counts as a hint" not in first
    assert "0.45" not in first.text.partition("1. ")[0], "a false sentence is never the strength"
    assert "something a reader can check" not in first, "a case's number is no evidence"

    second = await ana.says(REVISED)
    assert "• fixed the claim about equity ratio" in second
    assert "Against you" not in second
    assert [fact.false_statements for fact in await ana.facts(ParagraphWritten)] == [1, 0]
    assert "same as your last draft" in await ana.says(REVISED)

    assert "Marked below" in await ana.says("why")
    assert "too short for a draft" in await ana.says("banana")
    assert "Since your last draft" not in await ana.says("banana is all I have")
    assert "You have finished Company 120" in await ana.says("stop")
    assert len(await ana.facts(ParagraphWritten)) == 3


async def test_a_memo_is_no_free_hint_on_an_open_case(school, companies):
    ana = await school.student(await school.classroom(companies))
    await ana.says("/case 120")
    assert "counts as a hint" in await ana.says(f"/write {MEMO}")
    await ana.presses("I'm done")
    assert "Quality" in await ana.says("bad because debt is high")
    await ana.says("/accept")
    assert (await ana.facts(CaseClosed))[-1].hinted


async def test_a_reply_leads_with_a_strength_and_two_changes_and_can_explain_itself(school):
    ana = await school.visitor()
    await ana.says(f"/write {TOPIC}")
    text = f"{POINTS[0]} Only stupid idiots disagree with that. {POINTS[3]}"
    feedback = await ana.says(text)
    strength, first, second, *_ = feedback.replies[0].text.split("\n\n")
    assert strength.startswith("✓")
    assert first.startswith("1. Go after the idea")
    assert first.endswith("“Only stupid idiots disagree with that.”")
    assert second.startswith("2. ")

    (why,) = (await ana.presses("Show me why")).replies
    assert isinstance(why.picture, Bars)
    assert {bar.name: bar.value for bar in why.picture.rows}["Tone"] < 0
    assert "".join(phrase.text for phrase in why.passage) == text
    assert {phrase.mark for phrase in why.passage} == {"strong", "weak", None}

    assert "dropped the insult" in await ana.says(STRONG)
    assert "earlier step" in await ana.presses("Show me why", on=feedback)


async def test_the_grade_is_rough_or_left_out_with_its_reason(school):
    ana = await school.visitor()
    await ana.says(f"/write {TOPIC}")
    assert "Rough estimate: low. It never counts" in await ana.says(WEAK)
    assert "My rule of thumb: a paragraph with" in await ana.presses("Show me why")
    assert "low → high" in await ana.says(STRONG)
    assert "No grade: it is too short" in await ana.says("Cars pollute our cities badly.")
    assert "not a whole essay" in await ana.says(f"{STRONG} " * 5)


async def test_a_student_can_step_out_of_writing(school, credit):
    ana = await school.visitor()
    await ana.says("/next")
    assert "kept for the exam" in await ana.says(f"/write {credit.exam.ids[0]}")
    await ana.says("/write")
    assert "A memo on" in await ana.sends(Pressed(action="resume"))
    assert "Why?" in await ana.says("next case")
    assert not await ana.facts(ParagraphWritten)


async def test_an_instructor_sets_topics_and_reads_what_was_written(school, finance):
    prof, ana = await school.instructor(finance), await school.student(finance)
    assert "not open to you" in await ana.says("/writing Is lunch free?")
    assert TOPIC in await prof.says(f"/writing {TOPIC}")
    await ana.says("/next")
    await ana.says("/write")
    assert "Take a side" in await ana.presses("Should cities")
    await ana.says(f"={WEAK}")

    out = io.StringIO()
    async with school.hub.database.read() as session:
        await write_paragraphs(session, finance.id, out)
    (row,) = csv.DictReader(io.StringIO(out.getvalue()))
    assert (row["student"], row["topic"], row["text"]) == ("Ana", TOPIC, f"'={WEAK}")

    assert "No topics yet" in await prof.presses("Drop: Should")


async def test_an_instructors_model_grades_their_class_alone(school, finance):
    prof, ana = await school.instructor(finance), await school.student(finance)
    assert "now uses your model, trained on 60" in await upload(prof, "g.tsv", graded_table())

    async def behind_the_estimate(student):
        await student.says(f"/write {TOPIC}")
        await student.says(WEAK)
        return "cogency" in await student.presses("Show me why")

    assert not await behind_the_estimate(ana)
    assert await behind_the_estimate(await school.visitor("Bo"))

    assert "trained on 304" in await upload(prof, "model.json", BUNDLED.read_bytes())
    await prof.says("/writing")
    assert "bundled model again" in await prof.presses("Use the bundled")


async def test_a_file_that_teaches_nothing_changes_nothing(school, finance):
    prof = await school.instructor(finance)
    backwards = graded_table(lambda points: 7 - points)
    assert "keep the present model" in await upload(prof, "g.tsv", backwards)
    assert "needs a column named grade" in await upload(
        prof, "g.tsv", graded_table(header="text\tx")
    )
    assert "come from the bundled model" in await prof.says("/writing")
