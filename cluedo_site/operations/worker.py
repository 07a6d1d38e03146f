"""The background loop. Each job has a thread, so a slow mail server holds up no clock or bot.

All work is rows with a due time, so any number of processes may run this, and a restart loses
nothing.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from io import StringIO

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.utils import timezone

from accounts.models import BannedAddress, GuestLink, SignupLink
from accounts.notifications import delivery, push
from accounts.notifications.models import Channel
from accounts.services import owners
from cluedo_site.personal_data import services as personal_data
from core.errors import is_outage
from core.realtime import relay
from core.work_queue import Lane, work_queue
from games.daily import making
from games.models import ProcessHeartbeat
from games.services.clocks import expiry, heartbeat
from games.services.lobbies import housekeeping
from games.services.play import bots, ratings_rebuild, reviews
from moderation import audit, cases
from tournaments.services import rounds

_RETRY_SECONDS = 2
# Time for a stored move to be announced. A step that is cut off after it is done again later.
_FINISHING_SECONDS = 2

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    # Says how much it did. While that is anything, it is called again at once.
    step: Callable[[], int | None]
    idle_seconds: float
    # For a job that can be woken early.
    sleep: Callable[[float], object] | None = None
    stepping: threading.Lock = field(default_factory=threading.Lock)


def prepare(*, serving: bool, working: bool) -> None:
    """Before the first request, so that no move is charged for the time that the site was down."""
    _beat(serving, working)
    push.signing_key()
    connections.close_all()


def start(*, serving: bool, working: bool) -> Callable[[], None]:
    """Run until the returned function is called. That lets each job finish its step."""
    stop = threading.Event()
    jobs = [Job("heartbeat", partial(_beat, serving, working), 1)]
    # A worker in another process could not be woken, so a server moves instant bots itself.
    jobs += _jobs(serving) if working else [_bots(60, only_instant=True)]
    # Its step never ends while Redis is up, so stopping does not wait for it.
    relaying = [Job("relay", relay.listen, 1)] if serving and settings.REDIS_URL else []
    for job in jobs + relaying:
        threading.Thread(target=_run, args=(job, stop), name=job.name, daemon=True).start()

    def finish() -> None:
        stop.set()
        deadline = time.monotonic() + _FINISHING_SECONDS
        for job in jobs:
            job.stepping.acquire(timeout=max(0, deadline - time.monotonic()))

    return finish


def _beat(serving: bool, working: bool) -> None:
    parts = {ProcessHeartbeat.SERVER: serving, ProcessHeartbeat.WORKER: working}
    heartbeat.beat(*(part for part, running in parts.items() if running))
    heartbeat.report_wait(_players_wait())


def _players_wait() -> timedelta:
    return timedelta(seconds=work_queue.longest_wait(*set(Lane) - {Lane.LISTS, Lane.HEALTH}))


def _jobs(serving: bool) -> list[Job]:
    return [
        Job("clocks", lambda: expiry.fire_due(serving=serving, waited=_players_wait()), 0.5),
        _bots(0.2),
        *(Job(channel, partial(delivery.deliver_due, channel), 1) for channel in Channel.values),
        Job("tournaments", rounds.attend_to_due, 1),
        Job("reviews", reviews.review_due, 1),
        Job("ratings", ratings_rebuild.run_due, 1),
        Job("puzzles", making.make_ahead, 60),
        Job("housekeeping", clear_old_when_settled, 300),
    ]


def _bots(idle_seconds: float, *, only_instant: bool = False) -> Job:
    runner = bots.BotRunner(only_instant=only_instant)
    return Job("bots", runner.move_due, idle_seconds, runner.sleep)


def clear_old_when_settled() -> None:
    """By a clock that has jumped years ahead, everything would be old enough to delete."""
    heartbeat.beat(ProcessHeartbeat.WORKER)
    if heartbeat.has_settled():
        clear_old()


def clear_old() -> None:
    housekeeping.clear_old()
    rounds.clear_old()
    personal_data.delete_absent_guests()
    owners.clear_old()
    delivery.clear_old()
    cases.clear_old()
    audit.clear_old()
    BannedAddress.objects.filter(kept_until__lt=timezone.now()).delete()
    SignupLink.objects.filter(expires_at__lt=timezone.now()).delete()
    GuestLink.objects.filter(expires_at__lt=timezone.now()).delete()
    call_command("clearsessions")
    call_command("clear_usersessions", stdout=StringIO())


def _run(job: Job, stop: threading.Event) -> None:
    while not stop.is_set():
        wait = max(_RETRY_SECONDS, job.idle_seconds)
        try:
            with job.stepping:
                wait = 0 if job.step() else job.idle_seconds
        except Exception as error:
            if is_outage(error):
                _log.error("The %s loop cannot use the database: %s", job.name, error)
            else:
                _log.exception("The %s loop failed, and will try again", job.name)
        # An idle job gives its connection back to the pool, which also drops a broken one.
        if wait and connection.vendor == "postgresql":
            connection.close()
        (job.sleep or stop.wait)(wait)
