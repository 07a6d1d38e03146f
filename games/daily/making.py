"""Make and store puzzles: ahead of time where they are played, and otherwise when asked for.

`for_day` and `extra` raise NotReadyError while theirs is being made.
"""

import secrets
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from core.child_process import ChildProcess
from core.rate_limits import RateLimit
from core.shared_work import SharedWork
from games.identifiers import new_id
from games.models.puzzles import Puzzle, PuzzleAttempt
from games.refusals import GoneError, RefusalError

from . import puzzles, selectors
from .selectors import Person

# Of each level, this many that nobody has met are kept ready for "Another one".
STOCK = 2
# The latest date on Earth is up to this many days ahead of anyone's own.
_DAYS_BEHIND = 2
_TIMEOUT_SECONDS = 120
# For a whole network. A puzzle that is stored already costs nothing.
_MADE = RateLimit("puzzles", times=60, seconds=3600)

_MAKER = SharedWork("puzzles")


def for_day(*, day: date, network: str) -> Puzzle:
    selectors.must_have_begun(day)
    if found := Puzzle.objects.filter(day=day).first():
        return found
    age = (selectors.latest_day() - day).days
    if age > selectors.PAST_DAYS + 1:
        raise GoneError(_("There was no case that day"), _("Past cases go back a year."))
    # Nobody is kept from today's puzzle by what others on their network have asked for.
    admit: Callable[[], None] = partial(_count, network) if age > _DAYS_BEHIND else lambda: None
    with _MAKER.answer(str(day), partial(_make, selectors.level_of(day)), admit) as stored:
        return _store_for(day, stored)


def extra(*, person: Person, level: str, network: str) -> Puzzle:
    """One that this person has not met. It is made only if they have met all that are stored."""
    if level not in puzzles.LEVELS:
        raise RefusalError("unknown_id", "level")
    extras = Puzzle.objects.filter(day=None, level=level)
    if found := extras.exclude(attempts__in=person.attempts).first():
        return found
    key, admit = f"{level} {extras.count()}", partial(_count, network)
    # The id is made with it, so that all who waited store the same row.
    with _MAKER.answer(key, lambda: (new_id(), _make(level)), admit) as (puzzle_id, stored):
        made = {"level": level, "stored": stored}
        return Puzzle.objects.get_or_create(pk=puzzle_id, defaults=made)[0]


def make_ahead() -> None:
    """Have the days around midnight and a stock ready before a crowd asks, if anyone plays here."""
    if not PuzzleAttempt.objects.filter(changed_at__gte=timezone.now() - timedelta(7)).exists():
        return
    latest = selectors.latest_day()
    for day in (latest + timedelta(ahead) for ahead in range(-_DAYS_BEHIND, 2)):
        if not Puzzle.objects.filter(day=day).exists():
            _store_for(day, _make(selectors.level_of(day)))
    for level in puzzles.LEVELS:
        for _missing in range(STOCK - selectors.in_stock(level)):
            Puzzle.objects.create(level=level, stored=_make(level))


def _store_for(day: date, stored: dict[str, Any]) -> Puzzle:
    # Of several processes, the first to store its puzzle wins, and the others show that one.
    made = {"level": selectors.level_of(day), "stored": stored}
    return Puzzle.objects.get_or_create(day=day, defaults=made)[0]


def _make(level: str) -> dict[str, Any]:
    work = partial(puzzles.make, level, Random(secrets.randbits(256)))  # noqa: S311
    return ChildProcess.run_once(work, timeout=_TIMEOUT_SECONDS).to_json()


def _count(network: str) -> None:
    _MADE.check(network, "too_many_puzzles", _("That is a lot of new cases."))
