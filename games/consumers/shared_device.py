"""The socket of a device that is passed round. It carries no card, for it outlasts a player's go.

It only tells the page to fetch its updates, and that request says who holds the device by then.
"""

from collections.abc import Mapping
from typing import Any

from accounts.models import User
from games.refusals import RefusalError
from games.selectors import games
from games.services import broadcasts

from .answering import AnsweringConsumer


class SharedDeviceConsumer(AnsweringConsumer):
    def groups_for(self, user: User, **route: str) -> list[str]:
        game = games.game_access(game_id=route["game_id"], user=user).own_seat().game
        self.game_id = game.id
        return [
            broadcasts.game_group(game.id, None),
            broadcasts.lobby_group(game.lobby_id),
            broadcasts.chat_group(game.lobby_id),
        ]

    async def moved(self, message: dict[str, Any]) -> None:
        await self.invalidate(message)

    async def presence_changed(self, message: dict[str, Any]) -> None:
        await self.invalidate(message)

    async def answer(self, fields: Mapping[str, str]) -> dict[str, object]:
        """Its page sends actions as requests, so this can only be the heartbeat."""
        if "beat" not in fields:
            raise RefusalError("malformed")
        return {"news": True}
