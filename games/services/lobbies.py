"""Gather people at a table. Each change holds the lobby's lock, so rival ones take turns."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.limits import RateLimit
from accounts.models import User
from games import rules
from games.identifiers import is_id, new_code, read_code
from games.models import Game, Help, Lobby, Member, Pace, Status, Visibility
from games.refusals import RefusedError, rules_refusals
from games.selectors import lobbies as selectors
from games.selectors.games import Sitting

from . import pushes, turns

_MAX_OPEN_TABLES = 20
_WRONG_CODES = RateLimit("codes", times=20, seconds=600)


@transaction.atomic
def create(
    *,
    host: User,
    edition: str,
    house_rules: Mapping[str, Any] | None = None,
    visibility: str = Visibility.PRIVATE,
    pace: str = Pace.LIVE,
    help: str = Help.RECORDED,
    suspect: str | None = None,
) -> Lobby:
    with rules_refusals():
        lobby = Lobby(
            host=host,
            edition=rules.read_id(edition, rules.EDITIONS, "edition"),
            visibility=rules.read_id(visibility, Visibility.values, "visibility"),
            pace=rules.read_id(pace, Pace.values, "pace"),
            help=rules.read_id(help, Help.values, "help"),
            code=_unused_code(),
            opened_at=timezone.now(),
        )
        chosen = rules.EDITIONS[lobby.edition].house_rules(house_rules or {}, public=lobby.public)
    lobby.rules = asdict(chosen)
    lobby.save()
    _seat(lobby, host, suspect)
    return lobby


def find_invitation(*, typed: str, visitor: int | str) -> Lobby:
    """The lobby that a code opens. Wrong guesses are limited, since a code is short."""
    if _WRONG_CODES.reached(visitor):
        raise RefusedError("too_many_codes")
    lobby = selectors.lobby_with_code(read_code(typed))
    if lobby is None:
        _WRONG_CODES.count(visitor)
        raise RefusedError("unknown_code")
    return lobby


@transaction.atomic
def join(*, lobby_id: str, user: User, code: str = "", suspect: str | None = None) -> Lobby:
    """Sit down, or change suspect."""
    lobby = _lock(lobby_id)
    invited = read_code(code) == lobby.code
    if not invited:
        selectors.must_see(lobby, user)
    selectors.must_be_welcome(lobby, user, invited=invited)
    _must_be_open(lobby)
    lobby.removals.filter(user=user).delete()
    last_seat = selectors.last_seat(lobby, user)
    _seat(lobby, user, suspect, usual=last_seat.suspect if last_seat else None)
    return lobby


@transaction.atomic
def rematch(*, sitting: Sitting) -> Lobby:
    """Open a finished game's table again, or join those who have."""
    sitting.own_seat()
    game, user = sitting.game, sitting.user
    lobby = _lock(game.lobby_id)
    if selectors.latest_game(lobby) != game:
        raise RefusedError("already_started")
    if lobby.status in (Status.FINISHED, Status.CLOSED):
        # Nobody is put in a rematch unasked: the table is cleared, and each sits down again.
        lobby.members.all().delete()
        lobby.status, lobby.host, lobby.opened_at = Status.OPEN, user, timezone.now()
        lobby.save()
    return join(lobby_id=lobby.id, user=user)


@transaction.atomic
def leave(*, lobby_id: str, user: User) -> None:
    lobby = locked_lobby(lobby_id, user)
    _must_be_open(lobby)
    member = selectors.membership(lobby, user)
    if member is None:
        raise RefusedError("not_seated")
    _unseat(lobby, member)


@transaction.atomic
def remove(*, lobby_id: str, host: User, username: str) -> None:
    lobby = _hosted(lobby_id, host)
    member = lobby.members.exclude(user=host).filter(user__in=User.objects.named(username)).first()
    if member is None:
        raise RefusedError("already_left")
    lobby.removals.create(user_id=member.user_id, code=lobby.code)
    _unseat(lobby, member)


@transaction.atomic
def renew_invitation(*, lobby_id: str, host: User) -> Lobby:
    lobby = _hosted(lobby_id, host)
    lobby.code = _unused_code()
    lobby.save(update_fields=["code"])
    pushes.poke(pushes.lobby_group(lobby.id))
    return lobby


@transaction.atomic
def start(*, lobby_id: str, host: User, first: str | None = None) -> Game:
    lobby = _hosted(lobby_id, host)
    players = [member.suspect for member in lobby.members.all()]
    edition, house_rules = rules.EDITIONS[lobby.edition], rules.HouseRules(**lobby.rules)
    with rules_refusals():
        first = None if first is None else rules.read_id(first, rules.SUSPECTS, "first")
        opening = rules.deal(edition, house_rules, players, turns.CHANCE, first)
    return turns.open_game(lobby=lobby, opening=opening)


def locked_lobby(lobby_id: str, user: User) -> Lobby:
    lobby = _lock(lobby_id)
    selectors.must_see(lobby, user)
    return lobby


def _lock(lobby_id: str) -> Lobby:
    found = Lobby.objects.select_for_update(no_key=True).filter(pk=lobby_id)
    lobby = found.first() if is_id(lobby_id) else None
    if lobby is None:
        raise RefusedError("not_found")
    return lobby


def _hosted(lobby_id: str, host: User) -> Lobby:
    lobby = locked_lobby(lobby_id, host)
    if lobby.host_id != host.pk:
        raise RefusedError("not_host")
    _must_be_open(lobby)
    return lobby


def _must_be_open(lobby: Lobby) -> None:
    if lobby.status != Status.OPEN:
        raise RefusedError("already_started" if lobby.status == Status.PLAYING else "lobby_closed")


def _seat(lobby: Lobby, user: User, wanted: str | None, usual: str | None = None) -> None:
    member = selectors.membership(lobby, user)
    taken = set(lobby.members.exclude(user=user).values_list("suspect", flat=True))
    free = [suspect for suspect in rules.SUSPECTS if suspect not in taken]
    with rules_refusals():
        wanted = None if wanted is None else rules.read_id(wanted, rules.SUSPECTS, "suspect")
    if not free:
        raise RefusedError("lobby_full")
    if wanted in taken:
        raise RefusedError("suspect_taken")
    if member is None:
        if settings.RATE_LIMITS and selectors.waiting_at(user).count() >= _MAX_OPEN_TABLES:
            raise RefusedError("too_many_tables")
        member = Member(lobby=lobby, user=user, suspect=usual if usual in free else free[0])
    member.suspect = wanted or member.suspect
    member.save()
    pushes.lobby_changed(lobby)


def _unseat(lobby: Lobby, member: Member) -> None:
    member.delete()
    if lobby.host_id == member.user_id:
        heir = lobby.members.first()
        lobby.host_id = heir.user_id if heir else None
        lobby.status = Status.OPEN if heir else Status.CLOSED
        lobby.save()
    pushes.lobby_changed(lobby, also=[member.user_id])


def _unused_code() -> str:
    while Lobby.objects.filter(code=(code := new_code())).exists():
        pass
    return code
