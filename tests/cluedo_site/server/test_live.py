"""Sockets and races on real servers: one process on SQLite, and two on PostgreSQL and Redis."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Barrier

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.browsing import apply_swaps
from tests.support.director import Director
from tests.support.servers import Site, postgresql_server, redis_server

pytestmark = pytest.mark.slow


@contextmanager
def two_processes(folder):
    with postgresql_server() as (database, _), redis_server() as (redis, redis_process):
        settings = {"DATABASE_URL": database, "REDIS_URL": redis}
        with Site(folder, **settings) as one, Site(folder, **settings) as other:
            yield one, other, redis_process
        assert not (folder / "data/cluedo.sqlite3").exists()


@pytest.fixture(scope="module", params=["sqlite", "postgresql-and-redis"])
def sites(request, tmp_path_factory):
    """Two ways in to the same site."""
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        if request.param == "sqlite":
            pair = [stack.enter_context(Site.migrated(folder))] * 2
        else:
            pair = stack.enter_context(two_processes(folder))[:2]
        yield pair
    for site in pair:
        assert "Traceback" not in site.log.read_text()


@pytest.fixture(scope="module")
def people(sites):
    return sites[0].people("Ada", "Bo", "Cy", "Di", "Ed", "Eve", "Leaver")


@pytest.fixture
def tokens(people):
    return [person["token"] for person in people]


def listen(site, path, person, origin=None):
    headers = {"Cookie": f"cluedo_session={person['session']}"} if person else {}
    address = site.url.replace("http", "ws") + path
    return connect(address, origin=origin or site.url, additional_headers=headers, proxy=None)


def next_move(socket):
    others = ("<!--invalidate-->", "<!--inbox-->", "<!--waiting-->", "<!--update here ")
    while (message := socket.recv(timeout=30)).startswith(others):
        pass
    return message


def at_once(*calls):
    barrier = Barrier(len(calls))

    def call(arguments):
        site, *rest = arguments
        barrier.wait()
        return site.api(*rest)

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(call, calls))


def test_every_move_of_a_whole_game_reaches_every_socket_as_that_viewers_own(sites, people, tokens):
    acting, listening = sites
    game = acting.start_game(tokens[:3], "modern", visibility="public")
    views = [acting.api(token, f"games/{game}")[1] for token in tokens[:3]]
    seats = {view["you"]: token for view, token in zip(views, tokens, strict=False)}
    director, view = Director(views), views[0]
    with ExitStack() as stack:
        watchers = [*people[:3], people[5]]
        sockets = [
            stack.enter_context(listen(listening, f"/ws/games/{game}/", p)) for p in watchers
        ]
        screens, hands = [{} for _ in sockets], [*(v["hand"] for v in views), []]
        while not view["over"]:
            token, version = seats[view["waiting_for"]], view["version"]
            action = director.choose(acting.api(token, f"games/{game}")[1])
            _, view = acting.api(token, f"games/{game}/actions", {"version": version, **action})
            for socket, shown, hand in zip(sockets, screens, hands, strict=True):
                push = next_move(socket)
                assert push.startswith(f"<!--update game {version} {version + 1}-->")
                apply_swaps(shown, push)
                held = "".join(re.findall(r'aria-label="My cards">(.*?)</div>', shown["hand"]))
                assert re.findall(r'#([\w-]+)"', held) == hand
    assert director.missing(view) == set()


def test_a_socket_is_refused_to_strangers_and_to_other_sites(sites, people, tokens):
    site = sites[0]
    game = site.start_game(tokens[:2], "classic")
    lobby = site.api(tokens[0], "lobbies", {"edition": "classic"})[1]["id"]
    ada, eve = people[0], people[5]
    for path, person, origin in [
        (f"/ws/games/{game}/", eve, None),
        (f"/ws/games/{game}/", None, None),
        (f"/ws/lobbies/{lobby}/", eve, None),
        ("/ws/lobbies/", None, None),
        ("/ws/nowhere/", ada, None),
        (f"/ws/games/{game}/", ada, "https://stranger.example"),
        (f"/ws/games/{game}/", ada, "http://127.0.0.1:1"),
        (f"/ws/games/{game}/", ada, "null"),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            listen(site, path, person, origin)


def test_what_is_not_an_action_is_ignored_on_a_socket(sites, people, tokens):
    site = sites[0]
    game = site.start_game(tokens[:2], "classic")
    with listen(site, f"/ws/games/{game}/?language=%ff", people[0]) as socket:
        for junk in ('{"type": "roll", "version": 1}', "", b"\xff\x00"):
            socket.send(junk)
        assert (
            site.api(tokens[0], f"games/{game}/actions", {"version": 1, "type": "roll"})[0] == 200
        )
        assert next_move(socket).startswith("<!--update game 1 2-->")


def test_signing_out_closes_that_sessions_sockets(sites, people):
    leaver, token = people[6], "x" * 32
    game = sites[0].start_game([people[0]["token"], leaver["token"]], "classic")
    with listen(sites[1], f"/ws/games/{game}/", leaver) as socket:
        headers = {
            "Cookie": f"cluedo_session={leaver['session']}; cluedo_csrf={token}",
            "X-CSRFToken": token,
        }
        sites[0].fetch("/accounts/logout/", b"", headers)
        with pytest.raises(ConnectionClosed):
            next_move(socket)
    with pytest.raises(InvalidStatus, match="403"):
        listen(sites[1], f"/ws/games/{game}/", leaver)


def test_the_same_roll_sent_eight_times_at_once_rolls_once(sites, tokens):
    for _ in range(5):
        game = sites[0].start_game(tokens[:3], "modern")
        roll = (tokens[0], f"games/{game}/actions", {"version": 1, "type": "roll"})
        answers = at_once(*((site, *roll) for site in sites * 4))
        assert Counter(body.get("error") for _, body in answers) == {None: 1, "stale_version": 7}
        events = sites[1].api(tokens[0], f"games/{game}")[1]["events"]
        assert [event["type"] for event in events].count("rolled") == 1


def test_of_those_who_pick_one_suspect_at_once_one_gets_it_and_the_rest_are_told(sites, tokens):
    for _ in range(5):
        _, lobby = sites[0].api(
            tokens[0], "lobbies", {"edition": "classic", "visibility": "public"}
        )
        path, plum = f"lobbies/{lobby['id']}/join", {"suspect": "plum"}
        answers = at_once(*((sites[n % 2], tokens[n], path, plum) for n in range(5)))
        assert Counter(body.get("error") for _, body in answers) == {None: 1, "suspect_taken": 4}


def test_starting_twice_at_once_makes_one_game(sites, tokens):
    _, lobby = sites[0].api(tokens[0], "lobbies", {"edition": "classic", "visibility": "public"})
    sites[0].api(tokens[1], f"lobbies/{lobby['id']}/join", {})
    answers = at_once(
        *((site, tokens[0], f"lobbies/{lobby['id']}/start", {}) for site in sites * 2)
    )
    assert Counter(body.get("error") for _, body in answers) == {None: 1, "already_started": 3}
