"""A table's code, and ending it so as to keep someone out."""

from django.db.models import Q, QuerySet

from accounts.models import User
from games.identifiers import new_code
from games.models import Lobby
from games.services import broadcasts
from games.services.notices import host_notices

from . import screens


def unused_code() -> str:
    while Lobby.objects.filter(code=(code := new_code())).exists():
        pass
    return code


def replace_code(lobby: Lobby) -> None:
    lobby.code = unused_code()
    lobby.save(update_fields=["code"])
    screens.discard(lobby)
    broadcasts.invalidate(broadcasts.lobby_group(lobby.id))


def shut_out(lobby: Lobby, guest_id: int) -> None:
    """A guest could sign out and come back as someone new, so the link that they know must end.

    Nothing changes for anyone else: friends stay invited, and whoever was removed stays out.
    """
    others = lobby.removals.filter(code=lobby.code).exclude(user=guest_id)
    replace_code(lobby)
    others.update(code=lobby.code)
    host_notices.link_replaced(lobby, guest_id)


def known_to(guest: User) -> QuerySet[Lobby]:
    """Every table at which the guest has, or has had, a place."""
    return Lobby.objects.filter(
        Q(pk__in=guest.memberships.values("lobby"))
        | Q(pk__in=guest.audiences.values("lobby"))
        | Q(pk__in=guest.departures.values("lobby"))
        | Q(pk__in=guest.seats.values("game__lobby"))
        | Q(pk__in=guest.former_seats.values("game__lobby"))
    ).order_by("pk")
