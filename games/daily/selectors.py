"""Which puzzle belongs to which day, and how far a person has got with them."""

from calendar import Calendar
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import count

from django.db.models import QuerySet
from django.utils.timezone import localdate, now
from django.utils.translation import gettext as _

from accounts.services.owners import Owner
from games.models.puzzles import Puzzle, PuzzleAttempt
from games.refusals import GoneError, RefusalError

from . import puzzles

# A day that nobody opened at the time can still be opened for this long.
PAST_DAYS = 365

_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
# Where each date begins first: the Line Islands.
_FIRST_ZONE = timezone(timedelta(hours=14))


@dataclass(frozen=True)
class Person:
    owner: Owner
    zone: tzinfo

    @property
    def today(self) -> date:
        return localdate(timezone=self.zone)

    @property
    def until_tomorrow(self) -> timedelta:
        midnight = datetime.combine(self.today + timedelta(1), time(), self.zone)
        return midnight.astimezone(UTC) - now()

    @property
    def attempts(self) -> QuerySet[PuzzleAttempt]:
        return self.owner.things(PuzzleAttempt)


@dataclass(frozen=True)
class Day:
    day: date
    level: str
    # "new", "begun", or one of PuzzleAttempt.Outcome. Empty if the day has no case to open.
    state: str


@dataclass(frozen=True)
class Today(Day):
    # Days in a row that were solved on the day. One that ended yesterday can still go on.
    streak: int


@dataclass(frozen=True)
class Month:
    first: date
    # A date for each day of the week, to name the columns by.
    weekdays: list[date]
    # None for the days of other months.
    weeks: list[list[Day | None]]
    solved: int


def level_of(day: date) -> str:
    return _WEEK[day.weekday()]


def latest_day() -> date:
    """The latest date that has begun anywhere on Earth."""
    return localdate(timezone=_FIRST_ZONE)


def must_have_begun(day: date) -> None:
    if day > latest_day():
        raise GoneError(_("That day has not come yet"), _("Come back then for its case."))


def puzzle(puzzle_id: str) -> Puzzle:
    found = Puzzle.objects.filter(pk=puzzle_id).exclude(day__gt=latest_day()).first()
    if found is None:
        raise RefusalError("not_found")
    return found


def content(puzzle: Puzzle) -> puzzles.Puzzle:
    return puzzles.Puzzle.from_json(puzzle.stored)


def attempt(person: Person, puzzle: Puzzle) -> PuzzleAttempt:
    """Unsaved, if they have not begun."""
    return person.attempts.filter(puzzle=puzzle).first() or PuzzleAttempt(puzzle=puzzle)


def today(person: Person) -> Today:
    """One query, or none for a visitor who has tried nothing. It makes no puzzle."""
    day = person.today
    rows = person.attempts.exclude(puzzle__day=None)
    found = list(rows.values_list("puzzle__day", "outcome", "on_the_day"))
    state = next((outcome or "begun" for at, outcome, _counts in found if at == day), "new")
    counted = {at for at, _outcome, counts in found if counts and at}
    # A miss today has ended it. Someone who has flown west may have solved tomorrow's.
    missed = state in (PuzzleAttempt.Outcome.FAILED, PuzzleAttempt.Outcome.GAVE_UP)
    last = max(counted, default=date.min)
    alive = (day - last).days <= (0 if missed else 1)
    return Today(day, level_of(day), state, _run_ending(last, counted) if alive else 0)


def _run_ending(last: date, days: Collection[date]) -> int:
    return next(length for length in count() if last - timedelta(length) not in days)


def past_months(person: Person) -> list[date]:
    """The first day of each month that has a case to open, this month first."""
    last = person.today
    return sorted({(last - timedelta(n)).replace(day=1) for n in range(PAST_DAYS)}, reverse=True)


def month(person: Person, within: date, first_weekday: int) -> Month:
    weeks = Calendar(first_weekday).monthdatescalendar(within.year, within.month)
    dates = [day for week in weeks for day in week if day.month == within.month]
    today = person.today
    opened = _days(person, (day for day in dates if 0 <= (today - day).days < PAST_DAYS))
    found = {day: Day(day, level_of(day), "") for day in dates} | {d.day: d for d in opened}
    solved = sum(each.state == PuzzleAttempt.Outcome.SOLVED for each in opened)
    return Month(dates[0], weeks[0], [[found.get(day) for day in week] for week in weeks], solved)


def _days(person: Person, dates: Iterable[date]) -> list[Day]:
    dates = list(dates)
    levels = dict(Puzzle.objects.filter(day__in=dates).values_list("day", "level"))
    tried = person.attempts.filter(puzzle__day__in=dates).values_list("puzzle__day", "outcome")
    states = {day: outcome or "begun" for day, outcome in tried}
    return [Day(day, levels.get(day) or level_of(day), states.get(day, "new")) for day in dates]


def unfinished_extras(person: Person) -> list[Puzzle]:
    """The latest few."""
    begun = person.attempts.filter(puzzle__day=None, outcome="").select_related("puzzle")
    return [each.puzzle for each in begun.order_by("-changed_at")[:5]]


def in_stock(level: str) -> int:
    return Puzzle.objects.filter(day=None, level=level, attempts=None).count()
