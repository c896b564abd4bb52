"""The school's clock starts on Friday 15 January 2027, at 09:00 in Oslo."""

import pytest

from dialogue.arguing.facts import CaseOpened
from dialogue.learning.facts import ConceptMastered
from dialogue.teaching.goals import Goal, read_deadline
from dialogue.times import ClassZone
from dialogue.wording import Wording
from reasoning.errors import InputError
from storage.database.tables import RecordRow
from storage.database.teaching import assignments

HOUR = 3600
OSLO, NOW = ClassZone(name="Europe/Oslo"), 1_800_000_000


@pytest.fixture
async def subject(hub, finance):
    return await hub.subjects.get(finance.course_version)


@pytest.fixture
def explains(subject):
    async def explain(student, command="/next"):
        await student.says(command)
        best = subject.casebook.best((await student.facts(CaseOpened))[-1].case)
        await student.says(Wording(subject.course).reasons(best.reasons))
        return await student.says("/accept")

    return explain


async def assign(prof, order):
    await prof.says("/timezone oslo")
    assert "Set this" in await prof.says(f"/assign {order}")
    assert "It is set" in await prof.says("yes")


@pytest.mark.both_databases
async def test_cases_by_a_date(school, prof, finance, subject, explains):
    ana, ben = await school.student(finance), await school.student(finance, "Ben")
    first, second, third, fourth = (f"/case {case}" for case in list(subject.survey.best)[:4])
    await explains(ana, first)
    await school.wait(1)
    assert "time zone" in await prof.says("/assign 2 cases by Monday")
    await assign(prof, "2 companies by Monday")
    assert "Explain 2 companies\nDue Mon 18 Jan 2027, 23:59 CET" in await ana.hears()
    await ben.hears()

    await explains(ana, first)
    await ana.says(second)
    await ana.presses("I don't know")
    await explains(ana, second)
    await ana.says(f"/case {list(subject.survey.best)[4]}")
    await ana.says("debt is over 999 billion")
    await ana.says("/accept")
    await explains(ana, third)
    assert "1 of 2" in await ana.says("/assignments")
    assert "Assignment complete" in await explains(ana, fourth)
    newcomer = await school.visitor("Cy")
    assert "Explain 2 companies" in await newcomer.says(f"/start {finance.join_code}")

    await school.wait(62 * HOUR)
    assert not (await ben.hears()).text
    await school.wait(HOUR)
    assert "due soon" in await ben.hears()
    assert not (await ana.hears()).text
    await school.wait(24 * HOUR)
    assert "Explain 2 companies: 1 of 3 done." in await prof.hears()

    await explains(ben, first)
    assert "after the deadline" in await explains(ben, second)
    assert "1 of 3 done, and 1 late." in await prof.says("/assignments")


@pytest.mark.both_databases
async def test_mastery_counts_whenever_it_was_earned(school, hub, prof, finance, subject):
    ana, ben = await school.student(finance), await school.student(finance, "Ben")
    one, other = subject.syllabus.concepts[:2]
    async with hub.database.write() as session:
        session.add_all(
            RecordRow(
                classroom_id=finance.id,
                person_id=student.id,
                course_version=finance.course_version,
                kind=ConceptMastered.stored_as,
                data={"concept": concept},
                at=0,
            )
            for student, concept in ((ana, one), (ana, other), (ben, one), (ben, one))
        )
    name = Wording(subject.course).name
    await assign(prof, f"master {name(one).upper()} and {name(other)} by 3 May 17:00")
    assert "✓ Done" in await ana.hears()
    assert f"1 of 2\nStill to master: {name(other)}" in await ben.hears()
    assert "1 of 2 done" in await prof.says("/assignments")


async def test_mastering_in_the_chat_completes_it(school, prof, finance, subject, explains):
    concept = subject.syllabus.concepts[subject.syllabus.needs.sum(axis=0).argmax()]
    await assign(prof, f"master {Wording(subject.course).name(concept)} by tomorrow")
    ana = await school.student(finance)
    cases = (case for case in subject.survey.best if concept in subject.syllabus.best(case))
    while ConceptMastered(concept=concept) not in await ana.facts(ConceptMastered):
        answer = await explains(ana, f"/case {next(cases)}")
    assert "Assignment complete" in answer


async def test_a_concept_that_the_course_dropped_is_not_asked_for(school, hub, finance, subject):
    ana = await school.student(finance)
    goal = Goal(concepts=("dropped", subject.syllabus.concepts[0]), due_at=NOW + HOUR)
    async with hub.database.write() as session:
        await assignments.add(session, finance.id, goal, NOW)
    assert "0 of 1" in await ana.says("/assignments")


async def test_a_withdrawn_assignment_reminds_nobody(school, prof, finance):
    ana = await school.student(finance)
    await assign(prof, "master everything by tomorrow")
    await prof.says("/assignments")
    await prof.presses("Withdraw 1")
    await prof.presses("Yes, withdraw")
    assert "withdrawn" in await ana.hears()
    await school.wait(48 * HOUR)
    assert (await ana.says("/assignments")).text == "You have no assignments here."


async def test_what_cannot_be_set_is_explained(prof):
    await prof.says("/timezone Oslo")
    for order, cause in {
        "": "like this",
        "0 cases by Monday": "Ask for 1 to",
        "9999 cases by Monday": "Ask for 1 to",
        "master juggling by Monday": "Which concept is “juggling”",
        "3 cases by 03/05": "can't read",
    }.items():
        assert cause in await prof.says(f"/assign {order}")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Friday", "Fri 15 Jan 2027, 23:59 CET"),
        ("fri 8am", "Fri 22 Jan 2027, 08:00 CET"),
        ("next Monday", "Mon 18 Jan 2027, 23:59 CET"),
        ("tomorrow at 17:30", "Sat 16 Jan 2027, 17:30 CET"),
        ("May 3rd", "Mon 3 May 2027, 23:59 CEST"),
        ("3 May 2027 9am", "Mon 3 May 2027, 09:00 CEST"),
        ("2027-02-01", "Mon 1 Feb 2027, 23:59 CET"),
    ],
)
def test_deadlines_are_in_the_classs_time(typed, shown):
    assert OSLO.show(read_deadline(typed, OSLO, NOW)) == shown


@pytest.mark.parametrize("typed", ["today 8am", "14 January", "2026-12-01", "30 February"])
def test_a_day_that_is_past_or_does_not_exist_is_refused(typed):
    with pytest.raises(InputError):
        read_deadline(typed, OSLO, NOW)
