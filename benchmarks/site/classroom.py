"""A class of forty does each thing at once, on a fresh site with its limits, beside a game."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack
from random import Random
from time import perf_counter

import aiohttp

from benchmarks import sites
from tests.support.browsing import new_client
from tests.support.playing import Table

from . import report

_PUPILS, _ENTRIES, _MOVE_EVERY_SECONDS = 40, 3, 0.25
_REQUEST_SECONDS, _STEP_SECONDS = 30, 180
_PLAYERS = ("Ann", "Bo", "Cy")
# The ids of the classic box's suspects, weapons and rooms.
_KINDS = [[f"c{n}" for n in span] for span in (range(6), range(6, 12), range(12, 21))]
_RETRY = re.compile(r'data-retry="(\d+)"')


class _Pupil:
    """A browser of their own, which asks again when a page says that it is waiting."""

    def __init__(self, browser: aiohttp.ClientSession, seed: int) -> None:
        self._browser, self._chance, self._notebook = browser, Random(seed), ""
        envelope = [self._chance.choice(kind) for kind in _KINDS]
        deck = [card for kind in _KINDS for card in kind if card not in envelope]
        self._chance.shuffle(deck)
        self._hands = [deck[seat :: len(_PLAYERS)] for seat in range(len(_PLAYERS))]

    async def daily(self) -> None:
        await self._open("/daily/", "The clues")

    async def another(self) -> None:
        await self._open("/daily/another/", "The clues", {"level": "hard"})

    async def learn(self) -> None:
        await self._open("/learn/", 'id="coach"', {})

    async def start_notebook(self) -> None:
        form: dict[str, object] = {"box": "british", "players": ", ".join(_PLAYERS)}
        cards = await self._open("/notebook/new/", 'name="hand"', form)
        form = {"me": "p0", "help": "solver", "hand": self._hands[0]}
        for seat, name in enumerate(_PLAYERS):
            form |= {f"seat_p{seat}": seat, f"name_p{seat}": name}
        self._notebook = await self._open(cards, 'id="entry"', form)

    async def enter(self) -> None:
        """A suggestion of Bo's, and its true answer."""
        if not self._notebook:
            await self.start_notebook()
        named = [self._chance.choice(kind) for kind in _KINDS]
        form: dict[str, object] = {f"card{n}": card for n, card in enumerate(named)}
        form |= {"id": f"e{self._chance.getrandbits(32)}", "player": "p1", "shower": "nobody"}
        if mine := set(named) & set(self._hands[0]):
            form |= {"shower": "p0", "seen": named.index(min(mine))}
        if set(named) & set(self._hands[2]):
            form |= {"shower": "p2", "seen": ""}
        await self._open(self._notebook, "accuse yet|You can accuse", form)

    async def _open(self, path: str, wanted: str, form: Mapping[str, object] | None = None) -> str:
        """Give the address at which the wanted words were found."""
        token = {c.value for c in self._browser.cookie_jar if c.key == "cluedo_csrf"}
        headers = {"X-CSRFToken": token.pop() if token else ""}
        while True:
            method = "GET" if form is None else "POST"
            async with self._browser.request(method, path, data=form, headers=headers) as answer:
                answer.raise_for_status()
                path, page, form = answer.url.path, await answer.text(), None
            retry = _RETRY.search(page)
            if not (seconds := answer.headers.get("Refresh") or (retry and retry[1])):
                break
            await asyncio.sleep(int(seconds))
        if not re.search(wanted, page):
            raise RuntimeError(f"{path} does not say {wanted}")
        return path


_Step = Callable[[_Pupil], Awaitable[None]]
_STEPS: list[tuple[str, _Step]] = [
    ("the daily case", _Pupil.daily),
    ("another one", _Pupil.another),
    ("another one again", _Pupil.another),
    ("a new notebook", _Pupil.start_notebook),
    *((f"notebook entry {n + 1}", _Pupil.enter) for n in range(_ENTRIES)),
    ("the first case", _Pupil.learn),
]


async def measure(stack: str) -> None:
    with sites.running(stack, limits=True) as site:
        people = site.people(6)[:-1]
        async with AsyncExitStack() as opened:
            client = await opened.enter_async_context(new_client())
            async with asyncio.timeout(_STEP_SECONDS):
                table = await Table.open(client, [site.url], people, 0, turns=10_000)
            opened.push_async_callback(table.close)
            browsers = [await opened.enter_async_context(browser(site.url)) for _ in range(_PUPILS)]
            pupils = [_Pupil(each, seed) for seed, each in enumerate(browsers)]
            refused: Counter[int] = Counter()
            for name, step in _STEPS:
                began, worked = perf_counter(), site.seconds_worked()
                async with asyncio.timeout(_STEP_SECONDS):
                    slowest = await beside_a_game(map(step, pupils), table, refused)
                spent = (
                    f"{perf_counter() - began:.1f} s, {site.seconds_worked() - worked:.1f} of CPU"
                )
                report.line(f"{_PUPILS} at once: {name}", f"{spent}; slowest move", slowest, most=1)
    statuses = ", ".join(f"{count} with {status}" for status, count in refused.items())
    report.line(f"{_PUPILS} at once: refused", statuses, refused.total(), most=0)


def browser(site: str) -> aiohttp.ClientSession:
    # Without `unsafe`, a jar takes no cookie from a bare IP address.
    jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(_REQUEST_SECONDS)
    return aiohttp.ClientSession(site, cookie_jar=jar, timeout=timeout)


async def beside_a_game(
    work: Iterable[Awaitable[object]], table: Table, refused: Counter[int]
) -> float:
    """Count refusals by their status, and give the seconds of the slowest move meanwhile."""

    async def attempt(job: Awaitable[object]) -> None:
        try:
            await job
        except aiohttp.ClientResponseError as error:
            refused[error.status] += 1

    crowd, slowest = asyncio.gather(*map(attempt, work)), 0.0
    while not crowd.done():
        await asyncio.wait([crowd], timeout=_MOVE_EVERY_SECONDS)
        slowest = max(slowest, (await table.act()).seconds)
    await crowd
    return slowest
