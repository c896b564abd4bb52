import re

from playwright.async_api import expect

from storage.database.teaching import staff
from tests.browser import PATIENCE_MS


async def test_the_papers_section_5_1(phones, school, companies):
    classroom = await school.classroom(companies)
    ana = await phones.open(f"/start/{classroom.join_code}")
    await ana.page.get_by_label("Your name").fill("Ana Novak")
    await ana.presses("Join", expecting="")

    await ana.says("/case 120", expecting="Company 120: its credit score is BAD")
    await ana.says("bad because debt is high", expecting="Quality 0.64")
    picture = ana.page.get_by_alt_text("Company 120 and its counter-examples")
    await picture.scroll_into_view_if_needed()
    await expect(picture).to_have_js_property("naturalWidth", 720, timeout=PATIENCE_MS)
    more = "also net debt to ebitda is high and equity ratio is low"
    await ana.says(more, expecting="too specific")
    await ana.says("drop the debt one", expecting="Which one should I drop?")
    await ana.presses("Debt", expecting="It fits 81 companies that are BAD, but also 2 GOOD.")
    await ana.presses("Accept", expecting="Accepted at quality 0.97")
    await ana.presses("Next case", expecting="Why?")
    assert not await ana.scrolls_sideways()

    before = await ana.page.locator("#log .message").all_text_contents()
    await ana.page.reload()
    await ana.sees("Why?")
    assert await ana.page.locator("#log .message").all_text_contents() == before


async def test_a_bad_connection_markup_a_second_device_and_signing_out(phones):
    ana = await phones.open("/")
    await ana.presses("Skip to a case", expecting="Why?")

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await ana.page.route("**/chat/messages", lose_the_answer, times=2)
    name = "<img src=x>" + "a" * 50
    await ana.says(f"/name {name}", expecting=f"I'll call you {name}.")
    await ana.says("/link", expecting="A link works once")
    assert await ana.page.locator("#log .mine").count() == 3
    assert not await ana.scrolls_sideways()

    link = re.search(r"/start/link_\w+", await ana.page.locator(".reply").last.inner_text())
    laptop = await phones.open(link[0])
    await laptop.presses("Continue", expecting=f"Sign in as {name}?")
    await laptop.presses("Yes, that is me", expecting="Why?")
    await laptop.says("/name Ana", expecting="I'll call you Ana.")
    await ana.sees("I'll call you Ana.")

    await laptop.page.get_by_role("link", name="Account").click()
    await laptop.page.get_by_role("button", name="Sign out everywhere else").click()
    await expect(ana.page.get_by_text("You are signed out")).to_be_visible(timeout=PATIENCE_MS)


async def test_only_rebuts_own_links_can_be_tapped(phones, school, credit):
    classroom = await school.classroom(credit)
    async with school.hub.database.write() as session:
        code = staff.invitation_code(session, school.now, classroom.id)
    prof = await phones.open("/")
    await prof.sees("your level")
    dashboard = prof.page.get_by_role("link", name="Dashboard", exact=True)
    await expect(dashboard).to_be_hidden()
    await prof.says(f"/start {code}", expecting="Join link")

    links = prof.page.locator(".reply").last.get_by_role("link")
    join_link = school.hub.site.web_link(classroom.join_code)
    await prof.says("/joinlink", expecting="Students join")
    await expect(links).to_have_attribute("href", join_link)
    await prof.says("/link", expecting="To carry on")
    await expect(links).to_have_attribute("href", re.compile("/start/link_"))
    await prof.says("/dashboard", expecting="Your dashboard")
    assert not await prof.scrolls_sideways()
    async with prof.page.expect_popup() as opened:
        await links.tap()
    await expect(await opened.value).to_have_url(re.compile("/dashboard/sign-in/"))

    await prof.says(f"/announce Go to\n{join_link}\nnow", expecting="Go to")
    await expect(links).to_have_count(0)
    await expect(prof.page.locator(".mine a")).to_have_count(0)

    await dashboard.tap()
    await expect(prof.page.get_by_role("heading", name="Your classes")).to_be_visible()
