"""A minute in which a process is offered three times the moves that it can make, and more besides.

Its capacity is what eight of the tables get through when they play flat out, before and after,
because a shared machine's speed drifts. A table has one move to make at a time, so one that has
fallen behind acts again as soon as it is answered.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import median
from time import perf_counter

from benchmarks import sites
from tests.support.browsing import POLL_SECONDS, UNREACHABLE, Page, Person
from tests.support.playing import Table, Timing, call, pages_of

from . import report
from .browsers import Browsers

# Half of them watch a game, and half ask for the lobby list every two seconds, come what may.
ONLOOKERS = 60

_TIMES, _SECONDS, _CAPACITY_SECONDS = 3, 60, 30
_SHORT_CLOCK = 30
_NORMAL_AGAIN, _LONGEST_RECOVERY = 1.5, 90


async def measure(
    site: sites.Server,
    tables: Sequence[Table],
    onlookers: Sequence[Person],
    real: Browsers | None = None,
) -> None:
    name = "With browsers" if real else "Overload"
    first = tables[0].pages[0]
    before = await _capacity(tables)
    normal = await _latency(tables[8:28])

    half = len(onlookers) // 2
    watched = await Table.open(
        first.client, [site.url], onlookers[-6:], 0, turns=10_000, visibility="public"
    )
    spectators = [Page(first.client, site.url, watched.pages[0].game, p) for p in onlookers[:half]]
    for page in spectators:
        await page.open()
    # Its player waits out the minute, which is twice what their turn allows.
    clocked = await Table.open(
        first.client, [site.url], onlookers[-3:], 0, turn_seconds=_SHORT_CLOCK, on_timeout="skip"
    )

    playing = [*tables, watched]
    every, lists = len(playing) / (_TIMES * before), Counter[int]()
    for page in pages_of(playing):
        page.counts.clear()
    if real:
        real.start_counting()
    asking = [asyncio.create_task(_ask(first, each, lists)) for each in onlookers[half:]]
    played = await asyncio.gather(
        *(_play(t, every, every * n / len(playing), _SECONDS) for n, t in enumerate(playing))
    )
    ended = perf_counter()
    for task in asking:
        task.cancel()
    if real:
        real.compare("Overload")
    timed = clocked.pages[0]
    skipped = (await call(timed.client, site.url, timed.person, f"games/{timed.game}"))["version"]
    while await _latency(tables[8:28]) > _NORMAL_AGAIN * normal:
        if perf_counter() - ended > _LONGEST_RECOVERY:
            break
    recovery = perf_counter() - ended
    await asyncio.gather(watched.close(), clocked.close(), *(page.close() for page in spectators))

    timings = [timing for each in played for timing in each]
    counts = sum((page.counts for page in pages_of(playing)), Counter[str]())
    after = await _capacity(tables)
    capacity = (before + after) / 2
    times = ", ".join(f"p{n} {report.milliseconds(timings, n):.0f}" for n in (50, 95, 99))
    report.ratio(
        f"{name}: moves, to capacity", len(timings) / _SECONDS, capacity, "a second", least=0.8
    )
    report.line(f"{name}: capacity", f"{before:.1f} before, {after:.1f} after")
    report.line(f"{name}: click to last screen", f"{times} ms")
    report.line(f"{name}: lobby lists", f"{lists[200]} served, {lists[503]} refused")
    report.line(f"{name}: sockets lost", "", counts["socket closed"], most=0)
    report.line(f"{name}: turns skipped", f"on a clock of {_SHORT_CLOCK} s", skipped - 1, most=0)
    report.line(f"{name}: seconds to recover", f"to {1000 * normal:.0f} ms", recovery, most=15)


async def _capacity(tables: Sequence[Table]) -> float:
    flat_out = [_play(table, 0, 0, _CAPACITY_SECONDS) for table in tables[:8]]
    return sum(map(len, await asyncio.gather(*flat_out))) / _CAPACITY_SECONDS


async def _play(table: Table, every: float, after: float, seconds: float) -> list[Timing]:
    """Give the moves that were made in time."""
    start, timings = perf_counter(), list[Timing]()
    while (due := start + after + len(timings) * every) < start + seconds:
        await asyncio.sleep(due - perf_counter())
        timing = await table.act()
        if perf_counter() > start + seconds:
            break
        timings.append(timing)
    return timings


async def _latency(tables: Sequence[Table]) -> float:
    seconds = []
    for table in tables:
        seconds.append((await table.act()).seconds)
        await asyncio.sleep(0.05)
    return median(seconds)


async def _ask(page: Page, person: Person, statuses: Counter[int]) -> None:
    async def once() -> None:
        with suppress(*UNREACHABLE):
            address = f"{page.site}/lobbies/updates/"
            async with page.client.get(address, headers=person.headers) as answer:
                statuses[answer.status] += 1

    async with asyncio.TaskGroup() as group:
        for _ in range(_SECONDS // POLL_SECONDS):
            group.create_task(once())
            await asyncio.sleep(POLL_SECONDS)
