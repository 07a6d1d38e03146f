"""What each kind of table costs, and whether games that nobody is left in slow anyone's bots."""

import asyncio
from collections import Counter
from functools import partial
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

import aiohttp

from benchmarks import sites
from games import bots
from tests.support.browsing import NOBODY, TIMEOUT_SECONDS, Page, Person, new_client
from tests.support.playing import Table, call

from . import report, staff

_PLAIN, _TELEVISION, _SOLVER = "plain", "with a television", "with solver help"
# With solver help, half of the last release's 5.3.
_MOST = {_TELEVISION: 1.4, _SOLVER: 2.65}
_GAMES, _ACTIONS, _IN_A_ROW = 4, 120, 20
_UNATTENDED, _TURNS = 5, 6


async def costs(stack: str) -> None:
    worked, actions = dict.fromkeys((_PLAIN, *_MOST), 0.0), Counter[str]()
    with sites.running(stack) as site:
        people = site.people(6)[:6]
        async with new_client() as client:
            # The first game warms the caches up.
            for seed in range(_GAMES + 1):
                tables = {kind: await _open(client, site, people, seed, kind) for kind in worked}
                await asyncio.to_thread(site.settle)
                for _ in range(_ACTIONS // _IN_A_ROW):
                    for kind, table in tables.items():
                        before = site.seconds_worked()
                        for _ in range(_IN_A_ROW):
                            await table.act()
                        await asyncio.sleep(0.05)
                        worked[kind] += (site.seconds_worked() - before) * bool(seed)
                        actions[kind] += _IN_A_ROW * bool(seed)
                await asyncio.gather(*(table.close() for table in tables.values()))
    each = {kind: 1000 * worked[kind] / actions[kind] for kind in worked}
    for kind, most in _MOST.items():
        report.ratio(f"An action {kind}, to plain", each[kind], each[_PLAIN], "ms", most=most)


async def _open(
    client: aiohttp.ClientSession, site: sites.Server, people: list[Person], seed: int, kind: str
) -> Table:
    level = "solver" if kind == _SOLVER else "recorded"
    table = await Table.open(client, [site.url], people, seed, turns=10_000, help=level)
    if kind == _TELEVISION:
        link = await call(client, site.url, people[0], f"lobbies/{table.lobby}/screen", {})
        path = "/" + link["url"].split("/", 3)[3]
        table.pages.append(Page(client, site.url, table.pages[0].game, NOBODY, path))
        await table.pages[-1].open()
    return table


async def unattended(stack: str) -> None:
    waits: dict[bool, list[float]] = {False: [], True: []}
    with sites.running(stack) as site:
        async with new_client() as client:
            *people, moderator = site.people(2)
            waiter, leaver = (partial(call, client, site.url, each) for each in people)
            for seed in range(3):
                for crowded, found in waits.items():
                    left = [await _start(leaver, "expert", 5) for _ in range(_UNATTENDED * crowded)]
                    for game in left:
                        await _resign(leaver, game)
                    found += await _bots_steps(waiter, Random(seed))
                    views = [await leaver(f"games/{game}?since=999999") for game in left]
                    if left and all(view["over"] for view in views):
                        raise RuntimeError("The experts had finished too soon to be in the way.")
                    # In their spare time they would take minutes to finish.
                    for game, view in zip(left, views, strict=True):
                        if not view["over"]:
                            await staff.act_on_game(client, site.url, moderator, game, "abort")
                    await asyncio.to_thread(site.settle)
    beside, alone = (1000 * median(waits[crowded]) for crowded in (True, False))
    report.ratio("A bot's step beside five expert tables", beside, alone, "ms", most=1.1)


async def _start(api: Any, level: str, count: int) -> str:
    table = {"edition": "classic", "rules": {"dice": 2}, "bot_pace": "fast"}
    lobby = (await api("lobbies", table))["id"]
    for _ in range(count):
        await api(f"lobbies/{lobby}/bots", {"level": level})
    return str((await api(f"lobbies/{lobby}/start", {}))["game"])


async def _resign(api: Any, game: str) -> None:
    version = (await api(f"games/{game}?since=999999"))["version"]
    await api(f"games/{game}/actions", {"type": "resign", "version": version})


async def _bots_steps(api: Any, chance: Random) -> list[float]:
    """For each wait at a table such as Play now starts, the seconds until a bot's first move."""
    game, waits = await _start(api, "easy", 2), list[float]()
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while len(waits) < _TURNS and not (view := await api(f"games/{game}"))["over"]:
            if view["waiting_for"] != view["you"]:
                await asyncio.sleep(0.05)
                continue
            action = {"version": view["version"], **bots.choose(view, "easy", chance)}
            view = await api(f"games/{game}/actions", action)
            began, version = perf_counter(), view["version"]
            if view["waiting_for"] not in (view["you"], None) and view["phase"] == "start":
                while (await api(f"games/{game}?since=999999"))["version"] == version:
                    await asyncio.sleep(0.005)
                waits.append(perf_counter() - began)
    return waits
