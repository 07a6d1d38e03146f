"""The sockets of pages that are only ever told to refetch."""

from typing import Any

from accounts.models import User
from games.selectors import audience, lobbies
from games.services import broadcasts

from .base import BaseConsumer


class InboxConsumer(BaseConsumer):
    """For pages that have nothing else to receive."""

    allows_locked_out = True

    def groups_for(self, user: User, **route: str) -> list[str]:
        return []


class HomeConsumer(BaseConsumer):
    def groups_for(self, user: User, **route: str) -> list[str]:
        return [broadcasts.home_group(user.pk)]

    async def inbox(self, message: dict[str, Any]) -> None:
        # The home page lists the notices that await an answer.
        await super().inbox(message)
        await self.invalidate(message)


class AudienceConsumer(BaseConsumer):
    """For those who wait to watch a game that has not begun."""

    def groups_for(self, user: User, **route: str) -> list[str]:
        lobby = audience.lobby_watched(lobby_id=route["lobby_id"], user=user)
        return [broadcasts.lobby_group(lobby.id)]


class LobbyConsumer(BaseConsumer):
    def groups_for(self, user: User, **route: str) -> list[str]:
        lobby = lobbies.visible_lobby(lobby_id=route["lobby_id"], user=user)
        if not lobbies.belongs(lobby, user):
            return [broadcasts.lobby_group(lobby.id)]
        self.present_at = lobby.id
        return [broadcasts.lobby_group(lobby.id), broadcasts.chat_group(lobby.id)]

    async def presence_changed(self, message: dict[str, Any]) -> None:
        await self.invalidate(message)
