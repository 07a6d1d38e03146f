"""What real sockets show only now and then. tests/cluedo_site/server/test_live.py has the rest."""

import asyncio
import gc
import json
from datetime import timedelta
from ipaddress import ip_network
from time import monotonic
from unittest.mock import patch

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from autobahn.exception import Disconnected
from channels.layers import channel_layers, get_channel_layer
from channels.routing import URLRouter
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from core import rate_limits
from core.rate_limits import RateLimit
from core.work_queue import Lane, work_queue
from games.consumers import heartbeat, lobby_list, routes
from games.models import Screen
from games.selectors.change_markers import Viewer
from games.services import broadcasts
from games.services.lobbies import presence, screens
from tests.core.test_work_queue import held_up
from tests.support.site import classic_game, gather

pytestmark = pytest.mark.both_databases


@pytest.mark.django_db(transaction=True)
def test_a_push_to_a_page_that_has_just_gone_still_lets_its_socket_tidy_up(ada):
    lobby, sent, groups = gather([ada]), [], []
    presence.mark_connected(lobby_id=lobby.id, user_id=ada.user.pk)
    scope = _scope(f"/ws/lobbies/{lobby.id}/", ada)

    async def visit():
        incoming, layer = asyncio.Queue(), get_channel_layer()
        incoming.put_nowait({"type": "websocket.connect"})

        async def send(message):
            sent.append(message["type"])
            if message["type"] == "websocket.accept":
                await layer.group_send(broadcasts.lobby_group(lobby.id), {"type": "invalidate"})
            else:
                incoming.put_nowait({"type": "websocket.disconnect", "code": 1001})
                raise Disconnected

        await URLRouter(routes)(scope, incoming.get, send)
        groups.extend(layer.groups)

    async_to_sync(visit)()
    assert sent == ["websocket.accept", "websocket.send"]
    assert groups == []
    assert presence.connected(lobby_id=lobby.id, user_ids=[ada.user.pk]) == set()


def _scope(path, person, *headers):
    cookie = f"cluedo_session={person.client.session.session_key}".encode()
    return {
        "type": "websocket",
        "path": path,
        "query_string": b"",
        "headers": [(b"cookie", cookie), *headers],
        "client": ("127.0.0.1", 1),
    }


def _received(scope, *steps):
    """What the socket does on connecting, and after each of these."""

    async def visit():
        socket = ApplicationCommunicator(URLRouter(routes), scope)
        await socket.send_input({"type": "websocket.connect"})
        heard = [await socket.receive_output(30)]
        for step in steps:
            await sync_to_async(step)()
            heard.append(await socket.receive_output(30))
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return [message["type"].removeprefix("websocket.") for message in heard]

    # Each visit has an event loop of its own, and a layer belongs to one.
    with patch.dict(channel_layers.backends, clear=True):
        return async_to_sync(visit)()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("since_a_push", [False, True])
@pytest.mark.parametrize("end", ["signed out", "new password", "suspended"])
def test_a_silent_socket_that_missed_its_disconnect_is_pushed_no_more(
    trio, bo, monkeypatch, end, since_a_push
):
    game, user = classic_game(trio), User.objects.filter(pk=bo.user.pk)

    def end_it_and_move():
        {
            "signed out": Session.objects.all().delete,
            "new password": lambda: user.update(password="another"),
            "suspended": lambda: user.update(locked_out_until=timezone.now() + timedelta(1)),
        }[end]()
        monkeypatch.setattr("games.consumers.base.monotonic", lambda: monotonic() + 30)
        game.act("white", "resign")

    earlier = [lambda: game.do("move", to="lounge")] * since_a_push
    heard = _received(_scope(f"/ws/games/{game.id}/", bo), *earlier, end_it_and_move)
    assert heard == ["accept", *["send"] * since_a_push, "close"]


@pytest.mark.django_db(transaction=True)
def test_an_idle_socket_does_not_keep_its_last_message_in_memory(ada):
    lobby, kept = gather([ada]), []

    def push(**more):
        message = {"type": "invalidate", **more}
        async_to_sync(get_channel_layer().group_send)(broadcasts.lobby_group(lobby.id), message)

    def search_memory():
        gc.collect()
        kept.extend(
            each for each in gc.get_objects() if type(each) is dict and "a_large_view" in each
        )
        push()

    scope = _scope(f"/ws/lobbies/{lobby.id}/", ada)
    assert _received(scope, lambda: push(a_large_view=[]), search_memory) == [
        "accept",
        "send",
        "send",
    ]
    assert kept == []


@pytest.mark.django_db(transaction=True)
def test_sockets_count_against_their_address(ada, monkeypatch, settings, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(rate_limits, "PER_ADDRESS", RateLimit("requests-from", 1, 60))
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    addresses = (b"192.0.2.1", b"192.0.2.1", b"192.0.2.2")
    scopes = [_scope("/ws/home/", ada, (b"x-forwarded-for", each)) for each in addresses]
    assert [_received(scope) for scope in scopes] == [["accept"], ["close"], ["accept"]]


@pytest.mark.django_db(transaction=True)
def test_a_sign_out_while_a_socket_is_being_admitted_is_not_missed(trio, bo, monkeypatch):
    game, group = classic_game(trio), broadcasts.chat_group

    def after_signing_out(lobby_id):
        Session.objects.all().delete()
        return group(lobby_id)

    monkeypatch.setattr(broadcasts, "chat_group", after_signing_out)
    assert _received(_scope(f"/ws/games/{game.id}/", bo)) == ["close"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("told", [True, False])
def test_a_big_screen_is_pushed_moves_until_its_link_ends(trio, ada, monkeypatch, told):
    game = classic_game(trio)
    key = screens.begin(lobby_id=game.lobby.id, host=ada.user).key

    def end_it():
        if told:
            screens.end(lobby_id=game.lobby.id, host=ada.user)
        else:
            Screen.objects.all().delete()
            monkeypatch.setattr("games.consumers.base.monotonic", lambda: monotonic() + 30)

    steps = [end_it, lambda: game.do("end_turn")]
    steps = steps if told else [lambda: [step() for step in (end_it, lambda: game.do("end_turn"))]]
    scope = {**_scope(f"/ws/screens/{key}/", ada), "headers": []}
    heard = _received(scope, lambda: game.do("move", to="lounge"), *steps)
    assert heard == ["accept", "send", *["send"] * told, "close"]


@pytest.mark.django_db(transaction=True)
def test_a_waiting_action_is_reassured_and_then_dropped_when_its_page_goes(trio, ada, monkeypatch):
    game = classic_game(trio)
    monkeypatch.setattr("games.consumers.answering._REASSURE_SECONDS", 0.01)
    monkeypatch.setattr("core.work_queue._BLOCKED_SECONDS", 600)

    async def visit():
        socket = ApplicationCommunicator(URLRouter(routes), _scope(f"/ws/games/{game.id}/", ada))
        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output(30)
        async with held_up(work_queue, jobs=2):
            action = "id=1&version=1&type=move&to=lounge"
            await socket.send_input({"type": "websocket.receive", "text": action})
            heard = await socket.receive_output(30)
            await socket.send_input({"type": "websocket.disconnect", "code": 1001})
            async with asyncio.timeout(5):
                while work_queue.longest_wait(Lane.MOVES):
                    await asyncio.sleep(0.01)
        await socket.wait(30)
        return heard["text"]

    with patch.dict(channel_layers.backends, clear=True):
        assert async_to_sync(visit)() == "<!--waiting-->"
    assert game.version == 1


@pytest.mark.django_db(transaction=True)
def test_a_routine_fetch_is_put_off_while_moves_are_waiting(trio, ada, monkeypatch):
    game = classic_game(trio)
    beat = f"id=beat&beat=1&game={game.version}&clock={game.row.clock_version}"
    monkeypatch.setattr("games.consumers.game._BEATS_TO_A_FIRST_FETCH", (0, 1))
    monkeypatch.setattr(heartbeat, "on_beating", heartbeat.Batcher(0))

    async def visit():
        socket = ApplicationCommunicator(URLRouter(routes), _scope(f"/ws/games/{game.id}/", ada))
        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output(30)
        told = []
        for waited in (2, 2, 0):
            with patch.object(work_queue, "longest_wait", return_value=waited):
                await socket.send_input({"type": "websocket.receive", "text": beat})
                while (text := (await socket.receive_output(30))["text"]).startswith("<"):
                    pass
                told.append(json.loads(text)["news"])
        await socket.send_input({"type": "websocket.disconnect", "code": 1001})
        await socket.wait(30)
        return told

    with patch.dict(channel_layers.backends, clear=True):
        assert async_to_sync(visit)() == [False, False, True]


@pytest.mark.django_db(transaction=True)
def test_a_page_that_reconnects_fetches_only_if_it_has_missed_something(trio, ada, bo):
    game = classic_game(trio)

    def first_answer(mark, notes=0):
        versions = f"game={game.version}&clock={game.row.clock_version}&notes={notes}"

        async def visit():
            socket = ApplicationCommunicator(URLRouter(routes), scope)
            await socket.send_input({"type": "websocket.connect"})
            await socket.receive_output(30)
            text = f"id=beat&beat=1&{versions}&mark={mark}"
            await socket.send_input({"type": "websocket.receive", "text": text})
            answer = json.loads((await socket.receive_output(30))["text"])
            await socket.send_input({"type": "websocket.disconnect", "code": 1001})
            await socket.wait(30)
            return answer["news"], answer["mark"]

        with patch.dict(channel_layers.backends, clear=True):
            return async_to_sync(visit)()

    scope = _scope(f"/ws/games/{game.id}/", ada)
    news, mark = first_answer("none")
    assert (news, first_answer(mark)) == (True, (False, mark))
    game.suggest("plum", "wrench")
    told = game.access(ada).last_telling()
    assert [first_answer(mark, notes)[0] for notes in (0, told)] == [True, False]
    bo.post(f"/lobbies/{game.lobby.id}/chat/", text="Are you there?")
    assert first_answer(mark, told)[0]


def test_any_number_of_heartbeats_are_read_in_six_queries(trio, django_assert_num_queries):
    games, players = [classic_game(trio) for _ in range(3)], [each.user.pk for each in trio]
    beats = [
        heartbeat.Beat(
            Viewer(game.id, each.user.pk, True),
            game.lobby.id,
            each.user,
            each.client.session.session_key,
            players,
        )
        for game in games
        for each in trio
    ]
    Session.objects.filter(pk=beats[0].session_key).delete()
    with django_assert_num_queries(6):
        readings = heartbeat.read(beats)
    assert list(readings) == [beat for beat in beats if beat.user != trio[0].user]


def test_the_scheduler_gives_five_turns_a_second_and_none_past_a_pages_own_heartbeat():
    scheduler = lobby_list.RefreshScheduler()
    waits = [scheduler.reserve(1000) for _ in range(150)]
    assert waits[:100] == pytest.approx([n / 5 for n in range(100)])
    assert waits[101:] == [None] * 49
    assert scheduler.reserve(1010) == pytest.approx(10.1, abs=0.11)
    assert scheduler.reserve(2000) == 0


def test_changes_that_come_while_a_lobby_list_waits_its_turn_make_one_invalidation(monkeypatch):
    socket, sent = lobby_list.LobbyListConsumer(), asyncio.Queue()
    monkeypatch.setattr(lobby_list, "_scheduler", lobby_list.RefreshScheduler())
    monkeypatch.setattr(socket, "send", sent.put)

    async def sent_after(changes):
        for _ in range(changes):
            await socket.invalidate({})
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return sent.qsize()

    assert [asyncio.run(sent_after(changes)) for changes in (3, 1)] == [1, 2]
    socket.closed = True
    assert asyncio.run(sent_after(1)) == 2
