"""Tell whether game pages may be out of date, in the same few queries for any number of them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from core.digests import digest
from games.models import Bulletin, Game, Note, Seat

from .games import STATUSES

_LATEST_BULLETIN = Subquery(
    Bulletin.objects.filter(game=OuterRef("pk")).order_by("-pk").values("pk")[:1]
)
# A spectator must not be able to tell when players talk.
_FOR_PLAYERS = (
    "proposal",
    "lobby__message_count",
    *(f"lobby__{f}" for f in ("active_at", "chat_redone", "host", "status")),
)


class Viewer(NamedTuple):
    game_id: str
    user_id: int
    seated: bool


@dataclass(frozen=True)
class ChangeMarkers:
    version: int
    clock_version: int
    note_version: int
    # A digest of the rest, to compare with that of an earlier read.
    others: str


def read_markers(viewers: Collection[Viewer]) -> dict[Viewer, ChangeMarkers]:
    """A viewer whose game has been deleted is left out."""
    game_ids, user_ids = {v.game_id for v in viewers}, {v.user_id for v in viewers if v.seated}
    games = Game.objects.filter(pk__in=game_ids).values_list(
        "pk", "version", "clock_version", _LATEST_BULLETIN, "lobby__game_count", *_FOR_PLAYERS
    )
    rows = {game_id: rest for game_id, *rest in games}
    notes = Note.objects.filter(game__in=game_ids, user__in=user_ids)
    noted = {(game, user): n for game, user, n in notes.values_list("game", "user", "version")}
    awaited = defaultdict(set)
    seats = Seat.objects.filter(STATUSES["waiting"], user__in=user_ids)
    for user_id, game_id in seats.values_list("user", "game"):
        awaited[user_id].add(game_id)
    found = {}
    for viewer in viewers:
        game_id, user_id, seated = viewer
        if game_id in rows:
            version, clock_version, bulletin, game_count, *private = rows[game_id]
            # The page links to another game that waits for its player.
            private += [sorted(awaited[user_id] - {game_id})]
            others = (bulletin, game_count, *(private if seated else ()))
            note = noted.get((game_id, user_id), 0) if seated else 0
            found[viewer] = ChangeMarkers(version, clock_version, note, digest(repr(others))[:8])
    return found
