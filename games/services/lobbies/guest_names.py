"""A guest's name reserves nothing, so it is kept distinct only at the guest's own tables."""

from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import names
from accounts.models import User
from accounts.services import guests, reset_names
from games.models import Lobby, Status
from games.refusals import RefusalError
from games.services import broadcasts


def must_be_distinct(name: str, guest: User, lobby: Lobby) -> None:
    if _clashes(name, guest, lobby):
        raise RefusalError("name_in_use")
    # Whoever lost a name here could sign out, and bring it back as a new guest.
    been_here = (lobby.members, lobby.departures, lobby.removals)
    ids = [user_id for rows in been_here for user_id in rows.values_list("user", flat=True)]
    reset_names.must_not_return(name, User.objects.filter(pk__in=ids))


def tell_apart(lobby: Lobby) -> None:
    """Number any guest whose name looks like another at the table, the latest to come first."""
    seated = User.objects.filter(memberships__lobby=lobby).exclude(guest_name="")
    for guest in seated.order_by("-memberships__pk"):
        if _clashes(guest.name, guest, lobby):
            stem = guest.name[: names.MAX_LENGTH - 3].strip()
            numbered = (f"{stem} {number}" for number in count(2))
            guests.rename(
                user=guest, name=next(n for n in numbered if not _clashes(n, guest, lobby))
            )


@transaction.atomic
def after_sign_up(user: User, **signal: Any) -> None:
    """A guest who makes an account may take a new name to their tables."""
    for lobby in _tables(user):
        tell_apart(lobby)
        broadcasts.lobby_changed(lobby)


def _tables(user: User) -> QuerySet[Lobby]:
    return Lobby.objects.filter(members__user=user, status__in=(Status.OPEN, Status.PLAYING))


def _clashes(name: str, guest: User, lobby: Lobby) -> bool:
    at_a_table = Q(memberships__lobby=lobby) | Q(memberships__lobby__in=_tables(guest))
    others = User.objects.filter(at_a_table).exclude(pk=guest.pk)
    return any(names.look_alike(name, other.name) for other in others)
