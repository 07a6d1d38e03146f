"""A few real browsers beside their likenesses, to check that the two treat a site alike."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from playwright import async_api as playwright

from tests.support import programs
from tests.support.browsing import TIMEOUT_SECONDS, Page

from . import report

# They draw on the server's own cores, and a larger page would take twice as much from it.
_PHONE: playwright.ViewportSize = {"width": 390, "height": 844}
_IS_LIVE = "() => live.isOpen() && !document.getElementById('connection').textContent"


class Browsers:
    """Each shows what one of these pages does, to the same person."""

    def __init__(self, likenesses: Sequence[Page]) -> None:
        self._likenesses = likenesses
        self._tabs: list[playwright.Page] = []
        self._counts, self._before = Counter[str](), Counter[str]()

    async def open(self, browser: playwright.Browser) -> None:
        for page in self._likenesses:
            context = await browser.new_context(
                viewport=_PHONE, service_workers="block", reduced_motion="reduce"
            )
            context.set_default_timeout(1000 * TIMEOUT_SECONDS)
            session = page.person.session
            await context.add_cookies(
                [{"name": "cluedo_session", "value": session, "url": page.site}]
            )
            tab = await context.new_page()
            tab.on("request", lambda r: self._counts.update(requests="/updates/" in r.url))
            tab.on("websocket", lambda _socket: self._counts.update(sockets=1))
            await tab.goto(page.site + page.path)
            self._tabs.append(tab)
            # The site asks for a routine fetch by a socket's age, so the two must be as old.
            await page.reconnect()
        await self.until_live()

    async def until_live(self) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            for tab in self._tabs:
                while not await tab.evaluate(_IS_LIVE):
                    await asyncio.sleep(0.1)

    def _so_far(self) -> Counter[str]:
        pages = sum((page.counts for page in self._likenesses), Counter[str]())
        return self._counts + Counter(
            {"their requests": pages["fetches"], "their sockets": pages["connections"]}
        )

    def start_counting(self) -> None:
        self._before = self._so_far()

    def compare(self, when: str) -> None:
        counts = self._so_far() - self._before
        real, like = ((counts[f"{w}requests"], counts[f"{w}sockets"]) for w in ("", "their "))
        text = "{} and {} against {} and {}".format(*real, *like)
        # Backoff has jitter, and a heartbeat or two may fall either side.
        fewer, more = sorted(sum(each) + len(self._tabs) for each in (real, like))
        report.line(f"{when}: browsers' fetches and sockets", text, more / fewer, most=1.5)


@asynccontextmanager
async def beside(pages: Sequence[Page]) -> AsyncIterator[Browsers]:
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(
            executable_path=programs.chromium(), args=programs.QUIET_CHROMIUM
        )
        browsers = Browsers(pages)
        await browsers.open(browser)
        yield browsers
        await browser.close()
