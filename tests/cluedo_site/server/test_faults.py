"""Games in full swing on two servers and a worker, while one thing or another breaks."""

import asyncio
import json
import signal
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

import psutil
import psycopg
import pytest

from tests.support import programs
from tests.support.browsing import Person, new_client
from tests.support.playing import Table, call
from tests.support.servers import Site, eventually, installed

pytestmark = pytest.mark.slow

TABLES = 3
# The event that each action adds, and that nothing else in these games does.
MARKS = {"roll": "rolled", "suggest": "suggested", "draw": "drew", "ask": "enquired"}


@dataclass
class Stack:
    database: programs.Program
    redis: programs.Program
    sites: list[Site]
    worker: programs.Program
    people: list[Person]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as running:
        database, redis = map(
            running.enter_context, map(installed, (programs.postgresql, programs.redis))
        )
        settings = {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        sites = [running.enter_context(Site(folder, **settings)) for _ in range(2)]
        worker = running.enter_context(sites[0].worker_program("faults"))
        people = sites[0].people(*(f"Guest {n}" for n in range(4 * TABLES)))
        people = [Person(each["name"], each["session"], each["token"]) for each in people]
        yield Stack(database, redis, sites, worker, people)


@pytest.fixture(autouse=True)
def _quick_heartbeats(monkeypatch):
    """After a lost message, a page waits for its next heartbeat."""
    monkeypatch.setattr("tests.support.browsing.HEARTBEAT_SECONDS", 1)


class Swing:
    """Tables of four, with pages on both servers. A page sends an action until it is answered."""

    def __init__(self, stack):
        self.stack, self.playing = stack, True
        self.refusals = Counter()
        self.acknowledged = [{} for _ in range(TABLES)]
        self.attempted = [{} for _ in range(TABLES)]

    async def through(self, fault):
        """The fault is given a function that waits for each table to make some more moves."""
        urls, loop = [site.url for site in self.stack.sites], asyncio.get_running_loop()
        async with new_client() as client, asyncio.timeout(300):
            self.tables = [
                await Table.open(client, urls, self.stack.people[4 * n :][:4], n, turns=10_000)
                for n in range(TABLES)
            ]
            try:
                async with asyncio.TaskGroup() as group:
                    for n in range(TABLES):
                        group.create_task(self.play(n))
                    await self.more_moves(10)
                    await asyncio.to_thread(
                        fault,
                        lambda n: asyncio.run_coroutine_threadsafe(self.more_moves(n), loop).result(
                            120
                        ),
                    )
                    await self.sockets_back()
                    await self.more_moves(10)
                    self.playing = False
                for n in range(TABLES):
                    await self.check(n)
                    for page in self.tables[n].pages:
                        self.refusals += page.put_off
            finally:
                for table in self.tables:
                    await table.close()
        return self

    async def play(self, n):
        table = self.tables[n]
        while self.playing:
            # A player looks only at their own page, but one that is behind has no move to make.
            while len(versions := {page.version for page in table.pages}) > 1:
                await table.reach(max(versions))
            page, fields = table.choose()
            self.attempted[n].setdefault(fields["version"], []).append(fields["type"])
            answer = await page.act(fields)
            if answer["status"] == 200:
                assert fields["version"] not in self.acknowledged[n], "two actions took one version"
                self.acknowledged[n][fields["version"]] = fields
                await page.reach(fields["version"] + 1)
            else:
                self.refusals[answer["status"], answer["error"], answer["message"]] += 1
            await asyncio.sleep(0.02 if answer["status"] == 200 else 0.3)

    async def more_moves(self, count):
        wanted = [len(done) + count for done in self.acknowledged]
        while any(len(done) < n for done, n in zip(self.acknowledged, wanted, strict=True)):
            await asyncio.sleep(0.05)

    async def sockets_back(self):
        while not all(page.socket for table in self.tables for page in table.pages):
            await asyncio.sleep(0.05)

    async def check(self, n):
        table, first = self.tables[n], self.tables[n].pages[0]
        view = await call(first.client, first.site, first.person, f"games/{first.game}")
        await table.reach(view["version"])
        with psycopg.connect(self.stack.database.url) as database:
            query = (
                "SELECT version - 1, type, public FROM games_event WHERE game_id = %s ORDER BY n"
            )
            events = database.execute(query, [first.game]).fetchall()
        assert set(range(1, view["version"])) == set(self.attempted[n]), "a move that nobody made"
        for version, fields in self.acknowledged[n].items():
            made = [(kind, public) for at, kind, public in events if at == version]
            assert made, "an acknowledged action was lost"
            if fields["type"] in MARKS:
                assert [kind for kind, _ in made].count(MARKS[fields["type"]]) == 1
            if fields["type"] == "suggest":
                assert dict(made)["suggested"]["cards"][:2] == [fields["suspect"], fields["weapon"]]
            if fields["type"] == "move":
                assert dict(made)["moved"]["to"] == fields["to"]
        for page in table.pages:
            assert (page.version, page.counts["told to reload"]) == (view["version"], 0)
            assert page.counts["game by push"]
            lines = [
                int(line.partition('"')[0]) for line in page.regions["log"].split('id="event-')[1:]
            ]
            assert lines == sorted(set(lines))
            address = f"{page.site}/games/{page.game}/"
            async with page.client.get(address, headers=page.person.headers) as response:
                fresh = await response.text()
            assert [r for r in ("log", "pieces", "hand") if page.regions[r] not in fresh] == []

    def errors(self):
        return {error for _status, error, _message in self.refusals} - {"stale_version"}


def swing(stack, fault):
    return asyncio.run(Swing(stack).through(fault))


def test_a_server_is_killed(stack):
    def fault(more_moves):
        for site in stack.sites:
            site.kill()
            site.start()
            more_moves(5)

    played = swing(stack, fault)
    assert played.errors() <= {"unreachable"}
    assert all(page.counts["socket closed"] for table in played.tables for page in table.pages)


def test_a_worker_is_killed_while_bots_play(stack):
    site, token = stack.sites[0], stack.people[0].token

    def fault(more_moves):
        _, lobby = site.api(token, "lobbies", {"edition": "classic"})
        for _ in range(3):
            site.api(token, f"lobbies/{lobby['id']}/bots", {"level": "medium"})
        game = site.api(token, f"lobbies/{lobby['id']}/start", {})[1]["game"]
        # With no person left in it, the bots move as fast as the three loops can make them.
        assert site.api(token, f"games/{game}/actions", {"version": 1, "type": "resign"})[0] == 200
        eventually(lambda: site.api(token, f"games/{game}")[1]["version"] > 10, "the bots")
        stack.worker.stop(signal.SIGKILL)
        more_moves(5)
        stack.worker.start()
        eventually(lambda: site.api(token, f"games/{game}")[1]["over"], "the bots to finish", 120)
        events = site.api(token, f"games/{game}")[1]["events"]
        assert [event["n"] for event in events] == list(range(1, len(events) + 1))
        assert site.api(token, f"games/{game}/record")[0] == 200

    assert swing(stack, fault).errors() == set()


def test_redis_restarts(stack):
    def fault(more_moves):
        stack.redis.stop(signal.SIGKILL)
        stack.redis.start()

    assert swing(stack, fault).errors() == set()


@pytest.mark.release
def test_redis_is_down_through_several_retries(stack):
    site, guest = stack.sites[1], stack.people[0]

    def fault(more_moves):
        stack.redis.stop(signal.SIGKILL)
        # Nothing on the server backs off: the circuit breaker retries every 2 s, the relay every 1.
        until = time.monotonic() + 7
        try:
            more_moves(3)
            lobby = site.api(guest.token, "lobbies", {"edition": "classic"})[1]["id"]
            assert site.fetch(f"/lobbies/{lobby}/chat/", b"text=Hello", guest.headers)[0] == 204
            assert site.fetch("/accounts/login/")[0] == 200
            while time.monotonic() < until:
                more_moves(1)
        finally:
            stack.redis.start()

    assert swing(stack, fault).errors() == set()
    assert "Traceback" not in site.log.read_text()


def test_redis_hangs(stack):
    def fault(more_moves):
        stack.redis.process.send_signal(signal.SIGSTOP)
        try:
            more_moves(4)
        finally:
            stack.redis.process.send_signal(signal.SIGCONT)

    assert swing(stack, fault).errors() == set()


TRY_AGAIN = (
    503,
    "unavailable",
    "The site cannot reach its storage just now. Try again in a moment.",
)


def test_postgresql_crashes_and_restarts(stack):
    def fault(more_moves):
        # An immediate stop, after which it must recover from its log.
        stack.database.stop(signal.SIGQUIT)
        try:
            for site in stack.sites:
                status, page = site.fetch(
                    "/", headers={"Cookie": stack.people[0].headers["Cookie"]}
                )
                assert (status, TRY_AGAIN[2] in page) == (503, True)
            status, health = site.fetch("/healthz")
            assert (status, json.loads(health)["database"]) == (503, "down")
        finally:
            stack.database.start()

    played = swing(stack, fault)
    assert played.errors() == {"unavailable"}
    assert TRY_AGAIN in played.refusals
    assert not [site for site in stack.sites if "Traceback" in site.log.read_text()]


def test_postgresql_hangs_and_pages_keep_their_sockets_while_they_wait(stack):
    swinging = Swing(stack)

    def waited():
        return all(any(p.counts["waited"] for p in table.pages) for table in swinging.tables)

    def fault(more_moves):
        parent = psutil.Process(stack.database.process.pid)
        parent.suspend()
        children = parent.children()
        try:
            for child in children:
                child.suspend()
            eventually(waited, "each table to wait for an answer")
        finally:
            for each in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    each.resume()

    assert asyncio.run(swinging.through(fault)).errors() <= {"unavailable"}
    assert not any(p.counts["socket closed"] for table in swinging.tables for p in table.pages)


FREEZE_IN_MID_MOVE = """
import os, signal
from django.db import transaction
from games.models import Actor
from core.errors import is_outage
from games.services.play import turns
try:
    with transaction.atomic():
        turns.skip_locked(turns.lock_game({game!r}), Actor.STAFF)
        os.kill(os.getpid(), signal.SIGSTOP)
except Exception as error:
    print("try again" if is_outage(error) else repr(error))
"""


@pytest.mark.release
def test_a_server_that_freezes_in_mid_move_loses_its_lock_on_the_game(stack):
    site, guest = stack.sites[0], stack.people[0]
    game = site.start_game([guest.token, stack.people[1].token], "classic")
    command = [*site.program, "shell", "--no-imports", "-c", FREEZE_IN_MID_MOVE.format(game=game)]
    with subprocess.Popen(command, cwd=site.cwd, env=site.env, stdout=subprocess.PIPE) as frozen:
        try:
            eventually(lambda: psutil.Process(frozen.pid).status() == "stopped", "it to freeze")
            rolled = site.api(guest.token, f"games/{game}/actions", {"version": 1, "type": "roll"})
        finally:
            frozen.send_signal(signal.SIGCONT)
        assert frozen.stdout.read().strip() == b"try again"
    assert rolled == site.api(guest.token, f"games/{game}")
    assert (rolled[0], rolled[1]["events"][-1]["type"]) == (200, "rolled")


def test_postgresql_cannot_be_written(stack):
    site, guest = stack.sites[0], stack.people[0]
    game = site.start_game([guest.token, stack.people[1].token], "classic")

    def roll():
        return site.api(guest.token, f"games/{game}/actions", {"version": 1, "type": "roll"})

    unused = site.token(guest.name)
    with read_only(stack.database.url):
        assert site.api(unused, f"games/{game}")[0] == 200
        assert roll() == (503, {"error": TRY_AGAIN[1], "message": TRY_AGAIN[2]})
        assert site.fetch(f"/games/{game}/", headers=guest.headers)[0] == 200
    eventually(lambda: roll()[0] == 200, "the database to take writes")


@contextmanager
def read_only(address):
    with psycopg.connect(address, autocommit=True) as database:

        def switch(how):
            database.execute(f"ALTER SYSTEM SET default_transaction_read_only = {how}")
            database.execute("SELECT pg_reload_conf()")
            setting = "SHOW default_transaction_read_only"
            eventually(lambda: database.execute(setting).fetchone() == (how,), "the new setting")

        switch("on")
        try:
            yield
        finally:
            switch("off")


def test_sqlite_cannot_be_written(tmp_path):
    with Site.migrated(tmp_path) as site:
        ada, bo = site.people("Ada", "Bo")
        game = site.start_game([ada["token"], bo["token"]], "classic")
        roll = (ada["token"], f"games/{game}/actions", {"version": 1, "type": "roll"})
        with closing(sqlite3.connect(tmp_path / "data/cluedo.sqlite3")) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            assert site.api(*roll) == (503, {"error": TRY_AGAIN[1], "message": TRY_AGAIN[2]})
            assert site.api(ada["token"], f"games/{game}")[1]["version"] == 1
        assert site.api(*roll)[0] == 200
