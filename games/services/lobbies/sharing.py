"""Seat people who share a player's device."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User
from accounts.services import guests, reset_names, sanctions, sharers, users
from core.errors import UserFacingError
from games.models import Game, Lobby, Note
from games.refusals import RefusalError
from games.selectors import lobbies as selectors
from games.services import broadcasts

from . import guest_names, hosts, locks, seating


@transaction.atomic
def add(*, lobby_id: str, keeper: User, name: str) -> Lobby:
    users.lock(keeper)
    lobby = _lock_as_member(lobby_id, keeper)
    if lobby.contested:
        raise RefusalError("sharing_needs_private")
    if not selectors.may_share(lobby, keeper):
        raise RefusalError("sharing_not_allowed")
    sanctions.must_not_be_barred(keeper)
    sanctions.must_not_be_muted(keeper)
    try:
        name = guests.validate_name(name)
    except ValidationError as error:
        raise UserFacingError("bad_name", error.messages[0], 422) from None
    reset_names.must_not_return(name, [keeper])
    sharers.count_addition(keeper)
    sharer = sharers.named(keeper=keeper, name=name)
    if selectors.membership(lobby, sharer):
        raise RefusalError("name_in_use")
    guest_names.must_be_distinct(name, sharer, lobby)
    seating.seat(lobby, sharer, None)
    hosts.note_visit(lobby, keeper)
    return lobby


@transaction.atomic
def remove(*, lobby_id: str, user: User, suspect: str) -> None:
    """Their keeper may, and so may the host."""
    lobby = _lock_as_member(lobby_id, user)
    member = next((m for m in lobby.members.all() if m.suspect == suspect and m.keeper_id), None)
    if member is None:
        raise RefusalError("already_left")
    if user.pk not in (member.keeper_id, lobby.host_id):
        raise RefusalError("not_host")
    seating.unseat(lobby, member)


@transaction.atomic
def allow(*, lobby_id: str, host: User, allowed: bool) -> None:
    """Let the others add people too, or no longer. Those who are seated stay."""
    lobby = hosts.lock_as_host(lobby_id, host)
    lobby.others_may_share = allowed
    lobby.save(update_fields=["others_may_share"])
    broadcasts.lobby_changed(lobby)


def seat_again(lobby: Lobby, keeper: User, last_game: Game) -> None:
    """Those who shared a device sit down for the rematch together, as far as there is room."""
    for seat in last_game.seats.filter(user__keeper=keeper).select_related("user").order_by("pk"):
        if seat.user and not (lobby.contested or selectors.is_full(lobby)):
            seating.seat(lobby, seat.user, None, usual=seat.suspect)


def change_keeper(*, old: User, new: User, lobbies: Collection[str], with_notes: bool) -> None:
    """At these locked tables, each sharer's places go to the new keeper's sharer of that name.

    Without notes it is only a running game that changes hands.
    """
    games = Game.objects.filter(lobby__in=lobbies, **({} if with_notes else {"ending": ""}))
    for sharer in old.sharers.all():
        places = sharer.memberships.filter(lobby__in=lobbies), sharer.seats.filter(game__in=games)
        if not any(rows.exists() for rows in places):
            continue
        successor = sharers.named(keeper=new, name=sharer.name)
        for rows in places:
            rows.update(user=successor)
        if with_notes:
            Note.objects.filter(user=sharer, game__in=games).update(user=successor)
        seating.forget_if_unused(sharer)


def _lock_as_member(lobby_id: str, user: User) -> Lobby:
    lobby = locks.locked_lobby(lobby_id, user)
    locks.must_be_open(lobby)
    if selectors.membership(lobby, user) is None:
        raise RefusalError("not_seated")
    return lobby
