"""The sockets of a tournament's pages, which are only ever told to refetch."""

from typing import Any

from django.urls import re_path

from accounts.models import User
from games.consumers import BaseConsumer
from games.consumers.lobby_list import LobbyListConsumer
from games.identifiers import ID_PATTERN, SCREEN_KEY_PATTERN
from games.services import broadcasts

from . import selectors
from .services import notices


class _PageConsumer(LobbyListConsumer):
    """Entrants take turns to refetch, as lobby lists do, since there may be 120 of them."""

    _organises = False

    def groups_for(self, user: User, **route: str) -> list[str]:
        tournament = selectors.visible(tournament_id=route["tournament_id"], user=user)
        self._organises = selectors.organises(tournament, user)
        if selectors.entry_of(tournament, user):
            self.present_at = tournament.id
        arrivals = [broadcasts.chat_group(tournament.id)] if self._organises else []
        return [notices.group(tournament.id), *arrivals]

    async def invalidate(self, message: dict[str, Any]) -> None:
        await (self.invalidate_now(message) if self._organises else super().invalidate(message))

    async def invalidate_now(self, message: dict[str, Any]) -> None:
        await BaseConsumer.invalidate(self, message)

    presence_changed = invalidate_now


class _ProjectorConsumer(BaseConsumer):
    def authorise(self) -> list[str]:
        self.holder = self.route["key"]
        return [notices.group(selectors.on_screen(self.route["key"]).id)]

    invalidate_now = BaseConsumer.invalidate


_ROUTES: dict[str, Any] = {
    rf"^ws/tournaments/(?P<tournament_id>{ID_PATTERN})/$": _PageConsumer,
    rf"^ws/tournaments/screens/(?P<key>{SCREEN_KEY_PATTERN})/$": _ProjectorConsumer,
}
routes: list[Any] = [re_path(path, consumer.as_asgi()) for path, consumer in _ROUTES.items()]
