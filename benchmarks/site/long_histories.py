"""A table at play while one person's 2,000 games are exported, and while ratings are rebuilt."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from time import perf_counter

import aiohttp

from benchmarks import sites
from tests.support.browsing import Person, new_client
from tests.support.playing import Table, Timing

from . import report, staff

_EXPORTED, _RATED = 2000, 14_000
_EVERY_SECONDS = 0.1
_UNREAD_SECONDS = 30
_DOWNLOAD_TIMEOUT = aiohttp.ClientTimeout(total=600)

_FIRST_AND_LAST = """
from games.models import Result
games = Result.objects.values_list("seat__game", flat=True)
print(games.first(), games.last())
"""
_UNTIL_REBUILT = """
import time
from games.models.ratings import RatingsRebuild
while RatingsRebuild.objects.exists():
    time.sleep(0.2)
"""


async def export(stack: str) -> None:
    with sites.running(stack) as site:
        people = site.people(12)
        async with new_client() as client:
            table = await Table.open(client, [site.url], people[:6], 0)
            while not table.over:
                await table.act()
            await table.close()
            site.settle()
            site.run("benchmarks.filling", str(_EXPORTED - 1), "--copies-of", table.pages[0].game)
            site.settle()
            # Unread, it would pile up in the server unless the server waited for the client.
            for seed, (name, unread) in enumerate(
                (("export", 0), ("slow export", _UNREAD_SECONDS))
            ):
                table = await Table.open(client, [site.url], people[6:12], seed, turns=10_000)
                before, began = site.process.memory_info().rss, perf_counter()
                memory = [before]
                watching = asyncio.create_task(_watch_memory(site, memory))
                download = asyncio.create_task(_download(client, site.url, people[0], unread))
                timings = await _play_during(table, download)
                seconds, body = perf_counter() - began, download.result()
                watching.cancel()
                await table.close()
                if len(json.loads(body)["games"]) != _EXPORTED:
                    raise RuntimeError("The export lacks some games.")
                size, more = f"{len(body) / 1e6:.0f} MB in {seconds:.0f} s", max(memory) - before
                report.line(f"2,000 games, {name}: MB more", size, more / 1e6, most=50)
                report.line(f"2,000 games, {name}: another table", _latency(timings))


async def _download(client: aiohttp.ClientSession, site: str, who: Person, unread: int) -> bytes:
    headers = {"Authorization": f"Bearer {who.token}", "Accept-Encoding": "identity"}
    async with client.get(
        f"{site}/api/v1/me/export", headers=headers, timeout=_DOWNLOAD_TIMEOUT
    ) as answer:
        answer.raise_for_status()
        await asyncio.sleep(unread)
        return await answer.read()


async def _watch_memory(site: sites.Server, samples: list[int]) -> None:
    while True:
        samples.append(site.process.memory_info().rss)
        await asyncio.sleep(0.05)


async def voiding(stack: str) -> None:
    with sites.running(stack) as site:
        *people, moderator = site.people(6)
        site.run("benchmarks.filling", str(_RATED), "--rated")
        oldest, newest = _shell(site, _FIRST_AND_LAST).split()
        site.settle()
        async with new_client() as client:

            async def moderate(game: str, action: str) -> None:
                await staff.act_on_game(client, site.url, moderator, game, action)
                await asyncio.to_thread(_shell, site, _UNTIL_REBUILT)

            # The games are copies, so the first rebuild has every row to put right.
            cases: dict[str, Callable[[], Awaitable[object]]] = {
                "rebuild_ratings": lambda: asyncio.to_thread(site.run, "django", "rebuild_ratings"),
                "void the newest": lambda: moderate(newest, "void"),
                "void the oldest": lambda: moderate(oldest, "void"),
                "restore the oldest": lambda: moderate(oldest, "restore"),
            }
            for seed, (name, work) in enumerate(cases.items()):
                table = await Table.open(client, [site.url], people, seed, turns=10_000)
                began = perf_counter()
                timings = await _play_during(table, work())
                text = f"{_latency(timings)}; took {perf_counter() - began:.0f} s"
                longest = 1000 * max(timing.seconds for timing in timings)
                report.line(f"14,000 rated, {name}: worst ms", text, longest, most=250)
                await table.close()


def _shell(site: sites.Server, code: str) -> str:
    return site.run("django", "shell", "--no-imports", "-c", code)


async def _play_during(table: Table, work: Awaitable[object]) -> list[Timing]:
    timings, working = [], asyncio.ensure_future(work)
    while not working.done():
        timings.append(await table.act())
        await asyncio.sleep(_EVERY_SECONDS)
    await working
    return timings


def _latency(timings: list[Timing]) -> str:
    return ", ".join(f"p{n} {report.milliseconds(timings, n):.0f}" for n in (50, 95)) + " ms"
