"""A player leaves a shared device for a phone of their own, in mid-game, by a one-time link.

A sharer's seat goes, with its notebook, to whoever is at that phone. The keeper's own seat stays
theirs, so that phone must be signed in as them, and the seat is kept from the browser it left.
"""

import secrets
from dataclasses import dataclass

from django.contrib.sessions.backends.base import SessionBase
from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import friends, guests, policy, sanctions, sockets, users
from core.digests import digest
from games.models import Seat
from games.refusals import GoneError, RefusalError
from games.selectors.games import GameAccess
from games.selectors.sharing import BROWSER, OWN_SEATS
from games.selectors.snapshots import Snapshot, load_snapshot
from games.services import broadcasts
from games.services.clocks import clocks, returning
from games.services.lobbies import audience, guest_names, seating
from games.services.notices import notices

from . import turns


@dataclass(frozen=True)
class Link:
    game_id: str
    suspect: str
    user_id: int
    # The browser that made it.
    browser: str


def make_link(*, access: GameAccess, session: SessionBase) -> str:
    """Its key. It ends any link before it for that seat."""
    seat = access.own_seat()
    _must_be_movable(seat, access.principal)
    key, browser = secrets.token_urlsafe(18), session.setdefault(BROWSER, secrets.token_hex(8))
    link, latest = Link(access.game.id, seat.suspect, access.user.pk, browser), f"phone:{seat.pk}"
    cache.delete(cache.get(latest, latest))
    cache.set_many({latest: _stored(key), _stored(key): link}, guests.LINK_MINUTES * 60)
    return key


def linked_seat(key: str) -> Seat:
    link = _link(key)
    return _seat(load_snapshot(link.game_id), link)


@transaction.atomic
def move(*, key: str, user: User | None, session: SessionBase, network: str) -> User:
    """Give this browser the seat. It must then be signed in as the user who is returned."""
    link = _link(key)
    if session.get(BROWSER) == link.browser:
        raise RefusalError("link_is_for_another_device")
    if user:
        users.lock(user)
    snapshot = turns.lock_game(link.game_id)
    seat = _seat(snapshot, link)
    keeper = User.objects.get(pk=seat.principal_id or 0)
    _must_be_movable(seat, keeper)
    if user == keeper or not seat.keeper_id:
        # An account is entered by its password alone.
        if user != keeper and (user or not keeper.is_guest):
            raise RefusalError("sign_in_as", keeper.name)
        user, seat.left_browser = keeper, link.browser
        seat.save(update_fields=["left_browser"])
        own = session.get(OWN_SEATS, {})
        session[OWN_SEATS] = {**own, link.game_id: [*own.get(link.game_id, ()), seat.suspect]}
    else:
        if user is None:
            policy.remember_invitation(session, snapshot.game.lobby.code)
            user = guests.create(name=seat.name, session=session, network=network)
        _must_be_welcome(snapshot, user)
        _give(snapshot, seat, user)
    returning.record_return(snapshot, seat)
    clocks.store(snapshot)
    if not cache.delete(_stored(key)):
        raise _spent()
    return user


def _give(snapshot: Snapshot, seat: Seat, user: User) -> None:
    game, sharer = snapshot.game, User.objects.get(pk=seat.user_id or 0)
    awaited = seat is snapshot.awaited
    if awaited:
        notices.cancel_waits(game, seat)
    # From when they were in the audience.
    user.notes.filter(game=game).delete()
    audience.make_way(game.lobby, user)
    sharer.notes.filter(game=game).update(user=user)
    seat.user, seat.alias = user, seat.name if user.is_guest else ""
    seat.left_browser, seat.sleep = "", clocks.sleep_of(seat)
    seat.save(update_fields=["user", "alias", "left_browser", "sleep"])
    sharer.memberships.filter(lobby=game.lobby).update(user=user, alias=seat.alias)
    guest_names.tell_apart(game.lobby)
    seating.forget_if_unused(sharer)
    if awaited:
        notices.awaited(snapshot)
    broadcasts.lobby_changed(game.lobby)
    sockets.disconnect_user(user.pk)


def _must_be_movable(seat: Seat, keeper: User) -> None:
    """A new guest would be a way out of the keeper's sanction."""
    if seat.game.over:
        raise RefusalError("game_over")
    if keeper.muted or keeper.barred or keeper.locked_out:
        raise RefusalError("seat_cannot_move")


def _must_be_welcome(snapshot: Snapshot, user: User) -> None:
    game, people = snapshot.game, [seat.principal_id for seat in snapshot.seats.values()]
    sanctions.must_not_be_barred(user)
    if user.pk in people or game.former_seats.filter(user=user).exists():
        raise RefusalError("has_own_seat")
    if game.lobby.removals.filter(user=user).exists():
        raise RefusalError("removed")
    if friends.blocked_either_way(user).filter(pk__in=people).exists():
        raise RefusalError("unwelcome")


def _link(key: str) -> Link:
    link: Link | None = cache.get(_stored(key))
    if link is None:
        raise _spent()
    return link


def _seat(snapshot: Snapshot, link: Link) -> Seat:
    if (seat := snapshot.seats[link.suspect]).user_id != link.user_id:
        raise _spent()
    return seat


def _stored(key: str) -> str:
    return f"phone-link:{digest(key)}"


def _spent() -> GoneError:
    message = _("It has been used, or it is too old. Make a new one on your other device.")
    return GoneError(_("That link does not work"), message)
