"""Tell open pages what changed, once it is stored.

A move is pushed as each seat's own view, with what it changes in their notebook. Anything else is
a poke with no content, and the page asks for what is new over HTTP, where its right to see it is
checked again.
"""

from collections.abc import Iterable
from contextlib import suppress

from django.db import DatabaseError, transaction
from django.db.models import F

from accounts import sockets
from games.models import Event, Lobby, Note
from games.selectors import notebooks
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
    people = {*lobby.members.exclude(user=None).values_list("user_id", flat=True), *also}
    listed = [LOBBY_LIST] if lobby.public else []
    poke(lobby_group(lobby.id), *listed, *map(home_group, people))


def homes_changed(table: Snapshot) -> None:
    poke(*(home_group(seat.user_id) for seat in table.seats.values() if seat.user_id))


def table_changed(table: Snapshot) -> None:
    poke(lobby_group(table.game.lobby_id))
    homes_changed(table)


def notebooks_changed(table: Snapshot) -> None:
    """For a change to the settings that notebooks show."""
    for seat in table.seats.values():
        if seat.user_id:
            Note.objects.get_or_create(game=table.game, user_id=seat.user_id)
    Note.objects.filter(game=table.game).update(version=F("version") + 1)


def game_moved(after: Snapshot, events: list[Event]) -> None:
    readers = {suspect: seat.user_id for suspect, seat in after.seats.items() if seat.user_id}
    viewers: dict[str | None, int | None] = {None: None} if after.game.public else {}
    viewers.update(readers.items())
    # Made now: the game's row may change again before the transaction ends.
    views, clock = {viewer: after.view(viewer, events) for viewer in viewers}, after.clock()

    def announce() -> None:
        # Without them the move is still pushed, and pages ask for their notebooks.
        with suppress(DatabaseError):
            after.noted.update(notebooks.changes(after, events))
        sockets.send(
            {
                game_group(after.game.id, viewer): {
                    "type": "moved",
                    "reader": reader,
                    "view": views[viewer],
                    "clock": clock,
                    "notes": after.noted.get(viewer) if viewer else {},
                }
                for viewer, reader in viewers.items()
            }
        )

    if viewers:
        transaction.on_commit(announce, robust=True)
