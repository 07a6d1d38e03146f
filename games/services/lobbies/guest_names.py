"""A guest's name reserves nothing. Each place has it as an alias, distinct at that table alone."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from django.db import transaction

from accounts import names
from accounts.models import User
from accounts.services import reset_names
from games.models import Lobby, Member, Seat, Status
from games.refusals import RefusalError
from games.services import broadcasts

from . import locks


def must_be_distinct(name: str, guest: User, lobby: Lobby) -> None:
    if _clashes(name, (member for member in _people(lobby) if member.user_id != guest.pk)):
        raise RefusalError("name_in_use")
    # Whoever lost a name here could sign out, and bring it back as a new guest.
    been_here = (lobby.members, lobby.audience, lobby.departures, lobby.removals)
    ids = [user_id for rows in been_here for user_id in rows.values_list("user", flat=True)]
    reset_names.must_not_return(name, User.objects.filter(pk__in=ids))


def tell_apart(lobby: Lobby) -> None:
    """Give each guest an alias, numbered if it looks like another name. The latest gives way."""
    people = _people(lobby)
    for member in reversed(people):
        if not (member.guest and member.user):
            continue
        others = [other for other in people if other is not member]
        stem = member.name[: names.MAX_LENGTH - 3].strip()
        if not (member.user.is_guest or _clashes(member.user.name, others)):
            alias = ""
        elif _clashes(alias := member.name, others):
            alias = next(f"{stem} {n}" for n in count(2) if not _clashes(f"{stem} {n}", others))
        if alias != member.alias:
            member.alias = alias
            member.save(update_fields=["alias"])
            member.user.seats.filter(game__lobby=lobby, ended_at=None).update(alias=alias)


def after_choosing(guest: User) -> None:
    """A name from the settings goes to the tables where they wait, and to no game."""
    for lobby_id in _open_tables(guest):
        lobby = locks.lock(lobby_id)
        if lobby.status == Status.OPEN:
            must_be_distinct(guest.name, guest, lobby)
            lobby.members.filter(user=guest).update(alias=guest.name)
            broadcasts.lobby_changed(lobby)


@transaction.atomic
def after_sign_up(user: User, **signal: Any) -> None:
    """A guest's places take the account's name, except beside someone who has that already."""
    for lobby_id in _open_tables(user):
        locks.lock(lobby_id)
    for seat in user.seats.exclude(alias=""):
        others = Seat.objects.filter(game=seat.game_id, bot="").exclude(pk=seat.pk)
        if not _clashes(user.name, others.select_related("user")):
            user.seats.filter(pk=seat.pk).update(alias="")
    for member in user.memberships.exclude(alias="").select_related("lobby"):
        if not _clashes(user.name, (each for each in _people(member.lobby) if each != member)):
            user.memberships.filter(pk=member.pk).update(alias="")
            broadcasts.lobby_changed(member.lobby)


def after_reset(user: User) -> None:
    """Staff take a name away everywhere, since what was reported may be any of the aliases."""
    for places in (user.memberships, user.seats, user.audiences):
        places.exclude(alias="").update(alias=user.guest_name)


def after_restoring(user: User) -> None:
    for places in (user.memberships, user.seats, user.audiences):
        stand_ins = filter(reset_names.is_stand_in, places.values_list("alias", flat=True))
        places.filter(alias__in=set(stand_ins)).update(alias=user.guest_name)
    for lobby_id in _open_tables(user):
        tell_apart(locks.lock(lobby_id))


def _open_tables(user: User) -> list[str]:
    waiting = user.memberships.filter(lobby__status=Status.OPEN)
    return list(waiting.order_by("lobby").values_list("lobby", flat=True))


def _people(lobby: Lobby) -> list[Member]:
    return list(lobby.members.exclude(user=None).select_related("user"))


def _clashes(name: str, others: Iterable[Member | Seat]) -> bool:
    return any(names.look_alike(name, other.name) for other in others)
