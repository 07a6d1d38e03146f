"""Who one game page shows as connected, so that a change can be sent to it with no query."""

from collections.abc import Iterable

from games.rendering import presence
from games.rendering.updates import Update
from games.selectors.games import GameAccess


class ConnectedPlayers:
    def __init__(self, access: GameAccess) -> None:
        # A page is loaded again, with a new socket, when a name changes.
        self._player_names = access.player_names
        self._suspects = {user_id: suspect for suspect, user_id in access.occupants.items()}
        self._here: set[str] = set()

    def reset(self, user_ids: Iterable[int]) -> None:
        self._here = {self._suspects[user_id] for user_id in user_ids}

    def note(self, *, user_id: int, connected: bool) -> bool:
        """Say whether that changes what the page shows."""
        before = self._here
        if suspect := self._suspects.get(user_id):
            self._here = before | {suspect} if connected else before - {suspect}
        return self._here != before

    def update(self) -> Update:
        return presence.update(self._player_names, self._here)
