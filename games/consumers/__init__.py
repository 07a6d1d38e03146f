"""WebSocket consumers. A page receives updates here, and fetches any that it missed over HTTP."""

from typing import Any

from django.urls import re_path

from games.identifiers import ID_PATTERN, SCREEN_KEY_PATTERN

from . import pages
from .base import BaseConsumer
from .game import GameConsumer
from .lobby_list import LobbyListConsumer
from .screen import ScreenConsumer
from .shared_device import SharedDeviceConsumer

__all__ = ["BaseConsumer", "routes"]

_ROUTES: dict[str, Any] = {
    r"^ws/notices/$": pages.InboxConsumer,
    r"^ws/home/$": pages.HomeConsumer,
    r"^ws/lobbies/$": LobbyListConsumer,
    rf"^ws/lobbies/(?P<lobby_id>{ID_PATTERN})/$": pages.LobbyConsumer,
    rf"^ws/lobbies/(?P<lobby_id>{ID_PATTERN})/audience/$": pages.AudienceConsumer,
    rf"^ws/games/(?P<game_id>{ID_PATTERN})/$": GameConsumer,
    rf"^ws/games/(?P<game_id>{ID_PATTERN})/shared/$": SharedDeviceConsumer,
    rf"^ws/screens/(?P<key>{SCREEN_KEY_PATTERN})/$": ScreenConsumer,
    r"": BaseConsumer,
}
routes: list[Any] = [re_path(path, consumer.as_asgi()) for path, consumer in _ROUTES.items()]
