"""How long open pages take to be live again, once a server listens. Nobody moves meanwhile."""

import asyncio
import signal
from collections.abc import Sequence
from time import perf_counter

from benchmarks import sites
from tests.support.browsing import POLL_SECONDS, Page, new_client
from tests.support.playing import open_tables, pages_of

from . import report
from .browsers import Browsers

# Long enough for every page to reach its longest backoff.
_DOWN_SECONDS = 20
_MOST_SECONDS = 30


class ImpatientPage(Page):
    """As the last release's scripts, which poll every two seconds however slow the site is."""

    longest_backoff = 20

    def after_asking(self, reached: bool, took: float) -> None:
        if self._ask_again:
            self.ask()
        elif reached and self.socket:
            self._rest()
        else:
            self._later(POLL_SECONDS, self.ask)

    def on_connecting(self, again: bool) -> None:
        if again:
            self._start(self.count_notices())
        self.catch_up()


async def restart(
    name: str, site: sites.Server, pages: Sequence[Page], real: Browsers | None = None
) -> None:
    if real:
        real.start_counting()
    await asyncio.to_thread(site.program.stop)
    await asyncio.sleep(_DOWN_SECONDS)
    await asyncio.to_thread(site.program.start)
    await _until_live(name, pages, real)
    if real:
        real.compare("Restart")


async def upgrade(stack: str) -> None:
    with sites.running(stack) as site:
        async with new_client() as client:
            tables = await open_tables(client, [site.url], site.people(300)[:-1], ImpatientPage)
            await restart("Restart, 50 tables with old scripts", site, pages_of(tables))
            await asyncio.gather(*(table.close() for table in tables))


async def take_over(one: sites.Server, other: sites.Server, pages: Sequence[Page]) -> None:
    for page in pages:
        page.other_site = one.url
    await asyncio.to_thread(other.program.stop, signal.SIGKILL)
    await asyncio.sleep(0.1)
    await _until_live("Taking over half of 100 tables", pages)
    # Polls that were sent before their sockets came back may yet be refused.
    for page in pages:
        await page.reach(page.version)


async def _until_live(name: str, pages: Sequence[Page], real: Browsers | None = None) -> None:
    began = perf_counter()
    while (dead := sum(not page.is_live for page in pages)) and perf_counter() - began < 90:
        await asyncio.sleep(0.1)
    if real:
        await real.until_live()
    text = f"{len(pages) - dead} of {len(pages)} live after, in s"
    report.line(name, text, perf_counter() - began, most=_MOST_SECONDS)
