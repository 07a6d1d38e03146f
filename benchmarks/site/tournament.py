"""A round of 120, with 40 guests, starts beside a game on a fresh site with its limits."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from time import perf_counter
from typing import Any

import aiohttp

from benchmarks import sites
from tests.support.browsing import INBOX, Person, new_client
from tests.support.playing import Table, call

from . import classroom, report

_ENTRANTS, _GUESTS, _STEP_SECONDS = 120, 40, 180


class _Entrant:
    """A tournament's page. It refetches when its socket says so, and goes where it is sent."""

    def __init__(self, browser: aiohttp.ClientSession) -> None:
        self.browser, self._updates, self._socket = browser, "", ""

    async def enter(self, code: str, name: str) -> None:
        await self._get(f"/join/{code}/")
        token = next(c.value for c in self.browser.cookie_jar if c.key == "cluedo_csrf")
        form = {"name": name, "csrfmiddlewaretoken": token}
        async with self.browser.post(f"/join/{code}/", data=form, raise_for_status=True) as answer:
            found = dict(re.findall(r'data-(socket|updates)="([^"]*)"', await answer.text()))
        self._updates, self._socket = found["updates"].partition("?")[0], found["socket"]

    async def connect(self, site: str) -> aiohttp.ClientWebSocketResponse:
        return await self.browser.ws_connect(self._socket, origin=site)

    async def follow(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """Until it has the page of its game. As a real one does, it asks again if it is put off."""
        table = ""
        while not table:
            if await socket.receive_str() == INBOX:
                await self._get("/notices/unread/", htmx=True)
                continue
            while (answer := await self._get(self._updates, htmx=True)).status == 503:
                await asyncio.sleep(2)
            table = answer.headers.get("HX-Redirect", "")
        await socket.close()
        (await self._get(table)).raise_for_status()

    async def _get(self, path: str, *, htmx: bool = False) -> aiohttp.ClientResponse:
        async with self.browser.get(path, headers={"HX-Request": "true"} if htmx else {}) as answer:
            await answer.read()
        if answer.status != 503:
            answer.raise_for_status()
        return answer


async def measure(stack: str) -> None:
    with sites.running(stack, limits=True) as site:
        organiser, *people = site.people(1 + 6 + _ENTRANTS - _GUESTS)[:-1]
        async with AsyncExitStack() as opened, asyncio.timeout(5 * _STEP_SECONDS):
            client = await opened.enter_async_context(new_client())
            table = await Table.open(client, [site.url], people[:6], 0, turns=10_000)
            opened.push_async_callback(table.close)
            options = {"name": "Open", "edition": "classic", "turn_seconds": 3600}
            made = await call(client, site.url, organiser, "tournaments", options)
            path, refused = f"tournaments/{made['id']}", Counter[int]()

            async def beside_a_game(name: str, *work: Awaitable[Any]) -> None:
                began = perf_counter()
                slowest = await classroom.beside_a_game(work, table, refused)
                report.line(name, f"{perf_counter() - began:.1f} s; slowest move", slowest, most=1)

            async def start() -> None:
                began = perf_counter()
                await call(client, site.url, organiser, f"{path}/rounds", {})
                name = f"a round of {_ENTRANTS} starts"
                report.line(name, "seconds", perf_counter() - began, most=5)

            guests = [await _entrant(opened, site.url) for _ in range(_GUESTS)]
            await beside_a_game(
                f"{_GUESTS} guests enter at once",
                *(guest.enter(made["code"], f"Pupil {n}") for n, guest in enumerate(guests)),
            )
            members = [await _entrant(opened, site.url, person) for person in people[6:]]
            for member in members:
                await member.enter(made["code"], "")
            sockets = {each: await each.connect(site.url) for each in (*guests, *members)}
            following = (each.follow(socket) for each, socket in sockets.items())
            await beside_a_game(f"all {_ENTRANTS} reach their tables", start(), *following)
            ending = call(client, site.url, organiser, f"{path}/rounds/end", {})
            await beside_a_game("the round is ended, and scored", ending)
    statuses = ", ".join(f"{count} with {status}" for status, count in refused.items())
    report.line("tournament: refused", statuses, refused.total(), most=0)


async def _entrant(opened: AsyncExitStack, site: str, person: Person | None = None) -> _Entrant:
    browser = await opened.enter_async_context(classroom.browser(site))
    if person:
        browser.cookie_jar.update_cookies({"cluedo_session": person.session})
    return _Entrant(browser)
