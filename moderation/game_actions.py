"""Games and lobbies, as staff see them and act on them."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from accounts import names
from accounts.models import User
from core import times
from games.models import Game, Lobby, Member, Seat, Status
from games.services import staff as tables
from tournaments.services import staff as tournaments

from . import audit
from .models import Action

# Longer than the background loop takes to get to anything.
LATE = timedelta(minutes=1)


def games(wanted: Mapping[str, Any]) -> QuerySet[Game]:
    late = timezone.now() - LATE
    stuck = (
        Q(overdue=True)
        | Q(resting_since__isnull=False)
        | Q(due_at__lt=late)
        | Q(bot_due_at__lt=late)
    )
    statuses = {"running": Q(ending=""), "stalled": Q(ending="") & stuck, "finished": ~Q(ending="")}
    found = Game.objects.filter(statuses[wanted.get("status", "running")])
    if text := wanted.get("q"):
        seats = Seat.objects.filter(user__name_key__contains=names.fold_case(text))
        found = found.filter(Q(pk=text) | Q(pk__in=seats.values("game")))
    return with_players(found).order_by("-moved_at", "pk")


def with_players(found: QuerySet[Game]) -> QuerySet[Game]:
    return found.prefetch_related(
        Prefetch("seats", Seat.objects.select_related("user").order_by("pk"))
    )


def open_lobbies(wanted: Mapping[str, Any]) -> QuerySet[Lobby]:
    found = Lobby.objects.filter(status=Status.OPEN).select_related("host")
    if text := wanted.get("q"):
        seated = Member.objects.filter(user__name_key__contains=names.fold_case(text))
        found = found.filter(Q(name__icontains=text) | Q(pk__in=seated.values("lobby")))
    members = Prefetch("members", Member.objects.select_related("user"))
    return found.prefetch_related(members).order_by("-opened_at", "pk")


@transaction.atomic
def act(*, staff: User, game: Game, action: str, reason: str, seconds: int, seat: str) -> None:
    details = {
        Action.PAUSE: times.format_duration(seconds),
        Action.ADD_TIME: times.format_duration(seconds),
        Action.SEAT_BOT: seat,
        Action.NAME_RESET: seat,
    }
    occupant = User.objects.filter(seats__game=game, seats__suspect=seat).first()
    person = occupant if action == Action.SEAT_BOT else None
    audit.authorise(
        staff,
        action,
        place=game,
        person=person,
        reason=reason,
        details=details.get(Action(action), ""),
    )
    match action:
        case Action.PAUSE:
            tables.pause(game_id=game.id, seconds=seconds)
        case Action.RESUME:
            tables.resume(game_id=game.id)
        case Action.ADD_TIME:
            tables.add_time(game_id=game.id, seconds=seconds)
        case Action.SEAT_BOT:
            tables.seat_a_bot(game_id=game.id, suspect=seat)
        case Action.NAME_RESET:
            tables.remove_left_name(game_id=game.id, suspect=seat)
        case Action.ABORT:
            tables.abort(game_id=game.id)
        case _:
            tables.set_void(game_id=game.id, void=action == Action.VOID)
            tournaments.result_changed(game_id=game.id)


@transaction.atomic
def close_lobby(*, staff: User, lobby: Lobby, reason: str) -> None:
    audit.authorise(staff, Action.CLOSE_LOBBY, place=lobby, person=lobby.host, reason=reason)
    tables.close_lobby(lobby_id=lobby.id)
