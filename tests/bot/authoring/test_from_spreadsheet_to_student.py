"""A messy spreadsheet becomes a course, and a student argues in it."""

import re

from playwright.async_api import expect
from sqlmodel import select

from storage.database.tables import PersonRow
from tests.browser import PATIENCE_MS, phones  # noqa: F401
from tests.spreadsheets import borrowers, messy_csv, workbook
from tests.telegram.fixtures import real_pictures, telegram  # noqa: F401

MERGES = "A and B are good; C and D are bad"
FORMULA = "burden = debt / income"


def argument_about(opening):
    return "bad as its burden is high" if "is BAD" in opening else "good as its burden is low"


async def test_on_telegram(telegram, real_pictures):  # noqa: F811
    prof = await telegram.instructor()
    assert "Is that right?" in await prof.uploads("loan book.xlsx", workbook(Loans=borrowers()))
    assert "Is that right?" in await prof.uploads("loan book.csv", messy_csv(borrowers()))
    await prof.presses("Merge grades")
    await prof.says(MERGES)
    assert "Your course is ready." in await prof.presses("Make the course")
    await prof.says(FORMULA)
    assert (await prof.presses("Define it later")).photos[0].startswith(b"\x89PNG")
    await prof.presses("Course menu")
    assert (await prof.presses("Download")).documents[0].name == "loan-book.zip"
    await prof.presses("Make a class")
    code = re.search(r"start=(\w+)", (await prof.says("Lending")).text)[1]

    ana = telegram.user("Ana")
    assert "Loan book" in await ana.says(f"/start {code}")
    opening = await ana.says("/next")
    assert re.search(r"Quality 0\.9\d", (await ana.says(argument_about(opening))).text)
    assert "Accepted" in await ana.presses("Accept")


async def test_in_a_browser(phones, hub):  # noqa: F811
    prof = await phones.open("/")
    await prof.says("/name Prof", expecting="Prof")
    async with hub.database.write() as session:
        (await session.exec(select(PersonRow))).one().role = "instructor"
    await prof.says("/newcourse", expecting="Send me a spreadsheet")
    async with prof.page.expect_file_chooser() as chooser:
        await prof.page.get_by_label("Send a file").click()
    file = {"name": "loan book.csv", "mimeType": "text/csv", "buffer": messy_csv(borrowers())}
    await (await chooser.value).set_files(file)
    await prof.sees("Is that right?")
    await prof.presses("Merge grades", expecting="Tell me all the classes")
    await prof.says(MERGES, expecting="good (")
    await prof.presses("Make the course", expecting="Your course is ready.")
    await prof.says(FORMULA, expecting="How would you define")
    await prof.says("Years of income owed.", expecting="the accuracy of my rules")
    figure = prof.page.get_by_alt_text("Cross-validated accuracy")
    await figure.scroll_into_view_if_needed()
    await expect(figure).to_have_js_property("naturalWidth", 720, timeout=PATIENCE_MS)
    assert not await prof.scrolls_sideways()
    await prof.presses("Course menu", expecting="Concepts:")
    await prof.presses("Make a class", expecting="What is the class called?")
    await prof.says("Lending", expecting="/start/")
    link = re.search(r"/start/\w+", await prof.page.locator(".reply").last.inner_text())[0]

    ana = await phones.open(link)
    await ana.page.get_by_label("Your name").fill("Ana")
    await ana.presses("Join", expecting="")
    await ana.says("/next", expecting="Why?")
    opening = await ana.page.locator(".reply").last.inner_text()
    await ana.says(argument_about(opening), expecting="Quality 0.9")
