"""A game page without a browser. It talks to the site as the page's scripts do."""

import asyncio
import html
import json
import re
from collections import Counter
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import random
from time import monotonic
from typing import Any
from urllib.parse import urlencode

import aiohttp

HEARTBEAT_SECONDS = 20
POLL_SECONDS = 2
UNREACHABLE = (aiohttp.ClientError, ConnectionError, TimeoutError)
# The scripts wait for ever. A test or a benchmark must not.
TIMEOUT_SECONDS = 120

_REQUEST = aiohttp.ClientTimeout(total=10)
_SILENT_BEAT_SECONDS, _SILENT_ACTION_SECONDS, _PUSH_SECONDS = 10, 3, 1
_TRY_LATER = (0, 429, 502, 503, 504)
_INVALIDATE, INBOX = "<!--invalidate-->", "<!--inbox-->"
_HEADER = re.compile(r"<!--update (\S+) (\S+) (\S+)-->")
_SWAP = re.compile(r'<div id="([\w-]+)" hx-swap-oob="(\w+)">')
_CSRF = "c" * 32


@dataclass(frozen=True)
class Person:
    name: str
    session: str
    token: str

    @property
    def headers(self) -> dict[str, str]:
        cookie = f"cluedo_session={self.session}; cluedo_csrf={_CSRF}"
        return {"Cookie": cookie, "X-CSRFToken": _CSRF, "HX-Request": "true"}


NOBODY = Person("", "", "")


def new_client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=60),
    )


def backoff(first: float, failures: int, longest: float) -> float:
    return float(min(first * 2**failures, longest) * (1 + random()) / 2)


class Page:
    """A player's or a spectator's. With the `path` of a big screen, it is that."""

    longest_backoff = 10

    def __init__(
        self, client: aiohttp.ClientSession, site: str, game: str, person: Person, path: str = ""
    ) -> None:
        self.client, self.site, self.game, self.person = client, site, game, person
        self.path = path or f"/games/{game}/"
        # Where it goes when `site` refuses a connection, as a proxy would send it.
        self.other_site = site
        self.versions: dict[str, str] = {}
        self.regions: dict[str, str] = {}
        # Bytes pushed and fetched, moves that came by each way, and whatever went wrong.
        self.counts: Counter[str] = Counter()
        # The status, code and words of each answer to an action that made it try again.
        self.put_off: Counter[tuple[int, str, str]] = Counter()
        self.pushes: list[int] = []
        self.socket: aiohttp.ClientWebSocketResponse | None = None
        self.updates = self._socket_path = self._mark = ""
        self._changed, self._connect_now = asyncio.Event(), asyncio.Event()
        self._asking = self._ask_again = self._is_behind = self._is_current = False
        self._failures = self._heard = 0
        # How much the socket had said when it was asked something that it has not answered.
        self._doubted: int | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._ids = count(1)
        self._answers: dict[str, asyncio.Future[dict[str, Any] | None]] = {}
        self._heartbeat = True

    @property
    def version(self) -> int:
        return int(self.versions["game"])

    @property
    def is_live(self) -> bool:
        """Whether it has a socket, and since that opened has caught up or been told it need not."""
        return self.socket is not None and self._is_current

    async def open(self, *, heartbeat: bool = True) -> None:
        self._heartbeat = heartbeat
        await self._load()
        self._start(self._stay_connected())
        await self.until(lambda: self.is_live and not self._asking)

    async def _load(self) -> None:
        async with self.client.get(self.site + self.path, headers=self.person.headers) as r:
            r.raise_for_status()
            text = await r.text()
        found = dict(re.findall(r'data-(socket|updates|versions)="([^"]*)"', text))
        self.updates, self._socket_path = html.unescape(found["updates"]), found["socket"]
        self.versions = json.loads(html.unescape(found["versions"]))
        for name, following in (("actions", "rematch"), ("targets", "pieces")):
            rest = text.partition(f'<div id="{name}"')[2]
            self.regions[name] = rest.partition(f'id="{following}"')[0]

    async def close(self) -> None:
        self._heartbeat = False
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def until(self, is_so: Callable[[], object]) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not is_so():
                self._changed.clear()
                await self._changed.wait()

    async def reconnect(self) -> None:
        """Lose the socket, and wait until the page has another and has caught up."""
        lost = self.socket
        if lost:
            await lost.close()
        await self.until(lambda: self.socket is not lost and self.is_live and not self._asking)

    async def reach(self, version: int) -> None:
        """Until it shows this version, and has all that it was told to ask for."""
        await self.until(lambda: self.version >= version and not self._asking)

    # As static/js/acting.js.

    async def act(self, fields: Mapping[str, object]) -> dict[str, Any]:
        """Until the site accepts or refuses it. Give the answer, with its `status`."""
        tries = 0
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                answer = None
                if self.socket and not tries:
                    answer, tries = await self._act_on_socket(fields), tries + 1
                if answer is None:
                    answer, tries = (
                        await self.post({**fields, "again": 1} if tries else fields),
                        tries + 1,
                    )
                if answer["status"] not in _TRY_LATER:
                    break
                self.put_off[answer["status"], answer["error"], answer["message"]] += 1
                await asyncio.sleep(backoff(1, tries - 1, 8))
        self.counts["sent again"] += tries > 1
        if answer["status"] != 200 or answer.get("repeat"):
            self.catch_up()
        elif version := answer.get("version"):
            asyncio.get_running_loop().call_later(_PUSH_SECONDS, self._expect, version)
        return answer

    def _expect(self, version: int) -> None:
        if self.version < version and self._tasks:
            self.catch_up()

    async def _act_on_socket(self, fields: Mapping[str, object]) -> dict[str, Any] | None:
        name, heard = str(next(self._ids)), None
        self._answers[name] = asyncio.get_running_loop().create_future()
        answer = self._answers[name]
        await self._send({"id": name, **fields})
        while not answer.done() and heard != self._heard:
            heard = self._heard
            await asyncio.wait([answer], timeout=_SILENT_ACTION_SECONDS)
            self.counts["waited"] += not answer.done()
        del self._answers[name]
        if answer.done():
            return answer.result()
        self._doubted = self._heard
        return None

    async def post(self, fields: Mapping[str, object]) -> dict[str, Any]:
        status, text, _headers = await self._request(f"{self.path}actions/", fields)
        if 0 < status < 500:
            await self._drop_socket_if_silent()
        if status in (200, 204):
            self._apply(text, "answer")
            return {"status": 200, "repeat": status == 204}
        words = json.loads(text) if status else {"error": "unreachable", "message": ""}
        return {"status": status, **words}

    # As static/js/live/catch-up.js.

    def catch_up(self) -> None:
        self._is_behind = self._ask_again = True
        self.ask()

    def ask(self) -> None:
        if not self._asking:
            self._asking, self._ask_again = True, False
            self._start(self._ask())

    async def _ask(self) -> None:
        began, socket = monotonic(), self.socket
        self.counts["fetches"] += 1
        status, text, headers = await self._request(f"{self.updates}&{urlencode(self.versions)}")
        reached = status in (200, 204)
        self.counts["asked" if reached else "failed"] += 1
        self.counts["bytes"] += len(text.encode())
        self.counts["told to reload"] += "HX-Refresh" in headers
        if reached:
            self._apply(text, "asking")
            self._is_current |= socket is not None and socket is self.socket
            self._is_behind = self._ask_again
            await self._drop_socket_if_silent()
        self._asking = False
        self.after_asking(reached, monotonic() - began)
        self._changed.set()

    def after_asking(self, reached: bool, took: float) -> None:
        if not reached and (self._is_behind or not self.socket):
            self._later(backoff(2 * POLL_SECONDS, self._failures, 16), self.ask)
            self._failures += 1
            return
        if self._failures and not self.socket:
            self._connect_now.set()
        self._rest(took)
        if self._ask_again:
            self.ask()

    def _rest(self, took: float = 0) -> None:
        self._failures = 0
        if self.socket:
            self._later(HEARTBEAT_SECONDS, self._beat)
        else:
            self._later(POLL_SECONDS + 2 * took, self.ask)

    def on_connecting(self, again: bool) -> None:
        if again and not self._mark and self.person.session:
            self._start(self.count_notices())
        self._beat(mark=self._mark or "none")

    def _beat(self, **more: str) -> None:
        if not self.socket:
            self.catch_up()
            return
        versions = {
            name: self.versions.get(name, "") for name in ("game", "clock", "here", "notes")
        }
        self._start(self._send({"id": "beat", "beat": 1, "seen": self.version, **versions, **more}))
        self._later(_SILENT_BEAT_SECONDS, partial(self._doubt, self._heard))

    def _doubt(self, heard: int) -> None:
        self._doubted = heard
        self.catch_up()

    def _beaten(self, answer: Mapping[str, Any]) -> None:
        self.counts["beats" if answer["status"] == 200 else "failed"] += 1
        self._mark = answer.get("mark", self._mark)
        if answer.get("news") or answer["status"] not in (200, 503):
            self.catch_up()
        elif self._is_behind:
            self.ask()
        else:
            self._is_current |= answer["status"] == 200
            self._rest()
            self._changed.set()

    def _later(self, seconds: float, work: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        if self._heartbeat:
            self._timer = asyncio.get_running_loop().call_later(seconds, work)

    async def _request(
        self, path: str, fields: Mapping[str, object] | None = None
    ) -> tuple[int, str, Mapping[str, str]]:
        """The status is 0 if no answer came."""
        method, headers = "POST" if fields else "GET", self.person.headers
        with suppress(*UNREACHABLE):
            async with self.client.request(
                method, self.site + path, data=fields, headers=headers, timeout=_REQUEST
            ) as response:
                return response.status, await response.text(), response.headers
        return 0, "", {}

    async def count_notices(self) -> None:
        self.counts["notices counted"] += (await self._request("/notices/unread/"))[0] == 200

    # As static/js/live/socket.js.

    async def _stay_connected(self) -> None:
        failures = 0
        while True:
            site = self.site
            self.counts["connections"] += 1
            address = f"{site}{self._socket_path}?language=en-gb"
            try:
                connecting = self.client.ws_connect(
                    address, origin=site, headers=self.person.headers
                )
                async with connecting as socket:
                    again, failures = failures > 0, 0
                    await self._listen(socket, again)
            except aiohttp.ClientConnectorError:
                self.site, self.other_site = self.other_site, site
            except UNREACHABLE:
                pass
            self._connect_now.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(backoff(0.5, failures, self.longest_backoff)):
                    await self._connect_now.wait()
            failures += 1

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, again: bool) -> None:
        self.socket, self._doubted = socket, None
        self.on_connecting(again)
        try:
            async for message in socket:
                if message.type == aiohttp.WSMsgType.TEXT:
                    self._hear(message.data)
        finally:
            self.socket, self._is_current = None, False
        self.counts["socket closed"] += 1
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(None)
        self._later(POLL_SECONDS, self.ask)

    async def _send(self, fields: Mapping[str, object]) -> None:
        if self.socket:
            with suppress(*UNREACHABLE):
                await self.socket.send_str(urlencode(fields))

    async def _drop_socket_if_silent(self) -> None:
        if self.socket and self._doubted == self._heard:
            await self.socket.close()
        self._doubted = None

    def _hear(self, text: str) -> None:
        self._heard, self._doubted = self._heard + 1, None
        if text.startswith("{"):
            answer = json.loads(text)
            if answer["id"] == "beat":
                self._beaten(answer)
            elif (waiting := self._answers.get(answer["id"])) and not waiting.done():
                waiting.set_result(answer)
        elif text == INBOX:
            self._start(self.count_notices())
        else:
            size = len(text.encode())
            self.counts["bytes"] += size
            if text.startswith("<!--update game"):
                self.pushes.append(size)
            self._apply(text, "push")

    # As static/js/live/updates.js.

    def _apply(self, text: str, way: str) -> None:
        _, *parts = _HEADER.split(text)
        ask = not parts and _INVALIDATE in text
        for at in range(0, len(parts), 4):
            stream, base, version, body = parts[at : at + 4]
            have = self.versions.get(stream, "")
            if version.isdigit() and have.isdigit() and int(version) <= int(have):
                continue
            if base not in ("*", have):
                self.counts["gaps"] += 1
                ask = True
                continue
            self.versions[stream] = version
            self.counts[f"{stream} by {way}"] += 1
            ask |= _INVALIDATE in body
            apply_swaps(self.regions, body)
        if ask:
            self.catch_up()
        self._changed.set()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def apply_swaps(regions: dict[str, str], body: str) -> None:
    _, *swaps = _SWAP.split(body.removesuffix(_INVALIDATE))
    for name, how, contents in zip(swaps[::3], swaps[1::3], swaps[2::3], strict=True):
        kept = regions.get(name, "") if how == "beforeend" else ""
        regions[name] = kept + contents.removesuffix("</div>")
