"""Notice when the site has been down, so that no clock is charged for it.

The site is down while no worker runs, and also while no server does: nobody could move then.
It counts as down, too, while any server is so busy that it keeps players waiting.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Min
from django.utils import timezone

from games.models import Game, Outage, ProcessHeartbeat, Proposal
from games.timekeeping import Schedule

from . import clock_steps

INTERVAL = timedelta(seconds=2)
_OUTAGE_THRESHOLD = timedelta(seconds=5)
_TOO_LONG_A_WAIT = timedelta(seconds=1)
# A busy server reports every second, and is taken to be busy for this long after each report.
_STALL_LASTS = timedelta(seconds=3)
_STALE_AFTER = timedelta(seconds=15)
_SETTLING, _HARMLESS_JUMP = timedelta(minutes=10), timedelta(minutes=30)
# Deadlines this many times the outage away or more are put right only as they come due.
_HARDLY_MOVED = 100
# What this process's clock said at its last beat.
_last_reading: datetime | None = None


def beat(*parts: int) -> None:
    """Say that these parts are running. Whatever lets something expire calls this first."""
    global _last_reading
    earlier, now = _last_reading, timezone.now()
    beats = dict(ProcessHeartbeat.objects.values_list("pk", "at"))
    # A beat ahead of a clock that has only gone forwards is another machine's, which runs fast.
    if any(at > now + _OUTAGE_THRESHOLD for at in beats.values()) and (
        earlier is None or earlier > now
    ):
        clock_steps.recover()
    if any(part not in beats or now - beats[part] >= INTERVAL for part in parts):
        _record(parts)
    _last_reading = now


def report_wait(waited: timedelta) -> None:
    """Say how long the oldest request of a player has waited at this server.

    Deadlines are put right only as they come due, since telling every page would add to the load.
    """
    if waited < _TOO_LONG_A_WAIT:
        return
    since = timezone.now() - waited
    with transaction.atomic():
        _lock_beats()
        until = timezone.now() + _STALL_LASTS
        _give_proposals_time(since, until)
        stall = Outage.objects.filter(ends_at__gte=since).order_by("ends_at").last()
        stall = stall or Outage(starts_at=since, ends_at=until)
        stall.starts_at, stall.ends_at = min(stall.starts_at, since), max(stall.ends_at, until)
        stall.save()


def served_until(waited: timedelta | None = None) -> datetime:
    """The latest moment at which players are known to have been able to move.

    A process that serves says how long its oldest request has `waited`.
    """
    now = timezone.now()
    if waited is None:
        server = ProcessHeartbeat.objects.filter(pk=ProcessHeartbeat.SERVER).first()
        served = min(now, server.at) if server else now
    else:
        served = now - waited
    stalled = Outage.objects.filter(ends_at__gt=served).aggregate(since=Min("starts_at"))["since"]
    return min(served, stalled or served)


def is_recent(at: datetime | None) -> bool:
    """Whether a background loop that last beat at this time counts as running."""
    return at is not None and timezone.now() - at < _STALE_AFTER


def has_settled() -> bool:
    """False just after a long outage, which may be a clock that has jumped and will go back."""
    recent = Outage.objects.filter(ends_at__gt=timezone.now() - _SETTLING)
    return not recent.filter(starts_at__lt=F("ends_at") - _HARMLESS_JUMP).exists()


@transaction.atomic
def _record(parts: tuple[int, ...]) -> None:
    beats, now = _lock_beats(), timezone.now()
    since = min(beats.get(part, now) for part in parts)
    if now - since > _OUTAGE_THRESHOLD:
        _record_outage(since, now)
    for part in parts:
        if not ProcessHeartbeat.objects.filter(pk=part).update(at=max(now, beats.get(part, now))):
            ProcessHeartbeat.objects.get_or_create(pk=part, defaults={"at": now})


def _lock_beats() -> dict[int, datetime]:
    """Both rows, so that time which several processes report is allowed for once."""
    return dict(ProcessHeartbeat.objects.select_for_update().order_by("pk").values_list("pk", "at"))


def _give_proposals_time(since: datetime, until: datetime) -> timedelta:
    """Give them, and return, as much of this span as no stored outage covers."""
    known = Outage.objects.filter(ends_at__gt=since).values_list("starts_at", "ends_at")
    gap = timedelta(seconds=Schedule(stops=tuple(known)).between(since, until))
    waiting = Proposal.objects.filter(lapses_at__gt=since).exclude(kind=Proposal.Kind.PACE)
    waiting.update(lapses_at=F("lapses_at") + gap)
    return gap


def _record_outage(since: datetime, now: datetime) -> None:
    gap = _give_proposals_time(since, now)
    Outage.objects.create(starts_at=since, ends_at=now)
    near = Game.objects.filter(
        due_at__gt=now, deadline__lt=now + min(gap, timedelta(days=1)) * _HARDLY_MOVED
    )
    # A game that is locked is having its clock set by someone else.
    free = near.select_for_update(no_key=True, skip_locked=True).values("pk")
    Game.objects.filter(pk__in=free).update(due_at=now)
