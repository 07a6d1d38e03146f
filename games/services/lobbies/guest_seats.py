"""Seat people who have no account."""

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import guests, sanctions, users
from core.rate_limits import RateLimit
from games.models import Lobby

from . import admission, defaults, guest_names, lobbies, locks

# Guests cost nothing to make, so their tables and games are counted by network.
_TABLES = RateLimit("guest-tables", times=300, seconds=3600)


@transaction.atomic
def accept_invitation(
    *, lobby: Lobby, name: str, guest: User | None, session: SessionBase, network: str
) -> User:
    """Let in a new guest, or one who may take this chance to change their name."""
    if guest is None:
        guest = guests.create(name=name, session=session, network=network)
    elif name != guest.name:
        sanctions.must_not_be_muted(guest)
        users.lock(guest)
    guest_names.must_be_distinct(name, guest, locks.lock(lobby.id))
    if name != guest.name:
        guests.rename(user=guest, name=name)
    admission.let_in(lobby=lobby, user=guest)
    return guest


@transaction.atomic
def open_table(*, name: str, guest: User | None, session: SessionBase, network: str) -> Lobby:
    """For a new guest, or one who may take this chance to change their name."""
    if guest is None:
        guest = guests.create(name=name, session=session, network=network)
    elif name != guest.name:
        sanctions.must_not_be_muted(guest)
        users.lock(guest)
        guests.rename(user=guest, name=name)
    count_table(user=guest, network=network)
    return lobbies.create(host=guest, **defaults.options())


def count_table(*, user: User, network: str) -> None:
    """For each table that someone opens, and each game that they start."""
    if user.is_guest:
        _TABLES.check(network, "too_many_games", _("Guests on your network have begun many games."))
