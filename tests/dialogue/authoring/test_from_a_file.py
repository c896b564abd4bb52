import pandas as pd

from storage.database.courses.library import courses_for
from tests.spreadsheets import as_csv, borrowers, good_or_bad, messy_csv, upload, workbook


async def courses_of(chat):
    async with chat.school.hub.database.read() as session:
        own = await courses_for(session, chat.id)
    return {c.name: (await chat.school.hub.subjects.get(c.version)).course for c in own}


async def test_every_choice_can_be_changed_before_the_course_is_made(prof):
    first = await upload(prof, "loan_book.csv", messy_csv(borrowers()))
    assert "90 cases. Students will explain “Rating”" in first
    assert "Name: it holds names or free text" in first
    assert "Year: it is the same for every case" in first

    await prof.presses("Class column")
    assert "explain “Region”: north" in await prof.presses("Region")
    await prof.presses("Start over")
    await prof.presses("Merge grades")
    assert "Give a class and its grades" in await prof.says("the good ones")
    await prof.presses("Back")
    assert "Nothing has changed" in await prof.says("this is a mess")
    assert "good (" in await prof.says("A and B are good; bad = c, d")
    await prof.presses("Columns")
    await prof.presses("Region: category")
    assert "Region: you said so" in await prof.presses("Set aside")
    await prof.says("word for a case")
    assert "90 companies." in await prof.says("Company")
    await prof.presses("Exam share")
    assert "10% are kept" in await prof.presses("10%")
    await prof.presses("Title")
    await prof.says("Credit")
    assert "earlier step" in await prof.presses("Make the course", on=first)
    assert await courses_of(prof) == {}

    ready = await prof.presses("Make the course")
    assert "81 companies for practice and 9 for the exam" in ready
    assert "Make a class" in ready.buttons
    course = (await courses_of(prof))["credit-2"]  # "credit" is a bundled course's name
    assert course.cases.attributes == ("Debt", "Income")
    assert course.cases.column("Debt").tolist() == borrowers().Debt.tolist()
    assert list(map(course.cases.label, course.cases.ids)) == list(good_or_bad(borrowers()).Rating)


async def test_what_is_unclear_is_asked_one_thing_at_a_time(prof):
    table = good_or_bad(borrowers()).assign(Debt=[f"{n % 7 + 1}.{n + 400}" for n in range(90)])
    table["Income"] = [str(round(income)) for income in table.Income]
    table.loc[5, "Rating"], table.loc[8, "Income"] = "goood", "ask Tom"

    asked = await upload(prof, "loans.csv", as_csv(table, sep=";"))
    assert "“goood” is the only one of its class" in asked
    assert "Make the course" not in asked.buttons
    assert "one and a half" in await prof.says("yes")
    assert "Row 10, column “Income”: “ask Tom” is not a number" in await prof.presses("1,5")
    assert "is not a number" in await prof.says("yes")
    await prof.presses("Treat such cells as missing")
    assert "Your course is ready." in await prof.says("yes")

    cases = (await courses_of(prof))["loans"].cases
    assert (cases.value("1", "Debt"), cases.value("9", "Income")) == (1400, None)
    assert cases.label("6") == "good"


async def test_points_become_classes_on_the_chosen_sheet(prof):
    marks = pd.DataFrame({"Hours": [n % 17 + 0.5 for n in range(80)], "Points": range(100, 20, -1)})
    await upload(prof, "book.xlsx", workbook(Loans=borrowers(), Marks=marks))
    await prof.presses("Sheet")
    await prof.presses("Marks")
    await prof.presses("Class column")
    assert "80 different values" in await prof.presses("Points")
    assert "all the classes at once" in await prof.says("fail = up to 49")
    assert "fail (29) and pass (51)" in await prof.says("fail = up to 49 and pass = 50 or more")


async def test_a_roster_and_a_tiny_table_are_recognised(prof):
    assert "/roster" in await upload(prof, "a.csv", b"Student ID,Name\n1,Ana\n2,Ben\n3,Cy\n")
    tiny = await upload(prof, "table (2).csv", b"size,class\n1,0\n5,0\n3,1\n9,1\n")
    assert (tiny.replies[-1].title, "/roster" in tiny) == ("Class", False)
    assert "under 50 practice cases" in tiny
    assert "under 50 practice cases" in await prof.says("make the course")
    assert "size ^ 2" in await prof.presses("Add a concept")
    await prof.presses("Argue as the expert")
    assert "of class " in await prof.says("size is over 0")


async def test_a_file_that_is_no_table_is_refused_and_the_next_is_read(prof):
    assert "not a table" in await upload(prof, "notes.pdf", b"%PDF-1.7 and so on")
    assert "Is that right?" in await upload(prof, "loans.csv", as_csv(borrowers()))
    assert "Nothing was changed" in await prof.says("cancel")
    assert await courses_of(prof) == {}


async def test_a_students_file_is_never_opened(school, monkeypatch):
    ana = await school.visitor()
    monkeypatch.delattr(type(school.hub), "read_file")
    assert "only read text" in await upload(ana, "loans.csv", as_csv(borrowers()))
    assert "not open to you" in await ana.says("/courses")
