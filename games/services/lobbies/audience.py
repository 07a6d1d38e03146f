"""Join and leave a table's audience, and what its host can do about it."""

from django.db import transaction

from accounts import names
from accounts.models import User
from accounts.services import friends, sanctions, sockets
from games.identifiers import read_code
from games.models import AudienceMember, Lobby, Status
from games.refusals import RefusalError
from games.selectors import audience as selectors
from games.selectors import lobbies
from games.services import broadcasts
from games.services.play import seat_requests

from . import invitations, locks, screens


@transaction.atomic
def join(*, lobby_id: str, user: User, code: str) -> Lobby:
    lobby = locks.lock(lobby_id)
    if read_code(code) != lobby.code:
        raise RefusalError("unknown_code")
    lobbies.must_be_welcome(lobby, user, invited=True)
    sanctions.must_not_be_barred(user)
    if lobbies.membership(lobby, user):
        return lobby
    if not selectors.is_offered(lobby):
        raise RefusalError("no_audience")
    others = [each for each in selectors.present(lobby.id) if each.user_id != user.pk]
    if len(others) >= AudienceMember.MAX_PER_TABLE:
        raise RefusalError("audience_full", AudienceMember.MAX_PER_TABLE)
    if user.is_guest and any(names.look_alike(user.name, other.name) for other in others):
        raise RefusalError("name_in_use")
    number = lobby.game_count + (lobby.status == Status.OPEN)
    # Coming back does not open the games that they missed.
    lobby.audience.filter(user=user, last_game__lt=number - 1).update(first_game=number)
    stay = {"alias": user.guest_name, "last_game": None}
    first = {**stay, "first_game": number}
    lobby.audience.update_or_create(user=user, defaults=stay, create_defaults=first)
    lobby.removals.filter(user=user).delete()
    broadcasts.audience_changed(lobby.id)
    return lobby


@transaction.atomic
def leave(*, lobby_id: str, user: User) -> None:
    member = user.audiences.filter(lobby=lobby_id).first()
    if member is None:
        raise RefusalError("not_found")
    if member.present:
        _end_stay(member)


def leave_all(user: User) -> None:
    for member in user.audiences.filter(last_game=None):
        _end_stay(member)


def make_way(lobby: Lobby, user: User) -> None:
    """For someone who sits down. They leave the audience, and so does anyone blocked either way."""
    for member in lobby.audience.filter(last_game=None, user__in=_self_and_blocked(user)):
        _end_stay(member)


def separate(user: User, other: User) -> None:
    """After a block, neither watches a table at which the other sits.

    A host's block is a removal, as it is for a seat. Otherwise a guest could come back as another.
    """
    for member in other.audiences.filter(last_game=None, lobby__host=user).order_by("lobby"):
        _send_out(locks.lock(member.lobby_id), other)
    for watcher, player in ((user, other), (other, user)):
        for member in watcher.audiences.filter(last_game=None, lobby__members__user=player):
            _end_stay(member)


def _self_and_blocked(user: User) -> list[int]:
    return [user.pk, *friends.blocked_either_way(user).values_list("pk", flat=True)]


def _end_stay(member: AudienceMember) -> None:
    """They keep the games that are over, and lose one that is still going."""
    member.last_game = member.lobby.game_count - (member.lobby.status == Status.PLAYING)
    member.save(update_fields=["last_game"])
    _shut_pages(member)
    broadcasts.audience_changed(member.lobby_id)


def _shut_pages(member: AudienceMember) -> None:
    if member.user_id:
        sockets.disconnect_user(member.user_id)


@transaction.atomic
def remove(*, lobby_id: str, host: User, member_id: int) -> None:
    lobby = screens.lock_as_host(lobby_id, host)
    member = selectors.present(lobby.id).filter(pk=member_id).first()
    if member is None or member.user is None:
        raise RefusalError("already_left")
    _send_out(lobby, member.user)


def _send_out(lobby: Lobby, user: User) -> None:
    """Their guesses go too, and with those their name."""
    lobby.removals.update_or_create(user=user, defaults={"code": lobby.code})
    lobby.audience.filter(user=user).delete()
    screens.discard(lobby)
    if user.is_guest:
        invitations.shut_out(lobby, user.pk)
        seat_requests.withdraw_all(lobby)
    sockets.disconnect_user(user.pk)
    broadcasts.audience_changed(lobby.id)


@transaction.atomic
def allow(*, lobby_id: str, host: User, allowed: bool) -> None:
    """Turning it off forgets nobody, so that a slip of the finger can be undone."""
    lobby = screens.lock_as_host(lobby_id, host)
    for member in () if allowed else selectors.present(lobby.id):
        _shut_pages(member)
    lobby.audience_allowed = allowed
    lobby.save(update_fields=["audience_allowed"])
    broadcasts.audience_changed(lobby.id)
