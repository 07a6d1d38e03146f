"""All that the games hold about one person."""

from typing import Any

from accounts.models import User
from games.models import Lobby, Message, Removal, Result, Seat, SleepingHours

from . import records
from .games import public_view


def of(user: User) -> dict[str, Any]:
    ratings = user.ratings.order_by("pk")
    results = Result.objects.filter(seat__rating__user=user)
    said = Message.objects.filter(author=user).order_by("pk")
    return {
        "tables": list(user.memberships.values("lobby", "suspect")),
        "removed_from": list(Removal.objects.filter(user=user).values_list("lobby", flat=True)),
        "table_names": list(Lobby.objects.filter(named_by=user).values("id", "name")),
        "games": [_game(seat, user) for seat in user.seats.select_related("game").order_by("pk")],
        "former_seats": list(user.former_seats.values("game", "suspect", "turns", "turns_missed")),
        "notes": list(user.notes.order_by("pk").values("game", "marks", "text", "help")),
        "messages": list(said.values("lobby", "at", "text", "phrase")),
        "ratings": list(ratings.values("pace", "mu", "sigma", "games")),
        "results": [
            {"game": game, "rank": rank, "before": before, "after": after}
            for game, rank, before, after in results.values_list(
                "seat__game", "rank", "before", "after"
            )
        ],
        "sleeping_hours": SleepingHours.objects.filter(user=user).values("start", "end").first(),
        "holidays": list(user.holidays.values("starts_at", "ends_at")),
        "dismissed_hints": sorted(user.dismissed_hints.values_list("step", flat=True)),
    }


def _game(seat: Seat, user: User) -> dict[str, Any]:
    mine = {
        "id": seat.game_id,
        "you": seat.suspect,
        "turns": seat.turns,
        "turns_missed": seat.turns_missed,
        "answers_automatically": seat.answers_automatically,
        "ends_turn_when_shown": seat.ends_turn_when_shown,
    }
    if seat.game.over:
        return {**mine, "record": records.record(game_id=seat.game_id, user=user)}
    # A file gets passed around, so it has what a spectator sees: not even one's own hand.
    return {**mine, "public_view": public_view(seat.game_id)}
