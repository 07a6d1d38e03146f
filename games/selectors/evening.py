"""The evening's score: wins across one table's run of rematches."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Prefetch
from django.utils import timezone

from games.models import Game, Lobby, Seat, Status

# A longer break between two games begins a new evening.
_LONGEST_BREAK = timedelta(hours=6)
_MOST_GAMES = 50


@dataclass
class Score:
    # The latest that they have had.
    seat: Seat
    wins: int = 0


def scores(lobby: Lobby) -> list[Score]:
    """The leader first, of the latest game's players and any earlier winners.

    It is empty until a game has been played to its end.
    """
    found: list[Score] = []
    games = _games_tonight(lobby)
    for game in games:
        for seat in game.seats.all():
            score = next((each for each in found if _same_player(each.seat, seat)), None)
            if score is None:
                found.append(score := Score(seat))
            score.wins += seat.suspect == game.winner and not game.void
    if not any(game.over and not game.stopped for game in games):
        return []
    listed = (each for each in found if each.wins or each.seat.game_id == games[0].id)
    return sorted(listed, key=lambda each: -each.wins)


def _games_tonight(lobby: Lobby) -> list[Game]:
    """The latest first."""
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("pk"))
    tonight, next_began = [], timezone.now() if lobby.status == Status.OPEN else None
    for game in lobby.games.order_by("-number").prefetch_related(seats)[:_MOST_GAMES]:
        if next_began and next_began - game.moved_at > _LONGEST_BREAK:
            break
        tonight.append(game)
        next_began = game.started_at
    return tonight


def _same_player(one: Seat, other: Seat) -> bool:
    """A guest may change their name between games, or come back on another phone with the same."""
    if one.game_id == other.game_id:
        return False
    return bool(one.user_id and one.user_id == other.user_id) or "" != one.name == other.name
