"""A shared device's socket outlasts a player's go, so it is sent no card and takes no action."""

import json
from unittest.mock import patch

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from channels.layers import channel_layers
from channels.routing import URLRouter

from games.consumers import routes
from tests.support.sharing import sharers_of
from tests.support.site import classic_game

from .test_sockets import _scope

pytestmark = pytest.mark.django_db(transaction=True)


def test_it_is_told_only_to_ask_and_cannot_have_the_keepers_socket(ada, bo, eve):
    game = classic_game([ada, *sharers_of(ada, "Maya"), bo])

    async def connect(path, person):
        socket = ApplicationCommunicator(URLRouter(routes), _scope(f"/ws{game.url}{path}", person))
        await socket.send_input({"type": "websocket.connect"})
        return socket, (await socket.receive_output(30))["type"]

    async def visit():
        opened = [
            await connect(*asked) for asked in (("shared/", ada), ("", ada), ("shared/", eve))
        ]
        socket = opened[0][0]
        action = "id=1&type=move&to=hall&version=1"
        await socket.send_input({"type": "websocket.receive", "text": action})
        refusal = json.loads((await socket.receive_output(30))["text"])["error"]
        await sync_to_async(game.do)("move", to="lounge")
        pushed = (await socket.receive_output(30))["text"]
        for each, _answer in opened:
            await each.send_input({"type": "websocket.disconnect", "code": 1000})
            await each.wait(30)
        return [answer for _socket, answer in opened], refusal, pushed

    with patch.dict(channel_layers.backends, clear=True):
        answers, refusal, pushed = async_to_sync(visit)()
    assert answers == ["websocket.accept", "websocket.close", "websocket.close"]
    assert (refusal, pushed) == ("malformed", "<!--invalidate-->")
