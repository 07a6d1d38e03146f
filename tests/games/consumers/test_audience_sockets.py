"""An audience member's socket feeds their notebook, and ends with their stay."""

from time import monotonic
from unittest.mock import patch

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from channels.layers import channel_layers
from channels.routing import URLRouter

from games.consumers import routes
from games.models import AudienceMember
from games.services.lobbies import audience, presence, screens
from tests.support.site import classic_game

from .test_sockets import _received, _scope

pytestmark = [pytest.mark.both_databases, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def game(trio, eve):
    game = classic_game(trio, help="solver")
    audience.join(lobby_id=game.lobby.id, user=eve.user, code=game.lobby.code)
    return game


def test_a_pushed_notebook_builds_on_their_own_marks_and_has_no_odds(game, eve):
    game.do("move", to="lounge")
    steps = (
        lambda: eve.post(f"{game.url}notes/", cell="plum:white", pen="maybe"),
        lambda: game.do("suggest", suspect="green", weapon="rope"),
    )

    async def visit():
        socket = ApplicationCommunicator(URLRouter(routes), _scope(f"/ws{game.url}", eve))
        await socket.send_input({"type": "websocket.connect"})
        await socket.receive_output(30)
        heard = [(await sync_to_async(step)(), await socket.receive_output(30)) for step in steps]
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return heard

    with patch.dict(channel_layers.backends, clear=True):
        (marked, _told), (_, pushed) = async_to_sync(visit)()
    version = marked.text.partition("<!--update notes * ")[2].partition("-->")[0]
    notebook = pushed["text"].partition(f"<!--update notes {version} ")[2]
    assert "mark-maybe" in notebook.partition('id="note-plum-white"')[2][:300]
    assert 'id="note-green-mustard"' in notebook
    assert 'id="odds"' not in notebook


def test_removal_closes_the_socket(game, ada, eve):
    def remove():
        member_id = AudienceMember.objects.get().pk
        audience.remove(lobby_id=game.lobby.id, host=ada.user, member_id=member_id)

    heard = _received(_scope(f"/ws{game.url}", eve), remove, lambda: None)
    assert heard == ["accept", "send", "close"]


def test_one_that_missed_its_removal_is_pushed_no_more(game, eve, monkeypatch):
    def remove_and_move():
        AudienceMember.objects.all().delete()
        monkeypatch.setattr("games.consumers.base.monotonic", lambda: monotonic() + 30)
        game.do("move", to="lounge")

    assert _received(_scope(f"/ws{game.url}", eve), remove_and_move) == ["accept", "close"]


def test_a_television_that_is_switched_off_stops_counting(game, ada, client):
    screen = screens.begin(lobby_id=game.lobby.id, host=ada.user)
    client.get(screen.get_absolute_url())
    for key, still_on in ((screen.watch_key, True), (screen.key, False)):
        _received(_scope(f"/ws/screens/{key}/", ada))
        assert presence.has_television(game.lobby.id) == still_on
