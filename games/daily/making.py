"""Make and store puzzles, in another process and few at a time, so that no move waits for one."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import partial
from random import Random
from subprocess import TimeoutExpired
from typing import Any

from django.utils.translation import gettext as _

from core import subprocess_runner
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from games.models.puzzles import Puzzle
from games.refusals import GoneError, RefusalError

from . import puzzles, selectors
from .selectors import Person

# A request that waits for a puzzle keeps one of the threads that also serve moves.
MOST_WAITING = 4
_TIMEOUT_SECONDS = 10
# For a whole network. A puzzle that is stored already costs nothing.
_MADE = RateLimit("puzzles", times=60, seconds=3600)

_places = threading.BoundedSemaphore(MOST_WAITING)
_one_at_a_time = threading.Lock()


def for_day(*, day: date, network: str) -> Puzzle:
    selectors.must_have_begun(day)
    stored = Puzzle.objects.filter(day=day)
    if found := stored.first():
        return found
    # The latest day is up to two ahead of the asker's.
    age = (selectors.latest_day() - day).days
    if age > selectors.PAST_DAYS + 1:
        raise GoneError(_("There was no case that day"), _("Past cases go back a year."))
    with _turn():
        if found := stored.first():
            return found
        # Nobody is kept from today's puzzle by what others on their network have asked for.
        if age > 2:
            _count(network)
        return _store_for(day)


def extra(*, person: Person, level: str, network: str) -> Puzzle:
    """One that this person has not met. It is made only if they have met all that are stored."""
    if level not in puzzles.LEVELS:
        raise RefusalError("unknown_id", "level")
    unmet = Puzzle.objects.filter(day=None, level=level).exclude(attempts__in=person.attempts)
    if found := unmet.first():
        return found
    with _turn():
        if found := unmet.first():
            return found
        _count(network)
        return Puzzle.objects.create(level=level, stored=_make(level))


def make_ahead() -> None:
    """Have the next days ready before a crowd asks at midnight, if puzzles are tried here."""
    latest = selectors.latest_day()
    if Puzzle.objects.filter(attempts__changed_at__date__gte=latest - timedelta(7)).exists():
        for day in (latest, latest + timedelta(1)):
            if not Puzzle.objects.filter(day=day).exists():
                _store_for(day)


def _store_for(day: date) -> Puzzle:
    # Of several processes, the first to store its puzzle wins, and the others show that one.
    level = selectors.level_of(day)
    made = {"level": level, "stored": _make(level)}
    return Puzzle.objects.get_or_create(day=day, defaults=made)[0]


def _make(level: str) -> dict[str, Any]:
    chance = Random(secrets.randbits(256))  # noqa: S311
    try:
        made = subprocess_runner.run(partial(puzzles.make, level, chance), timeout=_TIMEOUT_SECONDS)
    except TimeoutExpired:
        raise _busy() from None
    return made.to_json()


@contextmanager
def _turn() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise _busy()
    try:
        with _one_at_a_time:
            yield
    finally:
        _places.release()


def _count(network: str) -> None:
    _MADE.check(network, "too_many_puzzles", _("That is a lot of new cases."))


def _busy() -> UserFacingError:
    refusal = UserFacingError("busy", _("New cases are being made. Try again in a moment."), 503)
    refusal.retry_after = 2
    return refusal
