"""Open every kind of socket with spoilt addresses and cookies, and send each one spoilt messages.

These go through the site's ASGI application, its threads and real commits.
"""

import asyncio
import json
from collections import Counter
from urllib.parse import urlencode

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator

from cluedo_site.routing import application
from games import consumers
from games.consumers.base import LONGEST_MESSAGE
from games.services.lobbies import audience, screens
from moderation import consumers as moderation
from tests.support.random_play import random_action
from tests.support.site import StoredGame, classic_game, gather
from tests.support.table import arranged
from tests.support.tournaments import Cup
from tournaments import consumers as tournaments

from . import values

PATHS = [
    "/ws/notices/",
    "/ws/home/",
    "/ws/lobbies/",
    "/ws/lobbies/{lobby}/",
    "/ws/lobbies/{watched}/audience/",
    "/ws/games/{game}/",
    "/ws/games/{game}/shared/",
    "/ws/screens/{screen}/",
    "/ws/tournaments/{cup}/",
    "/ws/tournaments/screens/{projector}/",
    "/ws/moderation/",
]
PATIENCE = 60


def test_every_socket_is_fuzzed():
    *routes, _refuser = [*moderation.routes, *tournaments.routes, *consumers.routes]
    ids = dict.fromkeys(("lobby", "game", "watched", "cup"), "1" * 12)
    paths = [path[1:].format(**ids, screen="1" * 22, projector="1" * 22) for path in PATHS]
    assert [route for route in routes if not any(map(route.resolve, paths))] == []


@pytest.fixture
def sockets(transactional_db, settings):
    settings.RATE_LIMITS = False
    # A layer serves one event loop, and each test has its own.
    channel_layers.backends.clear()
    yield
    channel_layers.backends.clear()


def socket(path, person, query=b"", **headers):
    cookie = f"cluedo_session={person.client.cookies['cluedo_session'].value}".encode()
    usual = {"host": b"testserver", "origin": b"http://testserver", "cookie": cookie}
    sent = [(name.encode(), value) for name, value in {**usual, **headers}.items()]
    opened = WebsocketCommunicator(application, "/", sent)
    opened.scope.update(path=path, query_string=query)
    return opened


def raw(chance):
    return values.text(chance).encode(errors="surrogatepass")


def noise(chance):
    """A frame of text, which is always valid UTF-8, or of bytes."""
    fields = urlencode({chance.choice(["id", "version", raw(chance)]): raw(chance)}).encode()
    document = json.dumps({"type": values.anything(chance)}).encode()
    data = values.spoilt_bytes(chance.choice([raw(chance), fields, document]), chance)
    return {"text": data.decode(errors="replace")} if chance.random() < 0.8 else {"bytes": data}


@pytest.mark.release
def test_no_handshake_or_message_breaks_a_socket(sockets, max_, trio, chance, rounds, faults):
    _ada, bo, cy = trio
    names = {"lobby": gather([max_, bo]).id, "game": classic_game([max_, bo, cy]).id}
    names["screen"] = screens.begin(lobby_id=names["lobby"], host=max_.user).key
    watched = classic_game(trio).lobby
    names["watched"] = audience.join(lobby_id=watched.id, user=max_.user, code=watched.code).id
    (cup := Cup(max_, [bo])).do("show")
    names |= {"cup": cup.id, "projector": cup.row.screen_key}
    opened = Counter()

    async def visit(path, person, **spoilt):
        page = socket(path, person, **spoilt)
        with faults.sending(path, spoilt):
            is_open, _ = await page.connect(PATIENCE)
        opened[path if is_open else None] += 1
        frames = [noise(chance) for _ in range(4 * is_open)]
        with faults.sending(path, frames):
            for frame in frames:
                await page.send_input({"type": "websocket.receive", **frame})
            await page.disconnect(timeout=PATIENCE)

    async def fuzz():
        for path in [path.format(**names) for path in PATHS] * 10 * rounds:
            await visit(path, max_)
            await visit(path, bo, query=chance.choice([b"", b"language="]) + raw(chance))
            await visit(path, bo, cookie=chance.choice([b"", b"cluedo_session="]) + raw(chance))
            await visit(path, bo, **{chance.choice(["host", "origin"]): raw(chance)})
            await visit(values.spoilt_bytes(path.encode(), chance).decode(errors="replace"), bo)

    async_to_sync(fuzz)()
    faults.must_be_none()
    assert opened.keys() >= {None, *(path.format(**names) for path in PATHS)}


async def answer_to(page, fields):
    await page.send_to(urlencode(fields, errors="surrogatepass"))
    while not (heard := await page.receive_from(PATIENCE)).startswith("{"):
        pass
    return json.loads(heard)


def spoilt(fields, chance):
    name = chance.choice([*fields, "room", "bonus", values.text(chance)[:20]])
    changed = {**fields, name: values.text(chance)}
    # A message with no id is not answered, and one that is too long closes the socket.
    answered = changed["id"] and len(urlencode(changed, errors="surrogatepass")) <= LONGEST_MESSAGE
    return changed if answered else spoilt(fields, chance)


@pytest.mark.release
@pytest.mark.parametrize("edition", ["classic", "modern"])
def test_spoilt_actions_are_answered_and_the_game_goes_on(
    sockets, trio, chance, rounds, faults, edition
):
    statuses = Counter()

    async def play(game):
        pages = {seat: socket(f"/ws{game.url}", person) for seat, person in game.people.items()}
        for page in pages.values():
            assert (await page.connect(PATIENCE))[0]
        for _ in range(40):
            state, version = await sync_to_async(lambda: (game.state, game.version))()
            if state.over:
                break
            seat, kind, fields = random_action(state, chance)
            good = {"id": "1", "version": version, "type": kind, **fields}
            counted = 0
            for sent in [*(spoilt(good, chance) for _ in range(6)), good]:
                with faults.sending(edition, sent):
                    status = (await answer_to(pages[seat], sent))["status"]
                    statuses[status] += 1
                    counted += status == 200
                    assert status < 500
            assert await sync_to_async(lambda: game.version)() == version + counted
        await asyncio.gather(*(page.disconnect(timeout=PATIENCE) for page in pages.values()))

    async def fuzz():
        while statuses[200] < 40 * rounds:
            await play(await sync_to_async(StoredGame)(trio, arranged(edition)))
            faults.must_be_none()

    async_to_sync(fuzz)()
    assert statuses.keys() == {200, 409, 422}
