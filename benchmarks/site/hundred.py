"""A hundred tables of six on one process: idle, at play, overloaded, and through a restart."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from time import perf_counter

from benchmarks import sites
from tests.support.browsing import HEARTBEAT_SECONDS, new_client
from tests.support.playing import Table, Timing, call, open_tables, pages_of

from . import browsers, overload, report, restarts

_TABLES, _EVERY_SECONDS, _ACTIONS = 100, 5, 24
_IDLE_SECONDS = 2 * HEARTBEAT_SECONDS
_ERRORS = ("failed", "socket closed", "sent again", "told to reload")


async def measure(stack: str) -> None:
    with sites.running(stack) as site:
        people = site.people(6 * _TABLES + 2 * overload.ONLOOKERS)[:-1]
        onlookers = people[6 * _TABLES :]
        async with new_client() as client:
            tables = await open_tables(client, [site.url], people[: 6 * _TABLES])
            await idle(site, tables)
            await at_play("100 tables", site, tables)
            await overload.measure(site, tables, onlookers[::2])
            # Again, since real browsers that draw every move take processor time from the server.
            async with browsers.beside(tables[-1].pages[:3]) as real:
                await overload.measure(site, tables, onlookers[1::2], real)
                await restarts.restart("Restart, 100 tables", site, pages_of(tables), real)
            await asyncio.gather(*(table.close() for table in tables))


async def shared(stack: str) -> None:
    """Two servers and a worker share them, and then one server takes over the other's."""
    if stack != "postgresql":
        return
    with sites.running(stack, "--no-worker") as one, one.another() as other, one.worker():
        people = one.people(6 * _TABLES)[:-1]
        async with new_client() as client:
            tables = await open_tables(client, [one.url, other.url], people)
            await at_play("Two servers", one, tables, _ACTIONS // 2)
            await restarts.take_over(one, other, pages_of(tables))
            await at_play("The one that is left", one, tables, _ACTIONS // 2)
            await asyncio.gather(*(table.close() for table in tables))


async def idle(site: sites.Server, tables: Sequence[Table]) -> None:
    worked, began = site.seconds_worked(), perf_counter()
    await asyncio.sleep(_IDLE_SECONDS)
    share = (site.seconds_worked() - worked) / (perf_counter() - began)
    report.line(f"{len(pages_of(tables))} idle pages: share of a core", "", share, most=0.1)


async def at_play(
    name: str, site: sites.Server, tables: Sequence[Table], actions: int = _ACTIONS
) -> None:
    pages, versions = pages_of(tables), [table.pages[0].version for table in tables]
    for page in pages:
        page.counts.clear()
    worked, began = site.seconds_worked(), perf_counter()
    played = await asyncio.gather(
        *(_steadily(table, n / len(tables), actions) for n, table in enumerate(tables))
    )
    share = (site.seconds_worked() - worked) / (perf_counter() - began)
    memory = site.process.memory_info().rss / 1e6
    counts = sum((page.counts for page in pages), Counter[str]())
    lost = 0
    for table, version in zip(tables, versions, strict=True):
        page = table.pages[0]
        stored = await call(page.client, page.site, page.person, f"games/{page.game}?since=999999")
        reached = [stored["version"], *(each.version for each in table.pages)]
        lost += sum(abs(each - version - actions) for each in reached)
    timings = [timing for each in played for timing in each]
    times = ", ".join(f"p{n} {report.milliseconds(timings, n):.0f}" for n in (50, 95, 99))
    errors = sum(counts[kind] for kind in _ERRORS)
    report.line(f"{name}: errors", f"in {len(timings):,} actions", errors, most=0)
    report.line(f"{name}: lost updates", f"of {6 * len(timings):,}", lost, most=0)
    report.line(f"{name}: click to last screen", f"{times} ms")
    report.line(f"{name}: a process", f"{share:.0%} of a core, {memory:.0f} MB")


async def _steadily(table: Table, offset: float, actions: int) -> list[Timing]:
    start, timings = perf_counter() + offset * _EVERY_SECONDS, []
    for n in range(actions):
        await asyncio.sleep(start + n * _EVERY_SECONDS - perf_counter())
        timings.append(await table.act())
    return timings
