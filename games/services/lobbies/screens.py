"""The links that show a table to a television and to watchers, and the television's short code."""

from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User
from games.identifiers import SCREEN_CODE_LENGTH, SCREEN_KEY_LENGTH, new_code
from games.models import Lobby, Screen, Status
from games.refusals import RefusalError
from games.selectors import screens as selectors
from games.services import broadcasts

from . import codes, locks

_CODE_LASTS = timedelta(minutes=10)
_VISITS_NOTED_EVERY = timedelta(minutes=1)


@transaction.atomic
def begin(*, lobby_id: str, host: User) -> Screen:
    """New links, which end those before them."""
    lobby = lock_as_host(lobby_id, host)
    key, watch_key = get_random_string(SCREEN_KEY_LENGTH), get_random_string(SCREEN_KEY_LENGTH)
    return _with_new_code(Screen(lobby=lobby, key=key, watch_key=watch_key))


@transaction.atomic
def renew_code(*, lobby_id: str, host: User) -> None:
    """Screens that have the link keep it."""
    if screen := Screen.objects.filter(lobby=lock_as_host(lobby_id, host)).first():
        _with_new_code(screen)


@transaction.atomic
def end(*, lobby_id: str, host: User) -> None:
    discard(lock_as_host(lobby_id, host))


def discard(lobby: Lobby) -> None:
    """The big screen shows the invitation, so it ends whenever someone is to be kept out."""
    if Screen.objects.filter(lobby=lobby).delete()[0]:
        broadcasts.invalidate(broadcasts.lobby_group(lobby.id))


def note_use(lobby: Lobby) -> None:
    """Keep the table's links for another day. Those that have run out never come back."""
    if not selectors.current().filter(lobby=lobby).update(used_at=timezone.now()):
        discard(lobby)


def note_visit(lobby: Lobby) -> None:
    """As `note_use`, for a page, which must go on working while nothing can be written."""
    screen = selectors.screen_of(lobby.id)
    if screen and timezone.now() - screen.used_at >= _VISITS_NOTED_EVERY:
        with suppress(DatabaseError):
            Screen.objects.filter(pk=screen.pk).update(used_at=timezone.now())


def clear_old() -> None:
    Screen.objects.exclude(pk__in=selectors.current()).delete()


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


def lock_as_host(lobby_id: str, host: User) -> Lobby:
    """For what can change in mid-game, unlike the table's options."""
    lobby = locks.locked_lobby(lobby_id, host)
    if lobby.status == Status.CLOSED:
        raise RefusalError("lobby_closed")
    if lobby.host_id != host.pk:
        raise RefusalError("not_host")
    note_use(lobby)
    return lobby
