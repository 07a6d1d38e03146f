"""What plain `serve` does with too much, and with actions on a socket."""

import json
import socket
from contextlib import ExitStack, suppress
from random import Random
from urllib.parse import urlencode

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.consumers import base
from games.rules import EDITIONS
from games.rules.actions import FIELDS
from tests.support.browsing import Person
from tests.support.servers import Site, eventually

from .test_live import listen

pytestmark = pytest.mark.slow

MEGABYTE = 2**20


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site.migrated(tmp_path_factory.mktemp("site"), CLUEDO_RATE_LIMITS="on") as running:
        yield running
    assert "Traceback" not in running.log.read_text()
    assert "ERROR" not in running.log.read_text()


@pytest.fixture(scope="module")
def guests(site):
    return site.people(*(f"Guest {n}" for n in range(40)))


@pytest.fixture
def table(site, guests):
    """A game, and its two players. The first is to roll."""
    players = [guests.pop(), guests.pop()]
    return site.start_game([each["token"] for each in players], "classic"), *players


def send(connection, **fields):
    connection.send(urlencode({"id": "1", **fields}))
    while not (message := connection.recv(timeout=30)).startswith("{"):
        pass
    return json.loads(message)


def code_of_closing(connection):
    with pytest.raises(ConnectionClosed) as closed:
        any(not connection.recv(timeout=30) for _ in range(1000))
    return closed.value.rcvd.code


def version(site, game, person):
    return site.api(person["token"], f"games/{game}")[1]["version"]


def test_an_action_on_a_socket_counts_once_and_meets_the_forms_checks(site, table):
    game, ada, bo = table
    with (
        listen(site, f"/ws/games/{game}/", ada) as hers,
        listen(site, f"/ws/games/{game}/", bo) as his,
    ):
        assert send(his, version=1, type="roll")["error"] == "not_your_move"
        assert send(hers, type="roll")["error"] == "missing_field"
        assert send(hers, version="²", type="roll")["error"] == "bad_value"
        assert send(hers, version=1, type="roll") == {"id": "1", "status": 200, "version": 2}
        again = send(hers, version=1, type="roll")
        assert (again["status"], again["error"]) == (409, "stale_version")
    assert version(site, game, ada) == 2


def test_a_heartbeat_tells_of_news_that_the_viewer_may_have(site, guests):
    ada, bo, eve = (guests.pop() for _ in range(3))
    game = site.start_game([ada["token"], bo["token"]], "classic", visibility="public")
    stored = f"from games.models import *; game = Game.objects.get(pk='{game}');"
    lobby, clock = site.shell(stored + "print(game.lobby_id, game.clock_version)").split()
    with (
        listen(site, f"/ws/games/{game}/", ada) as hers,
        listen(site, f"/ws/games/{game}/", eve) as spectators,
    ):

        def news(**page):
            fields = {"beat": 1, "game": 1, "clock": clock, **page}
            return [send(each, **fields)["news"] for each in (hers, spectators)]

        assert news() == [False, False]
        assert news(game=0) == news(clock=999) == [True, True]
        headers = Person("", bo["session"], "").headers
        assert site.fetch(f"/lobbies/{lobby}/chat/", b"text=Hello", headers)[0] == 204
        assert (news(), news(seen=99)) == ([True, False], [False, False])
        assert site.fetch(f"/games/{game}/updates/?seat=mustard", None, headers)[0] == 200
        assert news() == [False, False], "Bo has come, and that is pushed"
        assert send(hers, beat=1, game="x")["error"] == "bad_value"
    assert site.shell(stored + f"print(game.seats.get(user={ada['id']}).seen_version)") == "1"


def test_a_spectator_cannot_act_on_a_socket(site, guests):
    ada, bo, eve = (guests.pop() for _ in range(3))
    game = site.start_game([ada["token"], bo["token"]], "classic", visibility="public")
    with listen(site, f"/ws/games/{game}/", eve) as hers:
        assert send(hers, version=1, type="roll")["error"] == "not_seated"


@pytest.mark.parametrize(
    "change",
    [
        "Session.objects.filter(pk='{session}').delete()",
        "Session.objects.filter(pk='{session}').update(expire_date=now())",
        "User.objects.filter(pk={id}).update(password='!another')",
        "User.objects.filter(pk={id}).update(is_active=False)",
        "User.objects.filter(pk={id}).update(locked_out_until=now().replace(year=3000, day=1))",
    ],
    ids=["signed out", "expired", "new password", "inactive", "suspended"],
)
def test_a_socket_that_missed_the_word_to_hang_up_still_cannot_act(site, table, change):
    game, ada, bo = table
    with listen(site, f"/ws/games/{game}/", ada) as hers:
        site.shell(
            "from django.contrib.sessions.models import Session; from accounts.models import User;"
            f"from django.utils.timezone import now; {change.format(**ada)}"
        )
        with pytest.raises(ConnectionClosed):
            send(hers, version=1, type="roll")
    assert version(site, game, bo) == 1


def test_a_long_message_closes_the_socket(site, table):
    game, ada, _bo = table
    with listen(site, f"/ws/games/{game}/", ada) as hers:
        hers.send("x" * base.LONGEST_MESSAGE)
        assert send(hers, version=1, type="roll")["status"] == 200
        hers.send("x" * (base.LONGEST_MESSAGE + 1))
        assert code_of_closing(hers) == base.TOO_LONG
    with listen(site, f"/ws/games/{game}/", ada) as hers:
        with pytest.raises(ConnectionClosed):
            send(hers, version=2, type="resign", padding="x" * MEGABYTE)
        assert hers.close_code == 1009
    assert version(site, game, ada) == 2


def test_a_flood_of_messages_closes_the_socket(site, table):
    game, ada, _bo = table
    with listen(site, f"/ws/games/{game}/", ada) as hers:
        with suppress(ConnectionClosed):
            for _ in range(3 * base.MOST_MESSAGES):
                hers.send("hello")
        assert code_of_closing(hers) == base.TOO_OFTEN


def test_one_person_has_only_so_many_sockets(site, table):
    _game, ada, bo = table

    def may_connect(person):
        with suppress(InvalidStatus), listen(site, "/ws/home/", person):
            return True

    with ExitStack() as tabs:
        for _ in range(base.MAX_SOCKETS_PER_USER):
            last = tabs.enter_context(listen(site, "/ws/notices/", ada))
        assert not may_connect(ada)
        assert may_connect(bo)
        last.close()
        eventually(lambda: may_connect(ada), "the closed socket to make room")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused_before_it_has_all_come_and_is_not_kept(site, chunked):
    server = psutil.Process(site.process.pid)
    assert site.fetch("/api/v1/lobbies", b"x" * 100_000)[0] == 401
    memory, files = server.memory_info().rss, server.open_files()
    length = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {4096 * MEGABYTE}"
    piece = b"%x\r\n%s\r\n" % (MEGABYTE, b"x" * MEGABYTE) if chunked else b"x" * MEGABYTE
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(
            f"POST /api/v1/lobbies HTTP/1.1\r\nHost: localhost\r\n{length}\r\n\r\n".encode()
        )
        connection.sendall(piece)
        head, _, body = connection.recv(4096).partition(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 413")
        assert json.loads(body)["error"] == "too_large"
        with suppress(ConnectionError):
            for _ in range(100):
                connection.sendall(piece)
        assert server.memory_info().rss - memory < 20 * MEGABYTE
        assert not [f for f in server.open_files() if f not in files and "sqlite" not in f.path]


def test_a_person_is_told_in_words_that_a_form_is_too_large(site):
    answer = site.fetch("/accounts/login/", b"x" * 300_000, {"Accept": "text/html"})
    assert answer == (413, "That request is too large.")


ODD = [
    "",
    " ",
    "\x00",
    "%",
    "%ff",
    "%ed%a0%80",
    "-1",
    "1e9",
    "9" * 30,
    "٣",
    "[]",
    "'",
    "<b>",
    "é" * 60,
]


@pytest.mark.parametrize("seed", range(2))
def test_no_message_on_a_socket_is_a_server_error(site, table, seed):
    game, *players = table
    chance, edition, statuses = Random(seed), EDITIONS["classic"], set()
    values = [*edition.cards, *FIELDS, "7,4", "centre", *ODD]
    names = ["version", "type", "to", "card", "suspect", "weapon", "room", "bonus", "", "%00"]
    for _ in range(25):
        view = site.api(players[0]["token"], f"games/{game}")[1]
        mover = players[view["waiting_for"] != view["you"]]
        offers = site.api(mover["token"], f"games/{game}")[1]["actions"]
        offer = chance.choice([each for each in offers if each["type"] not in ("accuse", "resign")])
        sound = {"version": view["version"], "suspect": "plum", "weapon": "rope"}
        sound |= {name: v if name == "type" else chance.choice(v) for name, v in offer.items()}
        with listen(site, f"/ws/games/{game}/", mover) as connection:
            for spoilt in (3, 3, 2, 2, 2, 1, 1, 1, 0):
                connection.send(
                    chance.choice([chance.randbytes(20), "".join(chance.sample(ODD, 4))])
                )
                fields = sound | {
                    chance.choice(names): chance.choice(values) for _ in range(spoilt)
                }
                if fields["type"] not in ("accuse", "resign"):
                    text = "&".join(f"{name}={value}" for name, value in fields.items())
                    connection.send(f"id={chance.choice(ODD)}x&{text}")
                    while not (answer := connection.recv(timeout=30)).startswith("{"):
                        pass
                    statuses.add(json.loads(answer)["status"])
    assert statuses == {200, 409, 422}
