"""A big screen's socket. It is sent the moves that a spectator would be, while its key lasts."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from core.work_queue import BusyError, Lane, work_queue
from games.rendering.television import TelevisionRenderer
from games.selectors import lobbies, screens
from games.services import broadcasts
from games.services.lobbies import presence

from .answering import AnsweringConsumer


class ScreenConsumer(AnsweringConsumer):
    # The table whose television this is. A watcher's page is none.
    _television_at = ""

    def authorise(self) -> list[str]:
        self.holder = self.route["key"]
        screen = screens.screen_with_key(self.route["key"])
        lobby = screen.lobby
        self._television_at = lobby.id if screen.key == self.route["key"] else ""
        groups = [broadcasts.lobby_group(lobby.id), broadcasts.screen_group(lobby.id)]
        # Its page is loaded again for each game, and so has a new socket.
        if (game := lobbies.latest_game(lobby)) is None:
            return groups
        self.game_id, self._renderer = game.id, TelevisionRenderer(game.id)
        return [*groups, broadcasts.game_group(game.id, None)]

    async def websocket_disconnect(self, message: Any) -> None:
        """Any other television there is told to fetch, which marks it as showing again."""
        if lobby_id := self._television_at:
            with suppress(BusyError):
                await work_queue.run(
                    Lane.SOCKETS, lambda: presence.mark_television(lobby_id, showing=False)
                )
        await super().websocket_disconnect(message)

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
