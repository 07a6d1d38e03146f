"""Sockets. A page hears its news here, and asks over HTTP for anything that it missed."""

from typing import Any

from django.urls import re_path

from games.identifiers import ID_PATTERN

from . import pages
from .game import GameSocket
from .listener import Listener
from .lobby_list import LobbyList

__all__ = ["Listener", "routes"]

_ROUTES: dict[str, Any] = {
    r"^ws/notices/$": pages.Inbox,
    r"^ws/home/$": pages.Home,
    r"^ws/lobbies/$": LobbyList,
    rf"^ws/lobbies/(?P<lobby_id>{ID_PATTERN})/$": pages.Lobby,
    rf"^ws/games/(?P<game_id>{ID_PATTERN})/$": GameSocket,
    r"": Listener,
}
routes: list[Any] = [re_path(path, consumer.as_asgi()) for path, consumer in _ROUTES.items()]
