"""What a big screen may see: whatever a spectator would, to whoever has its key."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import rules
from games.models import Game, Lobby, Screen, Status
from games.refusals import RefusalError
from games.timekeeping import ClockView

from .lobbies import latest_game
from .snapshots import load_snapshot

_KEPT_UNUSED = timedelta(days=1)
_QUESTIONS, _MOST_EVENTS = ("suggested", "showed", "unanswered", "accused"), 12


@dataclass(frozen=True)
class Show:
    game: Game
    view: rules.View
    # The same view, with the events of the last few questions and accusations.
    history: rules.View
    clock: ClockView


def current() -> QuerySet[Screen]:
    """Links last while a game runs, and for a day beyond their table's last use."""
    since = timezone.now() - _KEPT_UNUSED
    played = Game.objects.filter(Q(ending="") | Q(moved_at__gt=since), lobby=OuterRef("lobby"))
    return Screen.objects.filter(Q(used_at__gt=since) | Exists(played))


def screen_of(lobby_id: str) -> Screen | None:
    return current().filter(lobby=lobby_id).first()


def screen_with_key(key: str) -> Screen:
    """The television's key, or the watchers'."""
    screen = current().filter(Q(key=key) | Q(watch_key=key)).select_related("lobby__host").first()
    if screen is None:
        raise RefusalError("screen_ended")
    return screen


def shown_lobby(key: str) -> Lobby:
    return screen_with_key(key).lobby


def show(lobby: Lobby, *, after: int = 0) -> Show | None:
    """The table's game, with its events after a version. None while people gather.

    An ending stays until the host has sat down for the rematch.
    """
    gathering = lobby.status == Status.OPEN and lobby.members.filter(user=lobby.host).exists()
    game = None if gathering else latest_game(lobby)
    if game is None:
        return None
    snapshot = load_snapshot(game.id)
    view = snapshot.view(None, snapshot.events().filter(version__gt=after))
    latest = snapshot.events().filter(type__in=_QUESTIONS).order_by("-n")[:_MOST_EVENTS]
    history = snapshot.view(None, list(latest)[::-1]) if view["events"] else view
    return Show(snapshot.game, view, history, snapshot.clock())
