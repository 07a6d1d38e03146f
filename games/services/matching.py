"""Get to a game quickly: with strangers, with friends, or with bots."""

from django.db import transaction

from accounts import friends, online
from accounts.limits import RateLimit
from accounts.models import User
from games.models import Game, Lobby, Lock, OnTimeout, Pace, Visibility
from games.refusals import RefusedError
from games.selectors import lobbies as selectors

from . import lobbies, notices

_INVITATIONS = RateLimit("invitations", times=60, seconds=3600)
_CONSIDERED = 50
# Strangers cannot be chased, so these tables keep themselves moving.
_TURN_SECONDS: dict[str, int] = {Pace.LIVE: 120, Pace.ASYNC: 24 * 3600}
_OPPONENTS = ("easy", "medium")


@transaction.atomic
def quick_match(*, user: User, wanted: selectors.Wanted) -> Lobby:
    """Sit at the fullest public table that fits, or open one."""
    # Or two people who ask together would each open a table, and wait alone.
    Lock.hold("quick-match")
    fitting = list(
        selectors.open_tables(user, wanted).order_by("-seated", "opened_at")[:_CONSIDERED]
    )
    if mine := selectors.open_tables(user, wanted, free=0).filter(members__user=user).first():
        return mine
    hosts_here = online.among(lobby.host_id for lobby in fitting if lobby.host_id)
    for lobby in fitting:
        if lobby.pace == Pace.ASYNC or lobby.host_id in hosts_here:
            try:
                return lobbies.join(lobby_id=lobby.id, user=user)
            except RefusedError as refusal:
                if refusal.code not in ("lobby_full", "already_started", "lobby_closed", "removed"):
                    raise
    pace = wanted.pace or Pace.LIVE
    return lobbies.create(
        host=user,
        edition=wanted.edition or "classic",
        house_rules={"dice": 0} if pace == Pace.ASYNC else {},
        visibility=Visibility.PUBLIC,
        pace=pace,
        rated=bool(wanted.rated),
        turn_seconds=_TURN_SECONDS[pace],
        on_timeout=OnTimeout.SKIP,
    )


@transaction.atomic
def play_bots(*, user: User) -> Game:
    lobby = lobbies.create(host=user, edition="classic")
    for level in _OPPONENTS:
        lobbies.add_bot(lobby_id=lobby.id, host=user, level=level)
    return lobbies.start(lobby_id=lobby.id, host=user)


@transaction.atomic
def invite(*, lobby_id: str, user: User, name: str) -> Lobby:
    """Send a friend the table's invitation."""
    lobby = lobbies.locked_lobby(lobby_id, user)
    if selectors.membership(lobby, user) is None:
        raise RefusedError("not_seated")
    lobbies.must_be_open(lobby)
    guest = User.objects.named(name).first()
    if guest is None or friends.standing(user, guest) != "friend":
        raise RefusedError("not_a_friend")
    if selectors.is_shut_out(lobby, guest) or lobby.removals.filter(user=guest, code=lobby.code):
        raise RefusedError("cannot_be_invited")
    if not selectors.membership(lobby, guest):
        if not _INVITATIONS.allows(user.pk):
            raise RefusedError("too_many_invitations")
        notices.invite(lobby, guest, user)
    return lobby
