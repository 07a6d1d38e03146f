"""Tell whether game pages may be out of date, in the same few queries for any number of them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, Subquery, Sum

from core.digests import digest
from games.models import AudienceMember, Bulletin, Game, Note, Seat, Status

from .audience import keeps_seats
from .games import STATUSES

_LATEST_BULLETIN = Subquery(
    Bulletin.objects.filter(game=OuterRef("pk")).order_by("-pk").values("pk")[:1]
)
# It changes whenever somebody comes or goes.
_AUDIENCE = Subquery(
    AudienceMember.objects.filter(lobby=OuterRef("lobby"), last_game=None)
    .values("lobby")
    .annotate(total=Sum("pk"))
    .values("total")
)
# An ending shows its stars once the review is no longer due.
_FOR_ALL = (_LATEST_BULLETIN, "lobby__game_count", "review__due_at")
# A spectator must not be able to tell when players talk.
_FOR_PLAYERS: tuple[str | Subquery, ...] = (
    "proposal",
    _AUDIENCE,
    "lobby__message_count",
    *(f"lobby__{f}" for f in ("active_at", "chat_redone", "host", "status", "audience_allowed")),
)


class Viewer(NamedTuple):
    game_id: str
    user_id: int
    seated: bool
    in_audience: bool = False


@dataclass(frozen=True)
class ChangeMarkers:
    version: int
    clock_version: int
    note_version: int
    # A digest of the rest, to compare with that of an earlier read.
    others: str


def read_markers(viewers: Collection[Viewer]) -> dict[Viewer, ChangeMarkers]:
    """A viewer whose game has been deleted is left out, as is one who has left its audience."""
    game_ids, user_ids = {v.game_id for v in viewers}, {v.user_id for v in viewers if v.seated}
    watching = _still_watching([viewer for viewer in viewers if viewer.in_audience])
    games = Game.objects.filter(pk__in=game_ids).values_list(
        "pk", "version", "clock_version", *_FOR_ALL, *_FOR_PLAYERS
    )
    rows = {game_id: rest for game_id, *rest in games}
    notes = Note.objects.filter(game__in=game_ids, user__in={*user_ids, *(u for _, u in watching)})
    noted = {(game, user): n for game, user, n in notes.values_list("game", "user", "version")}
    awaited = defaultdict(set)
    seats = Seat.objects.filter(STATUSES["waiting"], user__in=user_ids)
    for user_id, game_id in seats.values_list("user", "game"):
        awaited[user_id].add(game_id)
    found = {}
    for viewer in viewers:
        game_id, user_id, seated, in_audience = viewer
        if game_id in rows and (not in_audience or (game_id, user_id) in watching):
            version, clock_version, bulletin, game_count, reviewed, *private = rows[game_id]
            # The page links to another game that waits for its player.
            private += [sorted(awaited[user_id] - {game_id})]
            others = (
                bulletin,
                game_count,
                reviewed,
                *(private if seated else ()),
                watching.get(viewer[:2]),
            )
            note = noted.get((game_id, user_id), 0) if seated or in_audience else 0
            found[viewer] = ChangeMarkers(version, clock_version, note, digest(repr(others))[:8])
    return found


def _still_watching(viewers: Collection[Viewer]) -> dict[tuple[str, int], list[object]]:
    """Each with what shows that a rematch has a seat. With no viewers, there is no query."""
    users, games = {v.user_id for v in viewers}, {v.game_id for v in viewers}
    rows = AudienceMember.objects.filter(
        Q(last_game=None) | Q(last_game__gte=F("lobby__games__number")),
        user__in=users,
        lobby__games__in=games,
        lobby__audience_allowed=True,
    ).values_list("lobby__games", "user", "lobby__status", "lobby__pace", "lobby__opened_at")
    return {
        (game, user): [status, opened_at, status == Status.OPEN and keeps_seats(pace, opened_at)]
        for game, user, status, pace, opened_at in rows
        if user is not None
    }
