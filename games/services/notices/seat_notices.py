"""Notices about a guest's seat that is wanted on another device."""

from collections.abc import Iterable

from django.urls import reverse

from accounts.models import User
from accounts.notifications import kinds, outbox
from games.models import Game, Pace, Seat

from . import notice_kinds


def asked(game: Game, seat: Seat, witnesses: Iterable[Seat]) -> None:
    cancel_asked(game.id, seat.suspect)
    path, topic = game.get_absolute_url(), _asking(game.id, seat.suspect)
    _tell(game, seat, notice_kinds.OWN_SEAT_ASKED, path, topic)
    for other in witnesses:
        _tell(game, other, notice_kinds.SEAT_ASKED, path, topic)


def cancel_asked(game_id: str, suspect: str, user: User | None = None) -> None:
    outbox.cancel(_asking(game_id, suspect), user_id=user.pk if user else None)


def moved(game: Game, seat: Seat) -> None:
    """To whoever is about to lose the seat."""
    _tell(game, seat, notice_kinds.SEAT_MOVED, reverse("moved_seat", args=[game.id]), _moving(game))


def reclaimed(game: Game, seat: Seat, *, by: User) -> None:
    """To whoever is about to lose the seat."""
    cancel_moved(game, by.pk)
    _tell(game, seat, notice_kinds.SEAT_RECLAIMED, reverse("home"), _moving(game))


def cancel_moved(game: Game, user_id: int) -> None:
    outbox.cancel(_moving(game), user_id=user_id)


def topics(game: Game, suspects: Iterable[str]) -> list[str]:
    """Of all that asks for an answer, which none can give once the game is over."""
    return [_moving(game), *(_asking(game.id, suspect) for suspect in suspects)]


def _tell(game: Game, seat: Seat, kind: kinds.Kind, path: str, topic: str) -> None:
    by_mail = game.pace == Pace.ASYNC
    outbox.queue(
        seat.user_id or 0, kind, path, topic=topic, details={"game": game.id}, by_mail=by_mail
    )


def _asking(game_id: str, suspect: str) -> str:
    return f"seat:{game_id}:{suspect}"


def _moving(game: Game) -> str:
    return f"moved:{game.id}"
