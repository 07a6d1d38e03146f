"""What real sockets show only now and then. tests/cluedo_site/test_live.py has the rest."""

import asyncio

import pytest
from asgiref.sync import async_to_sync
from autobahn.exception import Disconnected
from channels.layers import get_channel_layer
from channels.routing import URLRouter

from games.consumers import routes
from games.services import presence, pushes
from tests.support.site import gather


@pytest.mark.django_db(transaction=True)
def test_a_push_to_a_page_that_has_just_gone_still_lets_its_socket_tidy_up(ada):
    lobby, layer, sent = gather([ada]), get_channel_layer(), []
    presence.arrive(lobby_id=lobby.id, user_id=ada.user.pk)
    cookie = f"sessionid={ada.client.session.session_key}".encode()
    scope = {
        "type": "websocket",
        "path": f"/ws/lobbies/{lobby.id}/",
        "headers": [(b"cookie", cookie)],
    }

    async def visit():
        incoming = asyncio.Queue()
        incoming.put_nowait({"type": "websocket.connect"})

        async def send(message):
            sent.append(message["type"])
            if message["type"] == "websocket.accept":
                await layer.group_send(pushes.lobby_group(lobby.id), {"type": "poke"})
            else:
                incoming.put_nowait({"type": "websocket.disconnect", "code": 1001})
                raise Disconnected

        await URLRouter(routes)(scope, incoming.get, send)

    async_to_sync(visit)()
    assert sent == ["websocket.accept", "websocket.send"]
    assert pushes.lobby_group(lobby.id) not in layer.groups
    assert presence.connected(lobby_id=lobby.id, user_ids=[ada.user.pk]) == set()
