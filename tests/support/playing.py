"""Tables that play by the buttons on their pages."""

import asyncio
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import Any

import aiohttp

from games.rules import EDITIONS

from .browsing import Page, Person

TURNS = 60
# Long enough for a server to finish with one action before the next.
PAUSE_SECONDS = 0.01


@dataclass(frozen=True)
class Timing:
    """From the click until the last screen has everything, and the bytes that took."""

    seconds: float
    size: int
    kind: str = ""


async def call(
    client: aiohttp.ClientSession, site: str, person: Person, path: str, body: object = None
) -> Any:
    headers = {"Authorization": f"Bearer {person.token}"}
    method = "GET" if body is None else "POST"
    async with client.request(
        method, f"{site}/api/v1/{path}", json=body, headers=headers
    ) as answer:
        answer.raise_for_status()
        return await answer.json()


class Table:
    """Its players act at random, and once it has had its turns, accuse or resign until it ends."""

    def __init__(self, pages: list[Page], lobby: Mapping[str, str], seed: int, turns: int) -> None:
        self.pages, self.lobby, self.turns, self.turn = pages, lobby["id"], turns, 1
        self._kinds, self._chance = EDITIONS[lobby["edition"]].kinds, Random(seed)
        self._since, self._mover = 0, pages[0]

    @classmethod
    async def open(
        cls,
        client: aiohttp.ClientSession,
        sites: Sequence[str],
        people: Sequence[Person],
        seed: int,
        *,
        turns: int = TURNS,
        heartbeat: bool = True,
        kind: type[Page] = Page,
        **options: object,
    ) -> "Table":
        """Even seeds play the classic edition. The pages take turns at the sites."""
        edition, (host, *guests) = ("classic", "modern")[seed % 2], people
        settings = {"edition": edition, "turn_seconds": 3600, **options}
        lobby = await call(client, sites[0], host, "lobbies", settings)
        for guest in guests:
            await call(
                client, sites[0], guest, f"lobbies/{lobby['id']}/join", {"code": lobby["code"]}
            )
        game = (await call(client, sites[0], host, f"lobbies/{lobby['id']}/start", {}))["game"]
        pages = [kind(client, sites[n % len(sites)], game, each) for n, each in enumerate(people)]
        for page in pages:
            await page.open(heartbeat=heartbeat)
        return cls(pages, lobby, seed, turns)

    @property
    def over(self) -> bool:
        return 'data-step="over"' in self.pages[0].regions["actions"]

    async def close(self) -> None:
        await asyncio.gather(*(page.close() for page in self.pages))

    async def reach(self, version: int) -> None:
        for page in self.pages:
            await page.reach(version)

    def choose(self) -> tuple[Page, dict[str, object]]:
        """Whose move it is, and the fields of the form that they send."""
        page = next((p for p in self.pages if 'name="type"' in p.regions["actions"]), None)
        if page is None:
            raise RuntimeError(f"Nobody has a button: {[p.regions['actions'] for p in self.pages]}")
        offered = set(re.findall(r'name="type" value="(\w+)"', page.regions["actions"]))
        if "show" not in offered and page is not self._mover:
            self._mover, self.turn = page, self.turn + 1
        return page, {"version": page.version, **self._action(page, offered)}

    def _action(self, page: Page, offered: set[str]) -> dict[str, str]:
        buttons, pick = page.regions["actions"], self._chance.choice
        named = {kind: pick(cards) for kind, cards in self._kinds.items()}
        if "show" in offered:
            return {"type": "show", "card": pick(re.findall(r'id="show-([\w-]+)"', buttons))}
        if self.turn > self.turns:
            return {"type": "accuse", **named} if "open-accuse" in buttons else {"type": "resign"}
        kind = next(
            k for k in ("ask", "draw", "suggest", "roll", "move", "end_turn") if k in offered
        )
        if kind == "move":
            routes = re.findall(r'name="to" value="([^"]+)"', buttons)
            rooms = [to for to in routes if to in self._kinds["room"]]
            return {"type": kind, "to": pick(rooms or routes[:3])}
        fields = {"suggest": {k: named[k] for k in ("suspect", "weapon")}, "ask": {"card": "rope"}}
        return {"type": kind, **fields.get(kind, {})}

    async def act(self, way: str = "socket") -> Timing:
        """By "socket", as pages do; by "form", as they do without one; or by "api"."""
        page, fields = self.choose()
        version, size = page.version + 1, -self._size()
        began = perf_counter()
        if way == "api":
            path = f"games/{page.game}/actions?since={self._since}"
            view = await call(page.client, page.site, page.person, path, fields)
            self._since, size = view["events"][-1]["n"], size + len(json.dumps(view))
        else:
            answer = await (page.act if way == "socket" else page.post)(fields)
            if answer["status"] != 200:
                raise RuntimeError(f"{fields} was refused: {answer}")
        await self.reach(version)
        return Timing(perf_counter() - began, size + self._size(), str(fields["type"]))

    def _size(self) -> int:
        return sum(page.counts["bytes"] for page in self.pages)


async def open_tables(
    client: aiohttp.ClientSession,
    sites: Sequence[str],
    people: Sequence[Person],
    kind: type[Page] = Page,
) -> list[Table]:
    """Tables of six, whose games do not end."""
    return [
        await Table.open(client, sites, people[at : at + 6], at // 6, turns=10_000, kind=kind)
        for at in range(0, len(people), 6)
    ]


def pages_of(tables: Sequence[Table]) -> list[Page]:
    return [page for table in tables for page in table.pages]
