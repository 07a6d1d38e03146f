"""Who hosts a table, and how that passes to someone else."""

from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import friends
from games.models import Lobby, Pace, Status
from games.refusals import RefusalError
from games.selectors import lobbies as selectors
from games.services import broadcasts
from games.services.notices import host_notices

from . import locks, presence, screens

_AWAY_AFTER: dict[str, timedelta] = {Pace.LIVE: timedelta(minutes=5), Pace.ASYNC: timedelta(days=2)}
_STORED_EVERY = timedelta(minutes=1)


def lock_as_host(lobby_id: str, host: User) -> Lobby:
    lobby = locks.locked_lobby(lobby_id, host)
    if lobby.host_id != host.pk:
        raise RefusalError("not_host")
    locks.must_be_open(lobby)
    if selectors.membership(lobby, host) is None:
        raise RefusalError("not_seated")
    screens.note_use(lobby)
    note_visit(lobby, host)
    return lobby


def note_visit(lobby: Lobby, user: User) -> None:
    """Store that the host is there, since a restart forgets `presence`. Not for heartbeats."""
    if lobby.host_id != user.pk:
        return
    presence.mark_seen(lobby_id=lobby.id, user_id=user.pk)
    if (now := timezone.now()) - lobby.host_seen_at >= _STORED_EVERY:
        lobby.host_seen_at = now
        # Reading must go on working while the database cannot be written.
        with suppress(DatabaseError), transaction.atomic():
            Lobby.objects.filter(pk=lobby.pk).update(host_seen_at=now)


def may_take_over(lobby: Lobby, user: User) -> bool:
    """It takes no query, if the lobby's members are loaded."""
    if lobby.status != Status.OPEN or lobby.host_id == user.pk:
        return False
    if selectors.membership(lobby, user) is None:
        return False
    since = timezone.now() - _AWAY_AFTER[lobby.pace]
    return lobby.host_seen_at <= since and not presence.seen_since(
        lobby_id=lobby.id, user_id=lobby.host_id or 0, moment=since
    )


@transaction.atomic
def take_over(*, lobby_id: str, user: User) -> Lobby:
    """The host who has been away keeps their seat."""
    lobby = locks.locked_lobby(lobby_id, user)
    locks.must_be_open(lobby)
    if selectors.membership(lobby, user) is None:
        raise RefusalError("not_seated")
    if (away := lobby.host_id) != user.pk:
        if not may_take_over(lobby, user):
            raise RefusalError("host_is_there")
        appoint(lobby, user.pk)
        host_notices.host_replaced(lobby, away or 0, user)
    return lobby


def replace_if_gone(lobby: Lobby, *, leaver_id: int | None = None) -> None:
    """Whoever has sat longest succeeds a host who leaves a locked table, or cannot sit at it."""
    if lobby.status != Status.OPEN:
        return
    seated = list(lobby.members.exclude(user=None).values_list("user", flat=True))
    if lobby.host_id not in seated and (lobby.host_id == leaver_id or not _could_sit(lobby)):
        appoint(lobby, seated[0])


def _could_sit(lobby: Lobby) -> bool:
    """Whether a host who has not sat down for the rematch is still to be waited for."""
    host = lobby.host
    if host is None or host.barred or host.locked_out or selectors.is_full(lobby):
        return False
    if lobby.departures.filter(user=host).exists() or not selectors.last_seat(lobby, host):
        return False
    return not lobby.members.filter(user__in=friends.blocked_either_way(host)).exists()


def appoint(lobby: Lobby, user_id: int) -> None:
    lobby.host_id, lobby.host_seen_at = user_id, timezone.now()
    lobby.save(update_fields=["host", "host_seen_at"])
    host_notices.made_host(lobby, user_id)
    broadcasts.lobby_changed(lobby)
