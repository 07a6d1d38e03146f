"""The link that shows a table on a big screen, and the short code that leads to it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User
from games.identifiers import SCREEN_CODE_LENGTH, SCREEN_KEY_LENGTH, new_code
from games.models import Lobby, Screen, Status
from games.refusals import RefusalError
from games.services import broadcasts

from . import codes, lobbies

_CODE_LASTS = timedelta(minutes=10)


@transaction.atomic
def begin(*, lobby_id: str, host: User) -> Screen:
    """A new link, which ends the one before it."""
    lobby = _lock_as_host(lobby_id, host)
    key, watch_key = get_random_string(SCREEN_KEY_LENGTH), get_random_string(SCREEN_KEY_LENGTH)
    return _with_new_code(Screen(lobby=lobby, key=key, watch_key=watch_key))


@transaction.atomic
def renew_code(*, lobby_id: str, host: User) -> None:
    """Screens that have the link keep it."""
    if screen := Screen.objects.filter(lobby=_lock_as_host(lobby_id, host)).first():
        _with_new_code(screen)


@transaction.atomic
def end(*, lobby_id: str, host: User) -> None:
    lobbies.end_screen(_lock_as_host(lobby_id, host))


def use_code(*, typed: str, network: str) -> Screen:
    screen = codes.look_up(_take_code, typed, network, "unknown_screen_code")
    broadcasts.invalidate(broadcasts.lobby_group(screen.lobby_id))
    return screen


def _take_code(code: str) -> Screen | None:
    current = Screen.objects.filter(code=code, code_expires_at__gt=timezone.now())
    screen = current.first() if code else None
    # Of two who send it together, only one changes the row.
    return screen if screen and current.update(code="") else None


def _with_new_code(screen: Screen) -> Screen:
    while Screen.objects.filter(code=(code := new_code(SCREEN_CODE_LENGTH))).exists():
        pass
    screen.code, screen.code_expires_at = code, timezone.now() + _CODE_LASTS
    screen.save()
    broadcasts.invalidate(broadcasts.lobby_group(screen.lobby_id))
    return screen


def _lock_as_host(lobby_id: str, host: User) -> Lobby:
    """Unlike the table's options, this can change in mid-game."""
    lobby = lobbies.locked_lobby(lobby_id, host)
    if lobby.status == Status.CLOSED:
        raise RefusalError("lobby_closed")
    if lobby.host_id != host.pk:
        raise RefusalError("not_host")
    return lobby
