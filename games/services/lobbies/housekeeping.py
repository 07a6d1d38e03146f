"""Clear away what nobody needs any more."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from games.models import (
    Departure,
    Holiday,
    Lobby,
    Outage,
    Pace,
    ProcessHeartbeat,
    Reason,
    Status,
    Visibility,
)
from games.selectors.time_off import YEAR
from games.services.clocks import heartbeat
from games.services.play import seat_requests
from games.timekeeping import Schedule

from . import presence, screens, seating

# A listed live table with nobody at it wastes the time of whoever sits down.
_LISTED_AND_LIVE, _OTHERS = timedelta(hours=1), timedelta(days=14)
_DEPARTURES_KEPT = timedelta(days=90)


def clear_old() -> None:
    heartbeat.beat(ProcessHeartbeat.WORKER)
    now = heartbeat.served_until()
    listed = Q(visibility=Visibility.PUBLIC, pace=Pace.LIVE, active_at__lt=now - _LISTED_AND_LIVE)
    stale = Lobby.objects.filter(listed | Q(active_at__lt=now - _OTHERS), status=Status.OPEN)
    for lobby_id in stale.values_list("pk", flat=True):
        with transaction.atomic():
            if lobby := stale.select_for_update(no_key=True).filter(pk=lobby_id).first():
                _close_if_empty(lobby, now)
    screens.clear_old()
    seat_requests.clear_old()
    Departure.objects.filter(lobby__active_at__lt=now - _DEPARTURES_KEPT).delete()
    Holiday.objects.filter(ends_at__lt=now - YEAR).delete()
    Outage.objects.filter(ends_at__lt=now - YEAR).delete()


def _close_if_empty(lobby: Lobby, now: datetime) -> None:
    people = lobby.members.exclude(user=None).values_list("user", flat=True)
    if presence.connected(lobby_id=lobby.id, user_ids=people):
        lobby.active_at = now
        lobby.save(update_fields=["active_at"])
        return
    outages = Outage.objects.filter(ends_at__gt=lobby.active_at).values_list("starts_at", "ends_at")
    idle = Schedule(stops=tuple(outages)).between(lobby.active_at, now)
    allowed = _LISTED_AND_LIVE if lobby.public and lobby.pace == Pace.LIVE else _OTHERS
    if idle >= allowed.total_seconds():
        seating.close(lobby, Reason.IDLE)
