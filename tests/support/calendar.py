"""A fake clock, with the background loop run as a site that is up would run it."""

from datetime import UTC, datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from accounts.notifications import delivery
from accounts.notifications.models import Channel, Delivery
from games.models import Game, ProcessHeartbeat
from games.services.clocks import expiry
from games.services.play import bots
from tournaments.services import rounds

from .either_storage import age_the_cache

SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=n) for n in (1, 60, 3600, 86400))
# A Monday at noon. Europe's clocks go forward on the Sunday after next, and America's on the next.
START = datetime(2027, 3, 8, 12, tzinfo=UTC)


class Calendar:
    def __init__(self, traveller):
        self.traveller, self.driver = traveller, bots.BotRunner()
        self.set(START)

    @property
    def now(self):
        return timezone.now()

    def set(self, moment):
        self._move_to(moment)
        for part in (ProcessHeartbeat.WORKER, ProcessHeartbeat.SERVER):
            ProcessHeartbeat.objects.update_or_create(pk=part, defaults={"at": moment})

    def _move_to(self, moment):
        age_the_cache(moment - self.now)
        self.traveller.move_to(moment, tick=False)

    def work(self, serving=True):
        for _ in range(5000):
            done = expiry.fire_due(serving=serving) + self.driver.move_due()
            done += rounds.attend_to_due()
            if not done + sum(map(delivery.deliver_due, Channel.values)):
                return
        raise AssertionError("the background loop never ran out of work")

    def wait(self, length):
        self.wait_until(self.now + length)

    def wait_until(self, end):
        self.work()
        while self.now < end:
            games = Game.objects.aggregate(Min("due_at"), Min("bot_due_at")).values()
            due = [*games, *Delivery.objects.aggregate(Min("due_at")).values(), end]
            self.set(min(filter(None, due)))
            self.work()

    def outage(self, length):
        """Nothing runs, and then the site starts again. Or the machine's clock steps this far."""
        self._move_to(self.now + length)
        self.work()

    def with_no_server(self, length, step=SECOND):
        """A worker runs all the while."""
        for _ in range(length // step):
            self._move_to(self.now + step)
            ProcessHeartbeat.objects.filter(pk=ProcessHeartbeat.WORKER).update(at=self.now)
            self.work(serving=False)
