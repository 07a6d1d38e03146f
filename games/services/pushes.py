"""Tell open pages what changed, once it is stored.

A move is pushed as each seat's own view. Anything else is a poke with no content,
and the page asks for what is new over HTTP, where its right to see it is checked again.
"""

from collections.abc import Iterable

from django.db import transaction

from accounts import sockets
from games.models import Event, Lobby
from games.selectors.games import Snapshot

LOBBY_LIST = "lobbies"


def game_group(game_id: str, viewer: str | None) -> str:
    return f"game.{game_id}.{viewer or 'public'}"


def lobby_group(lobby_id: str) -> str:
    return f"lobby.{lobby_id}"


def chat_group(lobby_id: str) -> str:
    """Apart from the lobby's group, so that spectators cannot tell when players talk."""
    return f"chat.{lobby_id}"


def home_group(user_id: int) -> str:
    return f"home.{user_id}"


def poke(*groups: str) -> None:
    sockets.send_on_commit({group: {"type": "poke"} for group in groups})


def lobby_changed(lobby: Lobby, also: Iterable[int] = ()) -> None:
    people = {*lobby.members.values_list("user_id", flat=True), *also}
    listed = [LOBBY_LIST] if lobby.public else []
    poke(lobby_group(lobby.id), *listed, *map(home_group, people))


def game_moved(after: Snapshot, events: list[Event]) -> None:
    def announce() -> None:
        viewers = [*after.seats, *([None] if after.game.public else [])]
        sockets.send(
            {
                game_group(after.game.id, viewer): {
                    "type": "moved",
                    "view": after.view(viewer, events),
                }
                for viewer in viewers
            }
        )

    transaction.on_commit(announce, robust=True)
