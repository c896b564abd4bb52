import pytest

from dialogue.arguing.facts import ArgumentSent
from reasoning.errors import InputError
from storage.database import files, people
from storage.rosters import read_roster
from storage.sheets import parse_sheet

ROSTER = "Student number,Name\n0063001,Ana Novák\n0063002,Ben Okafor\n0063003,Cy Li\n"


async def upload(chat, text=ROSTER, caption="/roster"):
    async with chat.school.hub.database.write() as session:
        file = files.keep_file(session, "list.csv", text.encode(), chat.id, chat.school.now)
    return await chat.says(caption, attachment=file)


async def names(hub, classroom):
    async with hub.database.read() as session:
        return sorted((await people.student_names(session, classroom.id)).values())


async def test_students_are_asked_and_never_held_up(school, hub, prof, finance):
    early = await school.student(finance, "Ben")
    assert "No roster yet" in await prof.says("/roster")
    assert "needs the columns" in await upload(prof, "a,b\nx,1\ny,2\n", caption="")
    assert "3 students on the roster" in await upload(prof, caption="")
    assert "/number" in await early.hears()
    assert "found you" in await early.says("/number 63 002")

    ana = await school.visitor("kitten99")
    assert "/number" in await ana.says(f"/start {finance.join_code}")
    assert "Why?" in await ana.says("/next")
    await ana.says("debt is high")
    assert len(await ana.facts(ArgumentSent)) == 1
    assert "found you" in await ana.says("/number 0063001 novak")
    assert "already" in await ana.says("/number 0063003 Li")
    assert await names(hub, finance) == ["Ana Novák", "Ben Okafor"]
    assert "Yet to give their number (1): Cy Li" in await prof.says("/roster")


async def test_guessing_learns_nothing_and_soon_ends(school, prof, finance):
    await upload(prof)
    await (await school.student(finance, "Ben")).says("/number 63002")
    eve = await school.student(finance, "Eve")
    guesses = ("63002 Okafor", "63001", "63001 Smith", "99999 Novak", "63001 A")
    (answer,) = {(await eve.says(f"/number {guess}")).text for guess in guesses}
    assert "can't match" in answer
    assert "enough tries" in await eve.says("/number 63001 Novak")
    await school.wait(24 * 3600 + 1)
    assert "can't match" in await eve.says("/number 1")


async def test_the_instructor_corrects_a_wrong_claim(school, hub, prof, finance):
    await upload(prof)
    eve, _ = await school.student(finance, "Eve"), await school.student(finance, "Annie")
    await eve.says("/number 63001 Novak")
    assert "Name in the chat: Eve" in await prof.says("/students novak")
    await prof.says("/students Annie")
    await prof.presses("Set number")
    assert "no number “7”" in await prof.says("7")
    assert "Ana Novák" in await prof.says("63001")
    assert "/number" in await eve.hears()

    await upload(prof, "id,name\n63001,Ana Kos\n63009,Di Ray\n")
    assert await names(hub, finance) == ["Ana Kos", "Eve"]
    await prof.presses("Clear number")
    assert await names(hub, finance) == ["Annie", "Eve"]


async def test_a_removed_students_number_stays_taken(school, prof, finance):
    await upload(prof)
    await (await school.student(finance, "Ben")).says("/number 63002")
    await prof.says("/students")
    await prof.presses("Remove")
    again = await school.student(finance, "Ben O")
    assert "can't match" in await again.says("/number 63002")


@pytest.mark.parametrize(
    "text",
    [
        "Finance 101\n\nFirst name;Surname;ID number;Email\nAna;Novák;017;a@x\n\nBen;Li;A-2;b@x\n",
        "Student\tID\tSIS User ID\nAna Novák\t901\t017\nBen  Li\t902\tA-2\n",
        "NAME,SURNAME,STUDENT_ID\nAna,Novák,017\nBen,Li,A-2\nBen,Li,A-2\n",
    ],
)
def test_class_lists_as_they_are_exported(text):
    entries = read_roster(parse_sheet(text.encode("utf-8-sig"), "list.csv"))
    assert [(e.number, e.name) for e in entries] == [("017", "Ana Novák"), ("A-2", "Ben Li")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("17,Ana\n017,Ben", "Row 3 gives the number 017 to a second student"),
        ("17,Ana\n,Ben\n19,Cy", "Row 3 has no student number"),
        ("17,Ana\n#N/A,Ben\n19,Cy", "Row 3 has no student number"),
        ("6.32E+11,Ana\n18,Ben", "Row 2's number was rounded"),
    ],
)
def test_a_faulty_list_names_its_row(rows, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(parse_sheet(f"id,name\n{rows}\n".encode(), "list.csv"))
