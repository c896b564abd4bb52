"""A real browser at a phone's width, on a real server.

from tests.browser import phones  # noqa: F401

async def test_help(phones):
    ana = await phones.open("/")
    await ana.says("/help", expecting="/next")
"""

import shutil
from dataclasses import dataclass, field

import pytest
from playwright.async_api import Browser, Page, async_playwright, expect

from bot.runtime.hub import Hub
from bot.server import running

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 30_000


@dataclass
class Phone:
    page: Page

    async def says(self, text, *, expecting):
        await self.page.get_by_label("Message", exact=True).fill(text)
        await self.page.get_by_role("button", name="Send", exact=True).click()
        await self.sees(expecting)

    async def presses(self, label, *, expecting):
        await self.page.get_by_role("button", name=label, exact=True).last.click()
        await self.sees(expecting)

    async def sees(self, words):
        """Wait for the words in Rebut's newest reply."""
        await expect(self.page.locator(".reply").last).to_contain_text(words, timeout=PATIENCE_MS)

    async def scrolls_sideways(self):
        return await self.page.evaluate(
            "[...document.querySelectorAll('html, #scroller, .bubble')]"
            ".some(box => box.scrollWidth > box.clientWidth)"
        )


@dataclass
class Phones:
    browser: Browser
    hub: Hub
    faults: list[str] = field(default_factory=list)

    async def open(self, path, **options):
        """A new device, with cookies of its own. `options` are Playwright's, for its context."""
        phone = {"viewport": PHONE, "is_mobile": True, "has_touch": True} | options
        context = await self.browser.new_context(base_url=self.hub.site.url, **phone)
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_policy_breach)
        await page.goto(path)
        return Phone(page)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


@pytest.fixture
async def phones(hub):
    """Fails the test if a page's script threw, or broke the Content-Security-Policy."""
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        pytest.skip("no Chromium on PATH")
    async with running(hub), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        phones = Phones(browser, hub)
        yield phones
        await browser.close()
    assert phones.faults == []
