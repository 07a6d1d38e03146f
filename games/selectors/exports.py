"""All that the games hold about one person."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import F, Model, Q, QuerySet

from accounts.models import User
from games.models import (
    Game,
    Guess,
    Lobby,
    Message,
    PlayNowChoice,
    Removal,
    Result,
    Seat,
    SleepingHours,
)

from . import records
from .games import public_view

_ROWS_A_QUERY = 100

_Row = TypeVar("_Row", bound=Model)


def game_data(user: User) -> dict[str, Any]:
    """Whatever grows with play is an iterator, which reads its rows as they are wanted."""
    ratings = user.ratings.order_by("pk")
    results = Result.objects.filter(seat__rating__user=user).annotate(game=F("seat__game"))
    named = Lobby.objects.filter(Q(named_by=user) | Q(cast_by=user))
    return {
        "tables": _values(user.memberships.all(), "lobby", "suspect", "alias"),
        "audiences": _values(user.audiences.all(), "lobby", "alias", "first_game", "last_game"),
        "guesses": _values(Guess.objects.filter(member__user=user), "game", "cards", "at"),
        "removed_from": list(Removal.objects.filter(user=user).values_list("lobby", flat=True)),
        "departures": _values(user.departures.all(), "lobby", "reason"),
        "table_names": _values(named, "id", "name", "names"),
        "game_casts": _values(Game.objects.filter(cast_by=user), "id", "names"),
        "saved_casts": list(user.saved_casts.values("title", "names")),
        "games": (_game(seat, user) for seat in _in_batches(user.seats.select_related("game"))),
        "former_seats": _values(
            user.former_seats.all(), "game", "suspect", "turns", "turns_missed", "reason"
        ),
        "notes": _values(user.notes.all(), "game", "marks", "text", "help", "undo"),
        "messages": _values(Message.objects.filter(author=user), "lobby", "at", "text", "phrase"),
        "ratings": list(ratings.values("pace", "mu", "sigma", "games")),
        "results": _values(results, "game", "rank", "before", "after"),
        "sleeping_hours": SleepingHours.objects.filter(user=user).values("start", "end").first(),
        "holidays": list(user.holidays.values("starts_at", "ends_at")),
        "play_now": PlayNowChoice.objects.filter(user=user)
        .values("edition", "level", "bots", "bot_pace", "suspect", "rival")
        .first(),
        "puzzles": _values(
            user.puzzle_attempts.annotate(day=F("puzzle__day"), level=F("puzzle__level")),
            *("puzzle", "day", "level", "marks", "clues", "hints", "accusations"),
            *("trail", "outcome", "on_the_day", "changed_at"),
        ),
        "dismissed_hints": sorted(user.dismissed_hints.values_list("step", flat=True)),
    }


def _values(rows: QuerySet[Any], *names: str) -> Iterator[dict[str, Any]]:
    for row in _in_batches(rows):
        yield {name: row.serializable_value(name) for name in names}


def _in_batches(rows: QuerySet[_Row]) -> Iterator[_Row]:
    """Unlike `iterator()` it keeps no cursor open, so another thread can go on with it."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:_ROWS_A_QUERY]):
        yield from batch
        rest = rows.filter(pk__gt=batch[-1].pk)


def _game(seat: Seat, user: User) -> dict[str, Any]:
    mine = {
        "id": seat.game_id,
        "you": seat.suspect,
        "alias": seat.alias,
        "turns": seat.turns,
        "turns_missed": seat.turns_missed,
        "answers_automatically": seat.answers_automatically,
        "ends_turn_when_shown": seat.ends_turn_when_shown,
    }
    if seat.game.over:
        return {**mine, "record": records.record(game_id=seat.game_id, user=user)}
    # A file gets passed around, so it has what a spectator sees: not even one's own hand.
    return {**mine, "public_view": public_view(seat.game_id)}
