"""Get to a game quickly: with strangers, with friends, or with bots."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import friends, guests, online
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from games.models import (
    Game,
    Lobby,
    Lock,
    OnTimeout,
    Pace,
    PlayNowChoice,
    Reason,
    Status,
    Visibility,
)
from games.refusals import RefusalError
from games.rules import CLASSIC, EDITIONS
from games.selectors import lobbies as selectors
from games.services import broadcasts
from games.services.notices import lobby_notices

from . import defaults, lobbies, locks, rivals, seating

_INVITATIONS = RateLimit("invitations", times=60, seconds=3600)
_CONSIDERED = 50
# Strangers cannot be chased, so these tables keep themselves moving.
_TURN_SECONDS: dict[str, int] = {Pace.LIVE: 120, Pace.ASYNC: 24 * 3600}


@transaction.atomic
def quick_match(*, user: User, wanted: selectors.LobbyFilter) -> Lobby:
    """Sit at the fullest public table that fits, or open one."""
    guests.must_have_account(user)
    # Or two people who ask together would each open a table, and wait alone.
    Lock.hold("quick-match")
    mine = selectors.open_lobbies(user, wanted, free=0).filter(members__user=user).first()
    if mine and len(mine.members.all()) > 1:
        return mine
    if found := _join_another(user, wanted, mine) or mine:
        return found
    pace, edition = wanted.pace or Pace.LIVE, EDITIONS[wanted.edition or CLASSIC.id]
    lobby = lobbies.create(
        host=user,
        **defaults.options(edition, pace),
        visibility=Visibility.PUBLIC,
        rated=bool(wanted.rated),
        turn_seconds=_TURN_SECONDS[pace],
        on_timeout=OnTimeout.SKIP,
    )
    lobby.matching = asdict(wanted)
    lobby.save(update_fields=["matching"])
    return lobby


def retry_quick_match(*, lobby: Lobby, user: User) -> Lobby:
    """Where someone belongs whose quick match found nobody, now that they are at its table."""
    if not _waits_alone(lobby, user):
        return lobby
    wanted = selectors.LobbyFilter(**lobby.matching)
    # Asked first with no lock, since an open page comes here at every heartbeat.
    if not _available(user, wanted):
        return lobby
    with suppress(UserFacingError), transaction.atomic():
        Lock.hold("quick-match")
        if _waits_alone(mine := locks.lock(lobby.id), user):
            return _join_another(user, wanted, mine) or lobby
    return lobby


def _waits_alone(lobby: Lobby, user: User) -> bool:
    if lobby.matching is None or lobby.status != Status.OPEN or lobby.host_id != user.pk:
        return False
    return lobby.members.count() == 1 and not lobby_notices.invited(lobby)


def _available(user: User, wanted: selectors.LobbyFilter) -> list[Lobby]:
    others = selectors.open_lobbies(user, wanted).exclude(members__user=user)
    fitting = list(others.order_by("-seated", "opened_at")[:_CONSIDERED])
    hosts_here = online.online_among(lobby.host_id for lobby in fitting if lobby.host_id)
    return [lobby for lobby in fitting if lobby.pace == Pace.ASYNC or lobby.host_id in hosts_here]


def _join_another(user: User, wanted: selectors.LobbyFilter, mine: Lobby | None) -> Lobby | None:
    for lobby in _available(user, wanted):
        try:
            joined = lobbies.join(lobby_id=lobby.id, user=user)
        except RefusalError as refusal:
            if refusal.code not in ("lobby_full", "already_started", "lobby_closed", "removed"):
                raise
        else:
            if mine and _waits_alone(mine, user):
                seating.unseat_if_waiting(lobby_id=mine.id, user=user, reason=Reason.MATCHED)
            return joined
    return None


@transaction.atomic
def play_bots(*, user: User, challenge: str = "", **chosen: Any) -> Game:
    """The fields of a `PlayNowChoice` that are given are remembered for the next time.

    `challenge` is a rival for this game only.
    """
    if chosen:
        PlayNowChoice.objects.update_or_create(user=user, defaults=chosen)
    choice = selectors.play_now_choice(user)
    edition = EDITIONS[choice.edition]
    own, bots = rivals.line_up(
        user, edition, suspect=choice.suspect, rival=challenge or choice.rival
    )
    options = defaults.options(edition) | {"bot_pace": choice.bot_pace}
    lobby = lobbies.create(host=user, suspect=own, **options)
    for suspect, rival in bots[: choice.bots_that_fit]:
        lobbies.add_bot(
            lobby_id=lobby.id, host=user, level=choice.level, suspect=suspect, rival=rival
        )
    return lobbies.start(lobby_id=lobby.id, host=user, first=own)


@transaction.atomic
def invite(*, lobby_id: str, user: User, name: str) -> Lobby:
    """Send the table's invitation to a friend, or as its host to someone who was removed."""
    lobby = locks.locked_lobby(lobby_id, user)
    if selectors.membership(lobby, user) is None:
        raise RefusalError("not_seated")
    locks.must_be_open(lobby)
    invitee = User.objects.named(name).first()
    removal = lobby.removals.filter(user=invitee).first() if invitee else None
    asking_back = removal is not None and lobby.host_id == user.pk
    if invitee is None or not (asking_back or friends.relationship(user, invitee) == "friend"):
        raise RefusalError("not_a_friend")
    if selectors.membership(lobby, invitee):
        return lobby
    turned_away = removal and removal.code == lobby.code and not asking_back
    if turned_away or lobby.members.filter(user__in=friends.blocked_either_way(invitee)).exists():
        raise RefusalError("cannot_be_invited")
    if selectors.is_full(lobby):
        raise RefusalError("lobby_full")
    _INVITATIONS.check(user.pk, "too_many_invitations", _("That is a lot of invitations."))
    if asking_back:
        lobby.removals.filter(user=invitee).delete()
    lobby_notices.invite(lobby, invitee, user)
    broadcasts.invalidate(broadcasts.lobby_group(lobby.id))
    return lobby


@transaction.atomic
def decline(*, lobby: Lobby, user: User) -> None:
    """The table sees only that the user can be invited again."""
    lobby_notices.cancel_invitations(lobby, user)
    broadcasts.invalidate(broadcasts.lobby_group(lobby.id))
