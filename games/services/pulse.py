"""Notice when the site has been down, so that no clock is charged for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.prepared import Rows
from games.models import Game, Outage, Proposal, Pulse

BEAT = timedelta(seconds=2)

_SILENCE = timedelta(seconds=5)
_GIVEN_UP = timedelta(seconds=15)
# Deadlines this many times the outage away or more are put right only as they come due.
_HARDLY_MOVED = 100

_pulse = Rows(Pulse, Pulse.objects.all)


def beat() -> None:
    """Whatever lets something expire calls this first."""
    last = _pulse.first()
    if last and timedelta(0) <= timezone.now() - last.at < BEAT:
        return
    with transaction.atomic():
        now = timezone.now()
        last, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        gap = now - last.at
        if gap > _SILENCE:
            Outage.objects.create(starts_at=last.at, ends_at=now)
        Pulse.objects.update(at=max(now, last.at))
    if gap > _SILENCE:
        waiting = Proposal.objects.filter(lapses_at__gt=last.at).exclude(kind=Proposal.Kind.PACE)
        waiting.update(lapses_at=F("lapses_at") + gap)
        near = Game.objects.filter(
            due_at__gt=now, deadline__lt=now + min(gap, timedelta(days=1)) * _HARDLY_MOVED
        )
        with transaction.atomic():
            # A game that is locked is having its clock set by someone else.
            free = near.select_for_update(no_key=True, skip_locked=True).values("pk")
            Game.objects.filter(pk__in=free).update(due_at=now)


def is_recent(at: datetime | None) -> bool:
    """Whether a background loop that last beat at this time counts as running."""
    return at is not None and timezone.now() - at < _GIVEN_UP
