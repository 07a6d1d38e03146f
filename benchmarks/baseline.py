"""The bare loop's likeness of a table, and how it takes turns with the site's."""

import asyncio
from collections.abc import Sequence
from time import perf_counter

import aiohttp

from tests.support.browsing import TIMEOUT_SECONDS, Person
from tests.support.playing import PAUSE_SECONDS, Table, Timing

_IN_A_ROW = 10


class BareTable:
    """It acts by "form" or by "socket", as it was made to."""

    over = False

    def __init__(
        self, client: aiohttp.ClientSession, site: str, people: Sequence[Person], way: str = "form"
    ) -> None:
        self._client, self._site, self._people, self._way = client, site, people, way
        self._listening: list[asyncio.Task[None]] = []
        self._heard: asyncio.Queue[tuple[float, int]] = asyncio.Queue()

    async def open(self) -> "BareTable":
        async with self._client.post(f"{self._site}/tables/", headers=self._people[0].headers) as r:
            self._id = int(await r.text())
        for seat, person in enumerate(self._people):
            address = f"{self._site}/ws/{self._id}/{seat}/"
            socket = await self._client.ws_connect(address, headers=person.headers)
            self._socket = socket
            self._listening.append(asyncio.create_task(self._listen(socket)))
        return self

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async with socket:
            async for message in socket:
                self._heard.put_nowait((perf_counter(), len(message.data)))

    async def close(self) -> None:
        for task in self._listening:
            task.cancel()
        await asyncio.gather(*self._listening, return_exceptions=True)

    async def act(self, way: str = "form") -> Timing:
        async def click() -> None:
            if self._way == "socket":
                await self._socket.send_str("type=roll")
                return
            address, headers = f"{self._site}/tables/{self._id}/", self._people[0].headers
            async with self._client.post(address, data={"type": "roll"}, headers=headers) as answer:
                answer.raise_for_status()

        began = perf_counter()
        clicked = asyncio.create_task(click())
        async with asyncio.timeout(TIMEOUT_SECONDS):
            times, sizes = zip(*[await self._heard.get() for _ in self._listening], strict=True)
        # The clock stops at the last screen, which may be before the request has been answered.
        timing = Timing(max(times) - began, sum(sizes))
        await clicked
        return timing


async def in_turns(tables: Sequence[Table | BareTable], way: str = "socket") -> list[list[Timing]]:
    """Have each act a few times in a row, until one's game is over."""
    timings: list[list[Timing]] = [[] for _ in tables]
    while not any(table.over for table in tables):
        for table, its_timings in zip(tables, timings, strict=True):
            for _ in range(_IN_A_ROW):
                if not table.over:
                    its_timings.append(await table.act(way))
                    await asyncio.sleep(PAUSE_SECONDS)
    return timings
