import pandas as pd
import pytest
from sqlmodel import select

from dialogue.arguing.facts import CaseClosed
from storage.courses.archive import zip_course
from storage.database import people
from storage.database.tables import ClassRow, CourseVersion, File
from tests.spreadsheets import as_csv, borrowers, good_or_bad, upload
from tests.telegram.fixtures import telegram  # noqa: F401


@pytest.fixture
async def classroom(school, author, loans):
    classroom = await school.classroom(loans)
    async with school.hub.database.write() as session:
        await people.enrol(session, author.id, classroom.id, school.now, "instructor")
    return classroom


async def course_of(school, classroom):
    async with school.hub.database.read() as session:
        version = (await session.get_one(ClassRow, classroom.id)).course_version
    return (await school.hub.subjects.get(version)).course


async def stored_titles(school):
    async with school.hub.database.read() as session:
        return sorted(await session.exec(select(CourseVersion.title)))


def most_indebted(course):
    return str(course.practice.ids[course.practice.column("Debt").argmax()])


async def test_edits_reach_a_class_when_its_instructor_says_so(school, author, classroom, loans):
    ana, case = await school.student(classroom), most_indebted(loans)
    await author.presses("Dictionary")
    await author.presses("Debt")
    for button, answer in {
        "Rename": "borrowings",
        "Define": "All that is owed.",
        "Add synonyms": "arrears, tab",
        "Drop synonyms": "Tab",
    }.items():
        await author.presses(button)
        entry = await author.says(answer)
    assert "Also called: debt and arrears." in entry
    assert "not a target concept" in await author.presses("Not a concept")
    await author.presses("Course menu")
    await author.presses("Wording")
    await author.presses("Class: bad")
    assert "Another class" in await author.says("Good")
    assert "risky and good" in await author.says("risky, shaky")
    assert (await stored_titles(school)).count("Loans") == 2  # the class's, and the newest

    await ana.says(f"/case {case}")
    assert "high debt" in await ana.says("debt is high")
    assert "now has this version" in await author.presses("Update Finance 101")
    assert "RISKY because of high borrowings" in await ana.says("shaky because arrears are high")
    assert (await course_of(school, classroom)).spec.concepts == ("Income",)


async def test_an_update_tells_of_assignments_that_lose_a_concept(school, author, classroom):
    colleague = await school.instructor(classroom, "Colleague")
    await colleague.says("/timezone UTC")
    for concepts in ("debt", "debt and income", "income"):
        await colleague.says(f"/assign master {concepts} by tomorrow")
        await colleague.presses("Set it")
    for button in ("Dictionary", "Debt", "Not a concept"):
        await author.presses(button)
    updated, hopeless, shortened = (await author.presses("Update Finance 101")).replies
    assert "now has this version" in updated.text
    assert "Nobody can complete it" in hopeless.text
    assert "Students now need only income." in shortened.text


@pytest.mark.both_databases
@pytest.mark.parametrize("commands", [["/practice"], ["/practice", "/reveal"]])
async def test_an_update_ends_a_groups_round_at_once(telegram, author, classroom, commands):  # noqa: F811
    group, ana = await telegram.link(telegram.group(), classroom), telegram.user()
    for command in commands:
        await ana.says(command, to=group)
    *_, invitation = group.posts.values()
    await author.presses("Wording")
    await author.presses("Title")
    await author.says("Mortgages")
    await author.presses("Update Finance 101")
    assert "The course has been updated" in await group.hears()
    assert "This round is over" in invitation
    assert not invitation.buttons


async def test_a_new_table_keeps_records_whole_and_the_exam_unseen(
    school, author, classroom, loans
):
    ana, case = await school.student(classroom), most_indebted(loans)
    await ana.says(f"/case {case}")
    await ana.says("debt is high")
    await ana.says("/accept")
    rules = (await ana.says("/rules")).text.partition(", then")[0]
    records = await ana.facts(CaseClosed)

    bo = await school.student(classroom, "Bo")
    await bo.says("/exam")
    await bo.presses("Final exam")
    question = (await bo.presses("Start")).replies[-1].title

    table = pd.concat([borrowers(), borrowers(30, seed=1)]).sample(frac=1, random_state=0)
    await author.presses("New table")
    assert "120 cases" in await upload(author, "spring.csv", as_csv(good_or_bad(table)))
    unfit = await author.says("poor = bad")
    assert "none of the course's classes" in unfit
    assert "Use this table" not in unfit.buttons
    await author.presses("Start over")
    replaced = await author.presses("Use this table")
    assert "90 known, 30 new, 0 gone" in replaced
    assert "Still on an earlier version: Finance 101" in replaced
    await author.presses("Update Finance 101")

    course = await course_of(school, classroom)
    assert len(course.cases) == 120
    assert loans.exam.rows.keys() < course.exam.rows.keys()
    assert loans.practice.rows.keys() < course.practice.rows.keys()
    assert all(
        course.cases.value(c, "Debt") == loans.cases.value(c, "Debt") for c in loans.cases.ids
    )
    assert await ana.facts(CaseClosed) == records
    assert question in await bo.says("/exam")
    assert rules in await ana.says("/rules")
    assert "kept for the exam" in await ana.says(f"/case {loans.exam.ids[0]}")


async def test_a_new_table_is_merged_as_the_first_was(prof):
    points = borrowers().assign(Rating=lambda t: (100 * t.Income / (t.Income + t.Debt)).round())
    await upload(prof, "loans.csv", as_csv(points))
    await prof.presses("Class column")
    await prof.presses("Rating")
    await prof.presses("Merge grades")
    await prof.says("bad = up to 49; good = 50 or more")
    await prof.presses("Make the course")
    await prof.presses("New table")
    assert "no column “Debt”" in await upload(prof, "a.csv", as_csv(points.drop(columns="Debt")))
    assert "80 cases. Students will explain “Rating”: bad" in await upload(
        prof, "b.csv", as_csv(points[10:])
    )


@pytest.mark.parametrize("first", ["misspelt", "grades", "points"])
async def test_a_new_table_may_need_none_of_the_merges_of_the_first(prof, first):
    clean = good_or_bad(borrowers())
    ratings, answer = {
        "misspelt": (["goood", *clean.Rating[1:]], "yes"),
        "grades": (borrowers().Rating, "good = A, B; bad = C, D"),
        "points": (clean.Rating.map({"good": 80, "bad": 20}), "bad = ..49; good = 50.."),
    }[first]
    old = as_csv(clean.assign(Rating=ratings))
    await upload(prof, "loans.csv", old)
    await prof.says(answer)
    await prof.presses("Make the course")
    for table in (as_csv(clean), old):
        await prof.presses("New table")
        assert "Use this table" in (await upload(prof, "again.csv", table)).buttons
        assert "90 known, 0 new, 0 gone" in await prof.presses("Use this table")


async def test_courses_of_one_title_are_numbered(author, loans):
    await upload(author, "again.zip", zip_course(loans))
    assert (await author.says("/courses")).buttons[:2] == ["Loans", "Loans (2)"]


async def test_the_uploaded_file_is_not_kept(school, author):
    async with school.hub.database.read() as session:
        assert not (await session.exec(select(File))).all()


async def test_a_removed_course_goes_on_in_its_class(school, author, classroom, loans):
    ana = await school.student(classroom)
    assert "Students in Finance 101 carry on" in await author.presses("Remove")
    assert "“Loans” is removed." in await author.says("yes")
    assert "You have made none yet." in await author.says("/courses")
    await ana.says(f"/case {most_indebted(loans)}")
    assert "Quality" in await ana.says("debt is high")


async def test_a_course_is_its_authors_alone_until_it_is_sent_on(school, author):
    menu = await author.presses("Course menu", on=await author.presses("Dictionary"))
    other = await school.instructor(name="Other")
    assert "Loans" not in (await other.says("/courses")).buttons
    assert "no such course" in await other.presses("Download", on=menu)

    await author.presses("Remove")
    file = (await author.says("download")).replies[-1].attachment
    assert "is removed" not in await author.says("ok")
    data = await school.hub.read_file(file)
    await author.presses("Remove")
    await author.presses("Yes, remove it")
    assert "Loans" not in await stored_titles(school)
    assert "63 cases for practice and 27 for the exam" in await upload(other, file.name, data)


async def test_editing_a_bundled_course_copies_it(school, prof, credit):
    await prof.says("/courses")
    assert "Remove" not in (await prof.presses("Credit (bundled)")).buttons
    assert "How would you define" not in await prof.says("x = debt / equity")
    assert "This copy is yours to edit." in await prof.presses("Edit a copy")
    await prof.presses("Wording")
    await prof.presses("Title")
    await prof.says("My companies")
    assert "My companies" in (await prof.says("/courses")).buttons
    assert credit.spec.title in await prof.presses("Credit (bundled)")
