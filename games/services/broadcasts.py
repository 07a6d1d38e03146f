"""Tell open pages what changed, once it is stored.

A move is sent as each seat's own view, with their own notes, and so is who has come or gone.
Anything else is an empty `invalidate`, and the page fetches what is new over HTTP,
where its right to see it is checked again.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import F

from core import realtime
from games.deduction import TELLING
from games.models import Lobby, Note
from games.selectors.notes import for_audience_socket, notes_for_move
from games.selectors.snapshots import Snapshot

LOBBY_LIST = "lobbies"

_INVALIDATE = {"type": "invalidate"}


def game_group(game_id: str, viewer: str | None) -> str:
    return f"game.{game_id}.{viewer or 'public'}"


def lobby_group(lobby_id: str) -> str:
    return f"lobby.{lobby_id}"


def chat_group(lobby_id: str) -> str:
    """Apart from the lobby's group, so that spectators cannot tell when players talk."""
    return f"chat.{lobby_id}"


def screen_group(lobby_id: str) -> str:
    return f"screen.{lobby_id}"


def audience_member_group(game_id: str, user_id: int) -> str:
    """For what is one audience member's own: their notebook and their guess."""
    return f"audience.{game_id}.{user_id}"


def home_group(user_id: int) -> str:
    return f"home.{user_id}"


def invalidate(*groups: str) -> None:
    realtime.publish_on_commit(dict.fromkeys(groups, _INVALIDATE))


def presence_changed(*, lobby_id: str, user_id: int, connected: bool) -> None:
    """Only for those with a place. Spectators may be many, and learn of it at their heartbeat."""
    message = {"type": "presence_changed", "user": user_id, "connected": connected}
    realtime.publish_on_commit({chat_group(lobby_id): message})


def audience_changed(lobby_id: str) -> None:
    """Not for the audience itself, or forty arrivals would make eight hundred requests."""
    invalidate(chat_group(lobby_id), screen_group(lobby_id))


def audience_note_changed(note: Note) -> None:
    message = {"type": "note_changed", "note": for_audience_socket(note)}
    realtime.publish_on_commit({audience_member_group(note.game_id, note.user_id): message})


def lobby_changed(lobby: Lobby, also: Iterable[int] = ()) -> None:
    people = {*lobby.members.exclude(user=None).values_list("user_id", flat=True), *also}
    listed = [LOBBY_LIST] if lobby.public else []
    invalidate(lobby_group(lobby.id), *listed, *map(home_group, people))


def homes_changed(snapshot: Snapshot) -> None:
    invalidate(*_homes(snapshot))


def _homes(snapshot: Snapshot) -> list[str]:
    return [home_group(seat.user_id) for seat in snapshot.seats.values() if seat.user_id]


def game_changed(snapshot: Snapshot) -> None:
    invalidate(lobby_group(snapshot.game.lobby_id))
    homes_changed(snapshot)


def notebooks_changed(snapshot: Snapshot) -> None:
    """For a change to the settings that notebooks show."""
    for seat in snapshot.seats.values():
        if seat.user_id:
            Note.objects.get_or_create(game=snapshot.game, user_id=seat.user_id)
    Note.objects.filter(game=snapshot.game).update(version=F("version") + 1)


def game_moved(after: Snapshot, *, new_wait: bool) -> dict[str | None, dict[str, Any]]:
    """Give each viewer's message.

    Its `notes` are empty if the move changes no notebook. If it does, they are None until the move
    is committed and they have been read.
    """
    tells = any(row.type in TELLING for row in after.latest)
    viewers: dict[str | None, int | None] = {
        suspect: s.user_id for suspect, s in after.seats.items() if s.user_id
    }
    # The public view is for spectators and the big screen. It is last, so that players come first.
    viewers[None] = None
    # Made now: the game's row may change again before the transaction ends.
    clock, views = after.clock(), after.views(viewers, after.latest)
    moves: dict[str | None, dict[str, Any]] = {
        viewer: {
            "type": "moved",
            "reader": reader,
            "view": views[viewer],
            "clock": clock,
            "notes": None if viewer and tells else {},
        }
        for viewer, reader in viewers.items()
    }
    messages = {game_group(after.game.id, viewer): move for viewer, move in moves.items()}
    # With the move, since the mover waits for each call of `publish`.
    messages |= dict.fromkeys(_homes(after) if new_wait else (), _INVALIDATE)

    def publish() -> None:
        # Without them the move is still sent, and pages ask for their notebooks.
        with suppress(DatabaseError):
            for suspect, notes in (notes_for_move(after) if tells else {}).items():
                moves[suspect]["notes"] = notes
        realtime.publish(messages)

    transaction.on_commit(publish, robust=True)
    return moves
