"""A big screen's socket. It is sent the moves that a spectator would be, while its key lasts."""

from collections.abc import Mapping
from typing import Any

from games.rendering.move_updates import MoveRenderer
from games.selectors import lobbies, screens
from games.services import broadcasts

from .answering import AnsweringConsumer


class ScreenConsumer(AnsweringConsumer):
    def authorise(self) -> list[str]:
        self.holder = self.route["key"]
        lobby = screens.shown_lobby(self.route["key"])
        # Its page is loaded again for each game, and so has a new socket.
        if (game := lobbies.latest_game(lobby)) is None:
            return [broadcasts.lobby_group(lobby.id)]
        self.game_id, self._renderer = game.id, MoveRenderer(game.id)
        return [broadcasts.lobby_group(lobby.id), broadcasts.game_group(game.id, None)]

    def recheck(self) -> None:
        screens.shown_lobby(self.route["key"])

    async def invalidate(self, message: dict[str, Any]) -> None:
        # It may be that the host has ended the show.
        self.trusted_until = 0
        await super().invalidate(message)

    async def moved(self, message: dict[str, Any]) -> None:
        if await self.is_still_allowed():
            await self.send(self._renderer.show(message))

    async def answer(self, fields: Mapping[str, str]) -> dict[str, object]:
        """All that its page sends is the heartbeat."""
        return {"news": True}
