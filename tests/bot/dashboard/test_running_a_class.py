import csv

import pytest

from dialogue.learning.facts import Practised
from dialogue.reports.standing import REASON
from dialogue.wording import Wording
from reasoning.reasons import Reason
from storage.database.exam.tables import Sitting
from storage.database.tables import ClassRow


async def table(pages, name):
    data = await (await pages.http.get(f"{pages.home}/{name}.csv")).read()
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines(keepends=True)))


def a_case_without_much_debt(credit):
    return credit.practice.ids[credit.practice.column("debt").argmin()]


async def test_a_stuck_student_shows_with_the_reason(pages, ana, credit):
    case = a_case_without_much_debt(credit)
    await ana.says(f"/case {case}")
    for amount in (8, 9):
        await ana.says(f"debt is over {amount} million")
    assert "Nobody shows a sign of trouble" in await pages.reads()

    await ana.says("debt is high")
    overview = await pages.reads()
    assert f"3 tries on Company {case} without getting further" in overview
    assert "High debt 1 student, 3×" in overview
    path = await pages.reads(f"/students/{ana.id}")
    assert "debt is over 9 million Read as debt over €9m. Not true: debt over €9m." in path


async def test_mastery_and_the_gradebook_follow_real_work(pages, ana, school, finance):
    subject = await school.hub.subjects.get(finance.course_version)
    case, best = next(iter(subject.survey.best.items()))
    for _ in range(2):
        await ana.says(f"/case {case}")
        await ana.says(Wording(subject.course).reasons(best.reasons))
        await ana.presses("Accept")

    (row,) = await table(pages, "gradebook")
    assert (row["arguments"], row["cases_accepted"], row["cases_explained"]) == ("2", "1", "1")
    assert float(row["mean_quality"]) == pytest.approx(best.quality, abs=0.001)
    known = (await ana.facts(Practised))[-1].known
    assert known
    for concept, chance in known.items():
        assert float(row[f"mastery: {concept}"]) == chance
        assert f"learning, {chance:.0%}" in await pages.reads(f"/students/{ana.id}")


async def test_students_words_stay_text_on_pages_and_in_tables(pages, ana, credit):
    await ana.says("/name =1+1 <i>x</i>")
    await ana.says(f"/case {a_case_without_much_debt(credit)}")
    await ana.says("<b>zzz</b> qqq")
    await ana.says("+debt is high")
    assert "<b>zzz</b> qqq 1 student" in await pages.reads("/mistakes")
    for path in ("", "/students", f"/students/{ana.id}", "/mastery", "/students?q=<i>"):
        assert "=1+1 <i>x</i>" in await pages.reads(path)
    (attempt,) = await table(pages, "attempts")
    assert (attempt["student"], attempt["text"]) == ("'=1+1 <i>x</i>", "'+debt is high")
    assert (await table(pages, "gradebook"))[0]["student"] == "'=1+1 <i>x</i>"


async def test_exam_scores_gain_and_erasure(pages, ana, school, finance, credit):
    bo = await school.student(finance, "Bo")
    papers = [(ana, "pretest", 4, 10), (ana, "final", 21, 30), (ana, "final", 27, 30)]
    async with school.hub.database.write() as session:
        for student, kind, right, total in [*papers, (bo, "final", 3, 30)]:
            whose = {"classroom_id": finance.id, "person_id": student.id}
            session.add(Sitting(**whose, kind=kind, cases=[], begun_at=0, right=right, total=total))
    await bo.says(f"/case {a_case_without_much_debt(credit)}")
    await bo.says("debt is high")
    await bo.says("/forget")
    await bo.presses("Erase everything")

    exam = await pages.reads("/exam")
    assert "Ana 40% 90% +30" in exam
    assert "0.50 normalised gain" in exam  # 30 points of the 60 that there were to gain
    assert f"Guest {bo.id} Erased data" in exam
    assert "High debt" not in await pages.reads("/mistakes")
    hers, his = await table(pages, "gradebook")
    assert (hers["best_exam_percent"], hers["gain_points"], hers["data_erased"]) == (
        "90.0",
        "30.0",
        "",
    )
    assert (his["best_exam_percent"], his["exam_attempts"]) == ("", "1")
    assert his["data_erased"] == "2027-01-15T08:00:00+00:00"
    assert his["arguments"] == "0"


async def test_the_desk_needs_no_telegram(pages, ana):
    assert "The desk is closed" in await pages.reads("/desk")
    await pages.submits("/desk/open")
    await ana.says("/ask may I work in a pair?")
    assert "1 question is waiting" in await pages.reads()
    assert "may I work in a pair?" in await pages.reads("/desk")

    refused = await pages.submits("/desk/1/reply", 400, text="Yes. " * 1000)
    assert "An answer can have 4,096 characters" in refused
    assert "Yes. Yes." in refused
    assert "Nothing is waiting" in await pages.submits("/desk/1/reply", text="Yes.", reuse="yes")
    assert "Yes." in await ana.hears()
    assert "Reused It answers: “may I work in a pair?” Yes." in await pages.reads("/desk/answers")
    assert "Of course." in await pages.submits("/desk/answers/1/reword", text="Of course.")
    assert "Retired" in await pages.submits("/desk/answers/1/retire")
    assert "Answered" in await pages.reads("/desk/history")


async def test_a_reading_picked_on_the_web_reaches_the_student(pages, ana, credit):
    await pages.submits("/desk/open")
    await ana.says(f"/case {a_case_without_much_debt(credit)}")
    await ana.says("zzz qqq")
    await ana.presses("Ask my instructor")
    assert "What does it mean?" in await pages.reads("/desk/1")
    assert "Choose what" in await pages.submits("/desk/1/read", 400, reason="{")
    await pages.submits("/desk/1/read", reason=REASON.dump_json(Reason("debt", "low")).decode())
    assert "Your instructor reads that as low debt." in await ana.hears()


async def test_assignments(pages, ana, school):
    due = {"due": "2027-01-20T17:00", "zone": "Oslo"}
    assert "either" in await pages.submits("/assignments", 400, **due)
    assert "Ask for 1 to" in await pages.submits("/assignments", 400, cases="99999", **due)
    listed = await pages.submits("/assignments", cases="2", **due)
    assert "Explain 2 companies 0 of 1 done Due Wed 20 Jan 2027, 17:00 CET" in listed
    assert "Explain 2 companies" in await ana.hears()
    assert "Ana Not yet" in await pages.reads("/assignments/1")
    await school.wait(7 * 86_400)
    assert (await table(pages, "gradebook"))[0]["assignment 1: Explain 2 companies"] == "missed"
    assert "None yet" in await pages.submits("/assignments/1/withdraw")


async def test_everyday_actions(pages, ana, school, finance):
    await pages.submits("/class/announce", text="No lecture today.")
    assert "No lecture today." in await ana.hears()

    assert finance.join_code in await pages.reads("/class")
    assert finance.join_code not in await pages.submits("/class/replace-link")

    assert "Let them back in" in await pages.submits(f"/students/{ana.id}/remove")
    assert "You were removed" in await ana.hears()
    assert "Ana" not in await pages.reads("/students")
    assert (await table(pages, "gradebook"))[0]["status"] == "removed"
    await pages.submits(f"/students/{ana.id}/restore")
    assert "Ana" in await pages.reads("/students")

    await pages.submits("/class/archive")
    assert "is archived" in await pages.submits("/class/announce", 400, text="Hello?")
    await pages.submits("/class/reopen")
    async with school.hub.database.read() as session:
        assert not (await session.get_one(ClassRow, finance.id)).archived


async def test_odd_addresses_and_forms_get_a_page(pages, ana):
    for query in ("page=0", "page=²", "page=" + "9" * 5000, "show=x&sort=y&done=z", "self=1"):
        assert "Ana" in await pages.reads(f"/students?{query}")
    assert "Ana" in await pages.reads(f"/students/{ana.id}?before={'9' * 30}")
    for path in ("/students/999", "/desk/999", "/assignments/999"):
        assert (await pages.http.get(pages.home + path)).status == 404
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    garbled = await pages.http.post(f"{pages.home}/class/announce", data=b"\xff", headers=form)
    assert garbled.status == 400


async def test_two_unread_messages_on_the_web(pages, ana):
    await pages.submits("/desk/open")
    for text in "/next", "flibber flabber", "zzz qqq":
        await ana.says(text)
    listed = await pages.reads("/students")
    assert "May need you 1" in listed
    assert "Stuck" not in listed

    assert "The message before flibber flabber" in await pages.reads("/desk/1")
    assert "flibber flabber What does it mean?" in await pages.submits("/desk/1/earlier")
    assert "a card of its own already" in await pages.submits("/desk/1/earlier", 400)


async def test_one_case_is_counted_in_the_singular(pages, ana):
    for text in "/next", *["/hint"] * 4:
        await ana.says(text)
    await ana.presses("Add it")
    await ana.says("/accept")
    assert "1 case accepted" in await pages.reads()
