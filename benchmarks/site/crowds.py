"""One process with 2,000 idle sockets."""

import asyncio
from collections.abc import Sequence

import aiohttp

from benchmarks import sites
from benchmarks.baseline import in_turns
from tests.support.browsing import Person, new_client
from tests.support.playing import Table, Timing, call

from . import report

_IDLE, _IDLE_TABLES = 2000, 50


async def idle_sockets(stack: str) -> None:
    with sites.running(stack) as crowded, sites.running(stack) as empty:
        both = [(site, site.people(6 * _IDLE_TABLES)) for site in (crowded, empty)]
        async with new_client() as client:
            await _games(client, both, range(2))
            listening, size = await _fill(client, *both[0])
            ours, base = await _games(client, both, range(4))
            lost = sum(task.done() for task in listening)
            for task in listening:
                task.cancel()
            await asyncio.gather(*listening, return_exceptions=True)
    report.line("2,000 idle sockets: KB each", f"{lost} dropped", size / 1000, most=60)
    for which in (50, 95):
        times = report.milliseconds(ours, which), report.milliseconds(base, which)
        report.ratio(f"2,000 idle sockets: latency, p{which}", *times, "ms", most=1.3)


async def _games(
    client: aiohttp.ClientSession, both: Sequence[tuple[sites.Server, list[Person]]], seeds: range
) -> tuple[list[Timing], list[Timing]]:
    timings: tuple[list[Timing], list[Timing]] = [], []
    for seed in seeds:
        tables = [await Table.open(client, [site.url], people[:6], seed) for site, people in both]
        for all_so_far, more in zip(timings, await in_turns(tables), strict=True):
            all_so_far += more
        for table, (site, _people) in zip(tables, both, strict=True):
            await table.close()
            await asyncio.to_thread(site.settle)
    return timings


async def _fill(
    client: aiohttp.ClientSession, site: sites.Server, people: list[Person]
) -> tuple[list[asyncio.Task[None]], float]:
    """Game sockets that have each heard a move, and so remember a screen. Give their bytes each."""

    async def listen(socket: aiohttp.ClientWebSocketResponse) -> None:
        async with socket:
            async for _message in socket:
                pass

    games = []
    for n in range(_IDLE_TABLES):
        table = await Table.open(client, [site.url], people[6 * n : 6 * n + 6], n)
        games.append((table.pages, table.choose()))
        await table.close()
    before, listening = site.process.memory_info().rss, []
    for n in range(_IDLE):
        page = games[n % _IDLE_TABLES][0][n // _IDLE_TABLES % 6]
        address, headers = f"{site.url}/ws/games/{page.game}/", page.person.headers
        socket = await client.ws_connect(address, origin=site.url, headers=headers)
        listening.append(asyncio.create_task(listen(socket)))
    for _pages, (page, fields) in games:
        await call(client, site.url, page.person, f"games/{page.game}/actions", fields)
    await asyncio.to_thread(site.settle)
    return listening, (site.process.memory_info().rss - before) / _IDLE
