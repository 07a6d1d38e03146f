"""What a block, a deletion or a ban does to a person's tables and games."""

from django.db import transaction

from accounts import friends
from accounts.models import User
from games.models import Actor, Lobby, Seat, Status
from games.selectors.games import Snapshot

from . import absence, bulletins, lobbies, turns


@transaction.atomic
def block(*, user: User, other: User) -> None:
    friends.block(user=user, other=other)
    hosted = other.memberships.filter(lobby__status=Status.OPEN, lobby__host=user)
    for lobby_id in hosted.order_by("lobby").values_list("lobby", flat=True):
        lobbies.unseat_if_waiting(lobby_id=lobby_id, user=other)


def leave_tables(user: User) -> None:
    waiting = user.memberships.filter(lobby__status=Status.OPEN)
    for lobby_id in waiting.order_by("lobby").values_list("lobby", flat=True):
        lobbies.unseat_if_waiting(lobby_id=lobby_id, user=user)


def _running_seats(user: User) -> list[tuple[Snapshot, Seat]]:
    """Lock the user's running games, always in one order."""
    running = user.seats.filter(ended_at=None).order_by("game").values_list("game", flat=True)
    tables = [turns.locked(game_id) for game_id in running]
    return [(t, seat) for t in tables for seat in t.seats.values() if seat.user_id == user.pk]


def mind_seats(user: User) -> None:
    for table, seat in _running_seats(user):
        absence.mind(table, seat, "staff_minded")


def resign_seats(user: User) -> None:
    for table, seat in _running_seats(user):
        if seat in table.people_in:
            bulletins.post(table.game, "removed", seat=seat.suspect)
            turns.resign_locked(table, seat, Actor.STAFF)


@transaction.atomic
def withdraw(*, user: User) -> None:
    """Take someone who is about to be deleted out of play. Their seats stay, without a name."""
    leave_tables(user)
    for table, seat in _running_seats(user):
        seat.user = None
        seat.save(update_fields=["user"])
        bulletins.post(table.game, "deleted", seat=seat.suspect)
        turns.resign_locked(table, seat, Actor.PLAYER)
    user.seats.update(sleep=None)
    Lobby.objects.filter(named_by=user).update(name="")
