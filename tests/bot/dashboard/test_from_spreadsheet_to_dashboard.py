"""A messy spreadsheet becomes a course, a student argues in it, and the dashboard shows that."""

import re

from playwright.async_api import expect

from storage.database.teaching import staff
from tests.browser import PATIENCE_MS
from tests.spreadsheets import borrowers, chores_in_this_process, messy_csv, workbook  # noqa: F401
from tests.telegram.fixtures import real_pictures  # noqa: F401

MERGES = "A and B are good; C and D are bad"
FORMULA = "burden = debt / income"
TABS = ("Students", "Mastery", "Mistakes", "Desk", "Assignments", "Exam", "Class", "Overview")


def argument_about(opening):
    return "bad as its burden is high" if "is BAD" in opening else "good as its burden is low"


def link_in(text, start):
    return re.search(rf"{start}\w+", text)[0]


async def test_in_a_browser(phones, hub):
    async with hub.database.write() as session:
        code = staff.owner_code(session, hub.clock())
    prof = await phones.open(f"/start/{code}")
    await prof.presses("Continue", expecting="")
    await prof.says("/newcourse", expecting="Send me a spreadsheet")
    file = {"name": "loan book.csv", "mimeType": "text/csv", "buffer": messy_csv(borrowers())}
    async with prof.page.expect_file_chooser() as chooser:
        await prof.page.get_by_label("Send a file").click()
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

    ana = await phones.open(link_in(await prof.page.locator(".reply").last.inner_text(), "/start/"))
    await ana.page.get_by_label("Your name").fill("Ana Novak")
    await ana.presses("Join", expecting="")
    await ana.says("/next", expecting="Why?")
    argument = argument_about(await ana.page.locator(".reply").last.inner_text())
    await ana.says(argument, expecting="Quality 0.9")

    await prof.says("/dashboard", expecting="works once")
    link = link_in(await prof.page.locator(".reply").last.inner_text(), "/dashboard/sign-in/")
    phone = await phones.open(link)
    page = phone.page
    await page.get_by_role("button", name="Sign in").click()
    for tab in TABS:
        await page.get_by_role("link", name=tab, exact=True).click()
        await expect(page).to_have_title(f"{tab} · Lending")
        assert not await phone.scrolls_sideways(), tab
    await page.get_by_role("link", name="Ana Novak").click()
    await expect(page.locator("#path")).to_contain_text(argument)

    await page.get_by_role("link", name="Desk", exact=True).click()
    await page.get_by_role("button", name="Open the desk").click()
    await expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    await ana.says("/ask may I work in a pair?", expecting="instructor")
    await page.reload()
    await page.get_by_role("link", name="may I work in a pair?").click()
    await page.get_by_label("Your answer").fill("Yes, in twos.")
    await page.get_by_role("button", name="Send", exact=True).click()
    await ana.sees("Yes, in twos.")


async def test_on_telegram(telegram, browser, real_pictures):  # noqa: F811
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
    code = link_in((await prof.says("Lending")).text, "(?<=start=)")

    ana = telegram.user("Ana")
    assert "Loan book" in await ana.says(f"/start {code}")
    argument = argument_about((await ana.says("/next")).text)
    assert re.search(r"Quality 0\.9\d", (await ana.says(argument)).text)
    assert "Accepted" in await ana.presses("Accept")

    pages = await browser().signs_in(prof)
    assert re.search("Ana just now 1 argument", await pages.reads())
    assert argument in await pages.reads(f"/students/{await telegram.person_id(ana)}")
    assert "1 student: 1 at work" in await prof.says("/report")
    (attempts,) = (await prof.presses("Attempts")).documents
    assert attempts.name == "Lending-attempts.csv"
    assert argument in attempts.data.decode()


async def test_the_instructor_chat_gets_reports_and_no_sign_in_link(telegram, finance):
    prof = await telegram.instructor(finance)
    group = telegram.group("Staff")
    await telegram.link(group, finance, "desk")
    await telegram.student(finance)
    assert "1 student" in await prof.says("/report", to=group)
    (gradebook,) = (await prof.presses("Gradebook", on=group)).documents
    assert b"\nAna," in gradebook.data
    refusal = await prof.says("/dashboard", to=group)
    assert "private chat" in refusal
    assert "sign-in/" not in refusal
